#pragma once

#include "report/review/sections.hpp"

namespace reflectdiff {

/// GitHub refuses a comment of more than 65,536 characters. This leaves room for a line that a workflow adds.
inline constexpr std::size_t most_markdown_bytes = 65'000;

enum class FileTable : bool { shown, left_out };

/// A comment for a pull request: a table of the files, then each file's changes, folded. It says what it has left out
/// to stay within `most_markdown_bytes`.
[[nodiscard]] std::string markdown_review(const Sections& sections, FileTable table = FileTable::shown);

}  // namespace reflectdiff
