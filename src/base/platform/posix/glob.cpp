#include "base/platform/glob.hpp"

#include <fnmatch.h>
#include <string>

namespace reflectdiff::platform {

bool file_name_matches(std::string_view pattern, std::string_view name) {
    return ::fnmatch(std::string(pattern).c_str(), std::string(name).c_str(), FNM_CASEFOLD) == 0;
}

}  // namespace reflectdiff::platform
