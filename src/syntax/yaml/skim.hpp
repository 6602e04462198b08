#pragma once

#include <optional>

#include "syntax/folds.hpp"
#include "syntax/yaml/dialect.hpp"

namespace reflectdiff::yaml {

/// The fast path for the YAML that programs write. It gives the nodes that libyaml's events would, with each small
/// block collection folded. A document with a rare form in it (a complex key, a `!!` tag, a tab) goes to libyaml alone.
/// At any error it returns nothing, and libyaml reads the whole file.
[[nodiscard]] std::optional<Node> skim(const YamlDialect& yaml_dialect, std::string_view body, Arena& arena, Folds& folds);

/// Opens a collection that `skim` left folded.
[[nodiscard]] Node skim_folded(const YamlDialect& yaml_dialect, const Node& folded, Arena& arena);

/// The value of a folded map's first entry, if that has this key and is a plain scalar on one line. Ids mostly are.
[[nodiscard]] std::optional<Node> peek(const YamlDialect& yaml_dialect, const Node& folded, std::string_view key);

}  // namespace reflectdiff::yaml
