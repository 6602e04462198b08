#pragma once

#include <set>
#include <string>
#include <string_view>

namespace reflectdiff::access::rust {

/// Whether a `cfg` predicate holds with these features. The rest of the build is always a debug build for x86-64
/// Linux, without tests, so that every machine reads the same systems.
[[nodiscard]] bool is_compiled(std::string_view predicate, const std::set<std::string>& features);

}  // namespace reflectdiff::access::rust
