#pragma once

#include "cli/rpatch/screen.hpp"

namespace reflectdiff::cli {

/// One line of text that is being typed.
class LineEditor {
public:
    explicit LineEditor(std::string text) : before_(std::move(text)) {}

    void press(const KeyPress& key);
    [[nodiscard]] std::string text() const { return before_ + after_; }
    /// Adds the line to the frame as its last row, scrolled so that the cursor shows.
    void add_to(Frame& frame, std::string_view prompt, std::size_t columns) const;

private:
    std::string before_;  ///< The cursor.
    std::string after_;
};

}  // namespace reflectdiff::cli
