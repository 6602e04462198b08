#pragma once

#include "report/outline/outline.hpp"
#include "report/review/sections.hpp"

/// One file's part of a Markdown report.
namespace reflectdiff {

/// The lines of the text report. With `everything`, those of `--all`.
void add_passages(FilePart& part, const Comparison& comparison, bool everything);
/// The same for a file that came or went as a whole.
void add_passages(FilePart& part, const Document& document, const Reflector& reflector, Mark mark, bool everything);

/// The report for one pair of files.
[[nodiscard]] std::string markdown_report(const Comparison& comparison, bool everything);

}  // namespace reflectdiff
