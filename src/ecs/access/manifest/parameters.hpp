#pragma once

#include "ecs/access/manifest/vocabulary.hpp"

namespace reflectdiff::access {

/// Appends the parameters to `system`, with their claims and what they say about it (exclusive, deferred, main thread).
/// `stage` numbers the functions of a pipe, which run in turn and so cannot conflict with one another.
void read_parameters(std::span<const RustType> parameters, Vocabulary& vocabulary, System& system,
                     std::size_t stage = 0);

/// Whether `name` is one of the parameters, query terms and filters that all others are made of.
[[nodiscard]] bool is_core_type(std::string_view name);

/// A `&mut World` parameter and another that cannot stand beside it, if the system has such a pair.
[[nodiscard]] std::optional<std::pair<const Parameter*, const Parameter*>> mixed_parameters(const System& system);

}  // namespace reflectdiff::access
