#pragma once

#include <string>

#include "ecs/access/manifest/declared.hpp"

namespace reflectdiff::access {

/// The game as a manifest in YAML. It holds no line numbers, so it changes only when a declaration does.
[[nodiscard]] std::string write_manifest(const DeclaredGame& game);

}  // namespace reflectdiff::access
