#include "syntax/field_errors.hpp"

#include <fmt/format.h>

#include "base/text.hpp"

namespace reflectdiff {

Error FieldErrors::expected(std::string_view wanted, std::string_view found) const {
    return source_.error(span_, fmt::format("expected {}, found {}", wanted, found));
}

Error FieldErrors::missing_key(std::string_view key) const {
    return source_.error(span_, fmt::format("expected the key '{}' here", key));
}

Error FieldErrors::unknown_key(std::string_view key, std::span<const std::string_view> known) const {
    return source_.error(span_, fmt::format("unknown key '{}'", abbreviate(key, 60)),
                         suggest_one_of(key, std::vector<std::string>(known.begin(), known.end())));
}

Error FieldErrors::version_too_new(std::string_view format, std::uint64_t version, std::uint64_t newest) const {
    return source_.error(
        span_, fmt::format("this {} has version {}, and this release reads up to version {}", format, version, newest),
        "upgrade reflectdiff");
}

}  // namespace reflectdiff
