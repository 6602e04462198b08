#include "report/escape.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace reflectdiff {

std::string escape_markup(std::string_view text) {
    std::string result;
    for (const char c : printable(text)) {
        switch (c) {
            case '&': result += "&amp;"; break;
            case '<': result += "&lt;"; break;
            case '>': result += "&gt;"; break;
            case '"': result += "&quot;"; break;
            case '\'': result += "&#39;"; break;
            default: result += c;
        }
    }
    return result;
}

std::string escape_markup_lines(std::string_view text) {
    std::vector<std::string> lines;
    for (const std::string_view line : split(text, '\n')) lines.push_back(escape_markup(line));
    return join(lines, "\n");
}

std::string escape_markdown(std::string_view text) {
    std::string result;
    for (const char c : printable(trim(text))) {
        if (contains("\\`*_[]<>&#|~!$=+-.", c)) result += '\\';
        result += c;
    }
    return result;
}

std::string printable_file(std::string_view bytes) {
    std::string result;
    while (!bytes.empty()) {
        std::size_t end = std::min(bytes.find_first_of("\t\n"), bytes.size());
        if (end > 0 && bytes.substr(end - 1).starts_with("\r\n")) --end;
        result.append(printable(bytes.substr(0, end))).append(bytes.substr(end, 1));
        bytes.remove_prefix(std::min(end + 1, bytes.size()));
    }
    return result;
}

}  // namespace reflectdiff
