#include "cli/rpatch/resolve_view.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"

namespace reflectdiff::cli {
namespace {

constexpr platform::TerminalSize smallest_window{.columns = 24, .rows = 10};

std::pair<Ink, std::string_view> status_of(const ConflictChoice& choice) {
    if (choice.value) return {Ink::yellow, "edited"};
    if (choice.is_open()) return {Ink::red, "open"};
    return {choice.side == Prefer::ours ? Ink::green : Ink::cyan, choice.side == Prefer::ours ? "ours" : "theirs"};
}

/// As many of the hints on each row as fit.
std::vector<std::string> rows_of_hints(const std::vector<std::string_view>& hints, std::size_t columns) {
    std::vector<std::string> rows;
    for (const std::string_view hint : hints) {
        if (rows.empty() || rows.back().size() + 2 + hint.size() > columns) rows.emplace_back();
        rows.back().append(rows.back().empty() ? "" : "  ").append(hint);
    }
    return rows;
}

}  // namespace

std::size_t ResolveState::count_open() const {
    return static_cast<std::size_t>(std::ranges::count_if(choices, &ConflictChoice::is_open));
}

/// It takes a fifth of the window's height at most.
void ResolveView::add_paragraph(std::vector<std::string>& rows, Ink ink, std::string_view text,
                                platform::TerminalSize size) const {
    std::vector<std::string> pieces = wrapped(printable(text), size.columns);
    if (const std::size_t most = size.rows / 5; pieces.size() > most) {
        pieces.resize(most);
        pieces.back() = "..." + std::string(end_within(printable(text), size.columns - 3));
    }
    for (const std::string& piece : pieces) rows.push_back(palette_(ink, piece));
}

std::string ResolveView::list_row(const ResolveState& state, std::size_t index, std::size_t columns) const {
    const bool is_current = index == state.current;
    const std::string number =
        fmt::format("{}{:{}} ", is_current ? '>' : ' ', index + 1, std::to_string(state.choices.size()).size() + 1);
    const auto [ink, status] = status_of(state.choices[index]);
    constexpr std::size_t status_width = 7;
    const std::string name = printable(file_.conflicts()[index].parts.front().name());
    return number + palette_(ink, fmt::format("{:{}}", status, status_width)) +
           palette_(is_current ? Ink::bold : Ink::plain, cut_to_fit(name, columns - number.size() - status_width));
}

std::vector<std::string> ResolveView::head(const ResolveState& state, platform::TerminalSize size) const {
    const std::size_t count = state.choices.size();
    const std::string title =
        fmt::format("{}: {}, {} open", printable(name_), count_of(count, "conflict"), with_commas(state.count_open()));
    std::vector rows{palette_(Ink::bold, cut_to_fit(title, size.columns))};
    constexpr std::size_t fewest_rows_for_list = 16;
    const std::size_t listed = std::min(count, size.rows < fewest_rows_for_list ? 1 : size.rows / 5);
    const std::size_t first = std::min(state.current - std::min(state.current, listed / 2), count - listed);
    for (std::size_t index = first; index < first + listed; ++index)
        rows.push_back(list_row(state, index, size.columns));
    if (size.rows < fewest_rows_for_list) return rows;

    const MarkedConflict& conflict = file_.conflicts()[state.current];
    rows.push_back(palette_(Ink::faint, std::string(size.columns, '-')));
    add_paragraph(rows, Ink::bold, conflict.parts.front().name(), size);
    std::string summary = conflict.summary;
    if (conflict.parts.size() > 1)
        summary += fmt::format("; the choice covers {} places", with_commas(conflict.parts.size()));
    if (const auto& value = state.choices[state.current].value) summary += "; it becomes " + *value;
    add_paragraph(rows, Ink::plain, summary, size);
    rows.emplace_back();
    return rows;
}

std::vector<std::string> ResolveView::foot(const ResolveState& state, platform::TerminalSize size) const {
    std::vector<std::string> rows;
    if (!state.message.empty()) add_paragraph(rows, Ink::bold_yellow, state.message, size);
    std::vector<std::string> hints = rows_of_hints({"o ours", "t theirs", "b base", "e edit", "x open", "u undo",
                                                    "O/T all open ones", "up/down move", "w write", "q quit"},
                                                   size.columns);
    if (hints.size() > size.rows / 5)
        hints = rows_of_hints({"o ours", "t theirs", "e edit", "u undo", "w write", "q quit"}, size.columns);
    if (state.editor) hints = rows_of_hints({"Enter accept", "Esc cancel"}, size.columns);
    for (const std::string& row : hints) rows.push_back(palette_(Ink::faint, row));
    return rows;
}

Frame ResolveView::frame(ResolveState& state, platform::TerminalSize size) {
    Frame frame;
    if (size.columns < smallest_window.columns || size.rows < smallest_window.rows) {
        frame.rows = wrapped("The window is too small.", size.columns);
        frame.rows.resize(size.rows);
        return frame;
    }
    if (const std::pair wanted(state.current, size.columns); !table_ || table_is_for_ != wanted) {
        table_.emplace(file_.conflicts()[state.current], file_.knows_base(), size.columns, palette_);
        table_is_for_ = wanted;
    }
    frame.rows = head(state, size);
    if (table_->heading) frame.rows.push_back(*table_->heading);
    const std::vector<std::string> last_rows = foot(state, size);
    const std::size_t end = size.rows - last_rows.size() - (state.editor ? 1 : 0);
    if (frame.rows.size() + 2 > end) frame.rows.resize(end - 2);

    const std::vector<std::string>& values = table_->rows;
    page_ = end - frame.rows.size() - 1;
    state.scroll = std::min(state.scroll, values.size() - std::min(values.size(), page_));
    const std::size_t shown = std::min(page_, values.size());
    for (std::size_t row = 0; row < shown; ++row) frame.rows.push_back(values[state.scroll + row]);
    frame.rows.resize(end);
    if (shown < values.size()) {
        const std::string position =
            fmt::format("{}-{} of {} rows; PgUp/PgDn", state.scroll + 1, state.scroll + shown, values.size());
        frame.rows.back() = palette_(Ink::yellow, start_within(position, size.columns));
    }
    frame.rows.insert(frame.rows.end(), last_rows.begin(), last_rows.end());
    if (state.editor) state.editor->add_to(frame, "new value: ", size.columns);
    return frame;
}

}  // namespace reflectdiff::cli
