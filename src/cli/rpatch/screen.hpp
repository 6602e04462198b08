#pragma once

#include <vector>

#include "base/platform/terminal.hpp"
#include "cli/rpatch/keys.hpp"

namespace reflectdiff::cli {

/// All that a full screen shows.
struct Frame {
    std::vector<std::string> rows{};             ///< Printable, with any colours, and no wider than the window.
    std::optional<std::size_t> cursor_column{};  ///< In the last row, from 0. Nothing hides the cursor.
};

/// The whole of the terminal's window, for as long as this lives. What the window showed before comes back afterwards.
class FullScreen {
public:
    FullScreen();
    FullScreen(const FullScreen&) = delete;
    FullScreen& operator=(const FullScreen&) = delete;
    ~FullScreen();

    static void draw(const Frame& frame);
    /// Waits for a key. Ctrl-Z is carried out here.
    [[nodiscard]] KeyPress next_key();

private:
    platform::RawKeyboard keyboard_;
    std::string unread_;
};

// These measure text in a terminal's columns, of which a character may take two, or none. The text must be printable.

[[nodiscard]] std::size_t columns_of(std::string_view text);
/// The longest start, or end, of `text` that fits.
[[nodiscard]] std::string_view start_within(std::string_view text, std::size_t columns);
[[nodiscard]] std::string_view end_within(std::string_view text, std::size_t columns);
/// `text`, with `...` in place of its start if it does not fit. It is the end of a path that tells it from others.
[[nodiscard]] std::string cut_to_fit(std::string_view text, std::size_t columns);
/// At least one row. Rows end at a space where there is one near.
[[nodiscard]] std::vector<std::string> wrapped(std::string_view text, std::size_t columns);

}  // namespace reflectdiff::cli
