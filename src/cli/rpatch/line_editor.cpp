#include "cli/rpatch/line_editor.hpp"

#include <utility>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace reflectdiff::cli {

void LineEditor::press(const KeyPress& key) {
    const std::string previous(last_characters(before_, 1));
    const std::string next(first_characters(after_, 1));
    using enum KeyPress::Kind;
    if (key.kind == character) before_ += key.text;
    // Terminals send the line ends of pasted text as the Enter key.
    if (key.kind == paste) before_ += replace_all(key.text, "\r", "\n");
    if (key.kind == backspace || key.kind == left) before_.resize(before_.size() - previous.size());
    if (key.kind == erase || key.kind == right) after_.erase(0, next.size());
    if (key.kind == left) after_.insert(0, previous);
    if (key.kind == right) before_ += next;
    if (key.kind == erase_line) before_.clear();
    if (key.kind == home) after_.insert(0, std::exchange(before_, {}));
    if (key.kind == end) before_ += std::exchange(after_, {});
}

void LineEditor::add_to(Frame& frame, std::string_view prompt, std::size_t columns) const {
    std::string row(start_within(prompt, columns / 2));
    row += cut_to_fit(printable(before_), columns - columns_of(row) - 1);
    frame.cursor_column = columns_of(row);
    frame.rows.push_back(row.append(start_within(printable(after_), columns - *frame.cursor_column)));
}

}  // namespace reflectdiff::cli
