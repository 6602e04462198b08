#pragma once

#include <span>
#include <string_view>

#include "ecs/access/manifest/vocabulary.hpp"

/// What the tables in schemas/engine say of Bevy: its crates, its own parameter types, and the order of its sets.
/// They are compiled in, and each is parsed when it is first asked for.
namespace reflectdiff::access {

struct EngineTableText {
    std::string_view name;
    std::string_view text;
};

/// Written by the build.
[[nodiscard]] std::span<const EngineTableText> engine_table_texts();

/// Whether a crate is Bevy or a part of it. Many others also have names that start with `bevy_`.
[[nodiscard]] bool is_engine_crate(std::string_view name);

/// What one of Bevy's types holds in `release`. If that release lacks the type, the newest one that has it answers.
[[nodiscard]] const Alias* engine_type(Rules release, std::string_view name);

/// Whether the types of `release` mention a component or resource of this name.
[[nodiscard]] bool engine_types_mention(Rules release, std::string_view name);

/// Whether Bevy's default plugins allow ambiguities over the type of this name, whatever its arguments.
[[nodiscard]] bool engine_allows_ambiguity(Rules release, std::string_view name);

/// The entries of Bevy's sets in one schedule, each with its `in_set` and `before`. Null if it has none there.
[[nodiscard]] const Config* engine_sets(Rules release, std::string_view schedule);

}  // namespace reflectdiff::access
