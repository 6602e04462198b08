#pragma once

#include <string>

#include "syntax/node.hpp"

namespace reflectdiff {

/// Whether a key is a container. A scalar in RON's `(x)` or `Some(x)` counts as that scalar.
[[nodiscard]] bool is_complex_key(const Node& key);

/// The name by which a key is matched and shown. JSON can only quote its keys, so `1` and `"1"` have one name. A
/// complex key's name is its canonical JSON. The result points into the node or into `scratch`.
[[nodiscard]] std::string_view key_name(const Node& key, std::string& scratch);
[[nodiscard]] std::string key_name(const Node& key);

}  // namespace reflectdiff
