#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "base/text.hpp"

namespace reflectdiff::access {

/// Whether `c` may be part of a Rust identifier.
[[nodiscard]] constexpr bool is_name_byte(char c) {
    return is_word_character(c) || static_cast<unsigned char>(c) >= 0x80;
}

/// A type's name, taken apart so that `Assets<Mesh>` can be matched with `bevy_asset::Assets<bevy_mesh::Mesh>`.
struct TypeName {
    explicit TypeName(std::string_view spelling);

    /// Whether both can name one type: each path is the end of the other's.
    [[nodiscard]] bool agrees_with(const TypeName& other) const;

    std::string text;                  ///< With regular spacing.
    std::string brief;                 ///< Without paths.
    std::string key;                   ///< The same for all spellings of one type.
    std::vector<std::string> modules;  ///< The path before each word of `brief`.
};

}  // namespace reflectdiff::access
