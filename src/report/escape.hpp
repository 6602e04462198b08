#pragma once

#include <string>
#include <string_view>

#include "base/json_writer.hpp"

/// Each output's way of keeping a user's text inert. All of them build on `printable`.
namespace reflectdiff {

/// `text` made safe for an HTML or XML element or quoted attribute. Control characters become visible escapes.
[[nodiscard]] std::string escape_markup(std::string_view text);

/// The same for text whose line feeds are ours.
[[nodiscard]] std::string escape_markup_lines(std::string_view text);

/// `text` as a paragraph of Markdown, with a backslash before whatever could be markup.
[[nodiscard]] std::string escape_markdown(std::string_view text);

/// A whole file as a terminal may show it: tabs and line ends stay, and other control characters are escaped.
[[nodiscard]] std::string printable_file(std::string_view bytes);

}  // namespace reflectdiff
