#pragma once

#include <string>
#include <vector>

namespace reflectdiff::access::rust {

/// The Cargo features with which to read the packages that are checked.
struct Features {
    std::vector<std::string> named{};  ///< Each is `feature` or `package/feature`.
    bool has_all = false;
    bool has_default = true;

    friend bool operator==(const Features&, const Features&) = default;
};

}  // namespace reflectdiff::access::rust
