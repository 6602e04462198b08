#pragma once

#include "report/outline/outline.hpp"
#include "report/review/sections.hpp"

/// The HTML report: one page that needs no other file. A user's text reaches it through escape_markup and in no other
/// way.
namespace reflectdiff {

/// The pictures and the tree of one file.
void add_page_body(FilePart& part, const Comparison& comparison);
/// The same for a file that came or went as a whole.
void add_page_body(FilePart& part, const Document& document, const Reflector& reflector, Mark mark);

/// The page for one pair of files.
[[nodiscard]] std::string html_report(const Comparison& comparison);
/// The page for many, with a list of them at the top.
[[nodiscard]] std::string html_review(const Sections& sections);

}  // namespace reflectdiff
