#pragma once

#include "reflectdiff/resolve.hpp"
#include "report/terminal.hpp"

namespace reflectdiff::cli {

/// The values of a conflict as rows of a screen. In a wide window the files stand side by side:
///
///     base            | ours            | theirs
///     {x: 0, y: 0}    | {x: 4, y: 0}    | {x: 9, y: 0}
///
/// In a narrow one they stand below each other. Long runs of lines that all of them share are folded.
struct ConflictTable {
    ConflictTable(const MarkedConflict& conflict, bool shows_base, std::size_t columns, Palette palette);

    std::optional<std::string> heading;  ///< The names of the columns, if there are columns.
    std::vector<std::string> rows;
};

}  // namespace reflectdiff::cli
