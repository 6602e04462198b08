#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include "base/source.hpp"

namespace reflectdiff {

/// The errors for a value in one of our own files that is not as its format demands. Fields and Config read different
/// trees, and both complain through this, so that a mistake is put the same way in a patch as in a schema.
class FieldErrors {
public:
    /// `span` is the value, or key, that the errors point at.
    FieldErrors(const Source& source, Span span) : source_(source), span_(span) {}

    /// `expected a list, found a map`.
    [[nodiscard]] Error expected(std::string_view wanted, std::string_view found) const;
    /// About a map.
    [[nodiscard]] Error missing_key(std::string_view key) const;
    /// About a key. It suggests the nearest of `known`.
    [[nodiscard]] Error unknown_key(std::string_view key, std::span<const std::string_view> known) const;
    /// About the version number of a file in this `format`, such as "patch".
    [[nodiscard]] Error version_too_new(std::string_view format, std::uint64_t version, std::uint64_t newest) const;

private:
    const Source& source_;
    Span span_;
};

}  // namespace reflectdiff
