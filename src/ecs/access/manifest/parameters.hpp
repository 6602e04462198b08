#pragma once

#include "ecs/access/manifest/vocabulary.hpp"

namespace reflectdiff::access {

/// Appends the parameters to `system`, with their claims and what they say about it (exclusive, deferred, main thread).
void read_parameters(std::span<const RustType> parameters, Vocabulary& vocabulary, System& system);

/// A `&mut World` parameter and another that cannot stand beside it, if the system has such a pair.
[[nodiscard]] std::optional<std::pair<const Parameter*, const Parameter*>> mixed_parameters(const System& system);

}  // namespace reflectdiff::access
