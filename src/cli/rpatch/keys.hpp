#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace reflectdiff::cli {

struct KeyPress {
    enum class Kind : std::uint8_t {
        none,       ///< A key that means nothing here, or a change of the window's size.
        character,  ///< A printable one, in `text`.
        paste,      ///< Text that was pasted, and so must not be taken for commands.
        enter,
        escape,
        backspace,
        erase,       ///< The Delete key.
        erase_line,  ///< Ctrl-U.
        left,
        right,
        up,
        down,
        home,
        end,
        page_up,
        page_down,
        interrupt,  ///< Ctrl-C, or the end of the terminal.
        suspend,    ///< Ctrl-Z.
    };

    Kind kind = Kind::none;
    std::string text{};
};

/// Takes the first key off the bytes that a terminal sent. Nothing if more bytes are needed to tell which it is. That
/// is so for a lone Escape too, since the sequences of other keys start with it.
[[nodiscard]] std::optional<KeyPress> take_key(std::string& bytes);

}  // namespace reflectdiff::cli
