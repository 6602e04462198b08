#pragma once

// The build puts this before each of the project's sources under MinGW. Windows reads a narrow string that becomes a
// path in some code page, and so misreads UTF-8. This turns each such conversion into an error, but for that of a
// literal: call `path_from` instead. It names the members of one release of libstdc++, the one that CI builds with.
#include <filesystem>
#include <string>
#include <string_view>

#if defined(_GLIBCXX_RELEASE) && _GLIBCXX_RELEASE == 12

#define REFLECTDIFF_FORBID_PATH_FROM(Text)        \
    template <>                                   \
    path::path(Text const&, format) = delete;     \
    template <>                                   \
    path& path::operator=(Text const&) = delete;  \
    template <>                                   \
    path& path::operator/=(Text const&) = delete; \
    template <>                                   \
    path& path::operator+=(Text const&) = delete;

namespace std::filesystem {
REFLECTDIFF_FORBID_PATH_FROM(std::string)
REFLECTDIFF_FORBID_PATH_FROM(std::string_view)
REFLECTDIFF_FORBID_PATH_FROM(const char*)
}  // namespace std::filesystem

#undef REFLECTDIFF_FORBID_PATH_FROM

#endif
