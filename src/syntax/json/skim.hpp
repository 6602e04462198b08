#pragma once

#include <optional>

#include "syntax/node.hpp"

namespace reflectdiff::json {

/// The fast path for large files. If a Source's body is strict JSON or JSON Lines, returns its root with every small
/// container folded. Otherwise returns nothing and gives no reason: RapidJSON then reads the file, and either accepts
/// its extensions or words the error.
[[nodiscard]] std::optional<Node> skim(std::string_view body, Arena& arena);

/// Opens a folded container, if it is strict JSON.
[[nodiscard]] std::optional<Node> skim_folded(std::string_view source, Arena& arena);

/// The scalar under `key` in a folded object, found without unfolding it. Nothing if that takes a real parse, or if
/// there is none.
[[nodiscard]] std::optional<Node> peek(const Node& folded, std::string_view key);

}  // namespace reflectdiff::json
