#pragma once

#include "reflect/value.hpp"

namespace reflectdiff {

/// How much two versions of a value differ. Where both sides changed a value, the greater change wins, and only two
/// real ones conflict.
enum class Difference : std::uint8_t {
    none,      ///< The same text.
    spelling,  ///< The same value for any reader, written otherwise.
    slight,    ///< Only in what is derived, noise or within a tolerance.
    real,
};

[[nodiscard]] bool is_same_text(const Node& a, const Node& b);

/// In YAML, `1.1` to `1.10` and `no` to `"no"` are real, since the file's own program may read them differently.
[[nodiscard]] Difference difference_between(const Value& a, const Value& b);

[[nodiscard]] inline bool really_differ(const Value& a, const Value& b) {
    return difference_between(a, b) == Difference::real;
}

/// Whether the value follows from others, so that a merge may take either side's.
[[nodiscard]] inline bool is_dispensable(const Value& value) {
    return value.is_derived() && !value.is_essential();
}

}  // namespace reflectdiff
