#pragma once

#include <string>

#include "syntax/document.hpp"

namespace reflectdiff {

/// Whether this is Bevy's `registry.schema` export, bare or in its reply, or Blenvy's `registry.json`.
[[nodiscard]] bool is_registry(const Node& root);

/// The schema, as YAML, for the values that an application with this registry writes.
[[nodiscard]] std::string import_registry(const Document& registry);

}  // namespace reflectdiff
