#pragma once

#include <string>

#include "base/source.hpp"
#include "syntax/node.hpp"

namespace reflectdiff::test {

/// Everything that a node says, with its children.
[[nodiscard]] std::string anatomy(const Source& source, const Node& node);

}  // namespace reflectdiff::test
