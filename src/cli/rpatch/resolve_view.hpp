#pragma once

#include "cli/rpatch/conflict_table.hpp"
#include "cli/rpatch/line_editor.hpp"

namespace reflectdiff::cli {

/// Where a person has got to with a file's conflicts.
struct ResolveState {
    std::vector<ConflictChoice> choices;
    std::size_t current = 0;
    std::size_t scroll = 0;  ///< How many rows of the current conflict are above the screen.
    std::string message{};   ///< Shown until the next key.
    std::optional<LineEditor> editor{};

    [[nodiscard]] std::size_t count_open() const;
};

/// The resolver's screen: the list of conflicts, the current one with its values, and the keys.
class ResolveView {
public:
    ResolveView(const ConflictedFile& file, std::string name, Palette palette)
        : file_(file), name_(std::move(name)), palette_(palette) {}

    /// It takes `state.scroll` back if that is past the end.
    [[nodiscard]] Frame frame(ResolveState& state, platform::TerminalSize size);
    /// How many rows of values the last frame had room for.
    [[nodiscard]] std::size_t page() const { return page_; }

private:
    [[nodiscard]] std::vector<std::string> head(const ResolveState& state, platform::TerminalSize size) const;
    [[nodiscard]] std::string list_row(const ResolveState& state, std::size_t index, std::size_t columns) const;
    [[nodiscard]] std::vector<std::string> foot(const ResolveState& state, platform::TerminalSize size) const;
    void add_paragraph(std::vector<std::string>& rows, Ink ink, std::string_view text,
                       platform::TerminalSize size) const;

    const ConflictedFile& file_;
    std::string name_;
    Palette palette_;
    std::optional<ConflictTable> table_;
    std::pair<std::size_t, std::size_t> table_is_for_;  ///< Which conflict, and how many columns.
    std::size_t page_ = 1;
};

}  // namespace reflectdiff::cli
