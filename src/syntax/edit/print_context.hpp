#pragma once

#include <optional>
#include <string>

#include "syntax/edit/layout.hpp"
#include "syntax/edit/style.hpp"

namespace reflectdiff {

/// What a Printer must know of the place that it prints a value for.
struct PrintContext {
    enum class Role {
        in_brackets,  ///< Also every place in a syntax that has no blocks.
        document,     ///< A whole document, in a syntax that marks its documents.
        after_key,    ///< In a block map: the text starts with the space or line break that follows the colon.
        after_dash,   ///< The same in a block list.
    };

    Role role = Role::in_brackets;
    std::string indent{};  ///< Of the line, or in a block, up to the key or dash.
    bool one_line = false;
    std::optional<Form> string_form{};  ///< How the neighbouring string is quoted.
    std::size_t column = 0;             ///< In a block: the one after the colon or dash.

    /// Whether the value comes after a block's colon or dash, and so has to bring its own space or line break.
    [[nodiscard]] bool follows_indicator() const { return role == Role::after_key || role == Role::after_dash; }

    /// For the value of entry `index`, or for a new entry beside it. `index` may be one past the end.
    [[nodiscard]] static PrintContext in(const Layout& layout, std::size_t index, const Style& style);
    /// For the one value of a file.
    [[nodiscard]] static PrintContext root(const Style& style);
};

}  // namespace reflectdiff
