#pragma once

#include <cstdint>
#include <string_view>

namespace reflectdiff {

/// The kinds of reflected value. With no schema they are read from the structure. An Option is an enum.
enum class Kind : std::uint8_t { structure, tuple_struct, tuple, array, list, map, set, enumeration, opaque };

/// `struct`, `tuple struct`, ... `enum`, `value`.
[[nodiscard]] std::string_view name_of(Kind kind);

}  // namespace reflectdiff
