#pragma once

#include <optional>

#include "syntax/node.hpp"

namespace reflectdiff::yaml {

/// The fast path for the YAML that programs write: one document of block collections, with scalars and brackets that
/// each stay on one line. It gives the nodes that libyaml's events would. At anything else (a tag, an anchor, an
/// escape, a tab, any error) it returns nothing, and libyaml reads the file.
[[nodiscard]] std::optional<Node> skim(std::string_view body, Arena& arena);

}  // namespace reflectdiff::yaml
