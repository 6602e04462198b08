#pragma once

#include <optional>

#include "syntax/node.hpp"
#include "syntax/folds.hpp"

namespace reflectdiff::json {

/// The fast path for large files. If a Source's body is JSON or JSON Lines, with or without comments and trailing commas, returns its root with every small
/// container folded. Otherwise returns nothing and gives no reason: RapidJSON then reads the file, and either accepts
/// its other extensions or words the error.
[[nodiscard]] std::optional<Node> skim(std::string_view body, Arena& arena, Folds& folds);

/// Opens a folded container, if it is such JSON.
[[nodiscard]] std::optional<Node> skim_folded(std::string_view source, Arena& arena);

/// The scalar under `key` in a folded object, found without unfolding it. Nothing if that takes a real parse, or if
/// there is none.
[[nodiscard]] std::optional<Node> peek(const Node& folded, std::string_view key);

}  // namespace reflectdiff::json
