#include "cli/rpatch/screen.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/platform/streams.hpp"
#include "base/unicode.hpp"

namespace reflectdiff::cli {
namespace {

// The second screen, no wrapping at the right edge, and brackets round pasted text.
constexpr std::string_view screen_modes_on = "\x1B[?1049h\x1B[?7l\x1B[?2004h";
constexpr std::string_view screen_modes_off = "\x1B[?2004l\x1B[?7h\x1B[?25h\x1B[?1049l";

/// A terminal that is gone shows as the end of its keys, so a failed write needs no word.
void send_to_terminal(std::string_view bytes) noexcept {
    try {
        write_all(platform::handle_of(platform::StandardStream::output), bytes, "the terminal");
    } catch (const std::exception&) {
        return;
    }
}

}  // namespace

FullScreen::FullScreen() {
    send_to_terminal(screen_modes_on);
}

FullScreen::~FullScreen() {
    send_to_terminal(screen_modes_off);
}

void FullScreen::draw(const Frame& frame) {
    std::string bytes = "\x1B[?25l";
    for (std::size_t row = 0; row < frame.rows.size(); ++row)
        bytes += fmt::format("\x1B[{};1H\x1B[K{}", row + 1, frame.rows[row]);
    if (frame.cursor_column) bytes += fmt::format("\x1B[{};{}H\x1B[?25h", frame.rows.size(), *frame.cursor_column + 1);
    send_to_terminal(bytes);
}

KeyPress FullScreen::next_key() {
    std::optional<KeyPress> key;
    while (!(key = take_key(unread_))) {
        const bool may_be_escape = unread_ == "\x1B";
        const std::chrono::milliseconds patience(may_be_escape ? 50 : 1000);
        const std::optional<std::string> bytes = unread_.empty() ? keyboard_.read() : keyboard_.read(patience);
        if (!bytes) return {KeyPress::Kind::interrupt};
        unread_ += *bytes;
        if (!bytes->empty()) continue;
        unread_.clear();
        return {may_be_escape ? KeyPress::Kind::escape : KeyPress::Kind::none};
    }
    if (key->kind == KeyPress::Kind::suspend) {
        send_to_terminal(screen_modes_off);
        keyboard_.suspend();
        send_to_terminal(screen_modes_on);
    }
    return *key;
}

std::size_t columns_of(std::string_view text) {
    std::size_t columns = 0;
    while (!text.empty()) {
        const CodePoint character = first_code_point(text);
        columns += platform::columns_for(character.value);
        text.remove_prefix(std::max<std::size_t>(character.bytes, 1));
    }
    return columns;
}

std::string_view start_within(std::string_view text, std::size_t columns) {
    std::size_t length = 0;
    while (length < text.size()) {
        const std::string_view character = first_characters(text.substr(length), 1);
        if (columns_of(character) > columns) break;
        columns -= columns_of(character);
        length += character.size();
    }
    return text.substr(0, length);
}

std::string_view end_within(std::string_view text, std::size_t columns) {
    std::size_t start = text.size();
    while (start > 0) {
        const std::string_view character = last_characters(text.substr(0, start), 1);
        if (columns_of(character) > columns) break;
        columns -= columns_of(character);
        start -= character.size();
    }
    return text.substr(start);
}

std::string cut_to_fit(std::string_view text, std::size_t columns) {
    constexpr std::string_view gap = "...";
    if (columns_of(text) <= columns || columns <= gap.size()) return std::string(end_within(text, columns));
    return std::string(gap).append(end_within(text, columns - gap.size()));
}

std::vector<std::string> wrapped(std::string_view text, std::size_t columns) {
    std::vector<std::string> rows;
    do {
        std::string_view row = start_within(text, columns);
        if (row.empty()) row = first_characters(text, 1);
        const std::size_t space = row.rfind(' ');
        if (row.size() < text.size() && space != std::string_view::npos && 2 * space >= row.size())
            row = row.substr(0, space + 1);
        rows.emplace_back(row);
        text.remove_prefix(row.size());
    } while (!text.empty());
    return rows;
}

}  // namespace reflectdiff::cli
