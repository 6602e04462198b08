#include "report/escape.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"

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

std::string printable_json(std::string json) {
    const auto is_plain = [](char c) { return static_cast<unsigned char>(c) < 0x7F; };
    if (std::ranges::all_of(json, is_plain)) return json;
    std::string result;
    for (std::string_view rest = json; !rest.empty();) {
        const auto plain = static_cast<std::size_t>(std::ranges::find_if_not(rest, is_plain) - rest.begin());
        const std::size_t bytes = plain > 0 ? plain : first_code_point(rest).bytes;
        if (plain > 0) {
            result += rest.substr(0, plain);
        } else {
            result += bytes > 0 ? printable(rest.substr(0, bytes)) : "\uFFFD";
        }
        rest.remove_prefix(std::max<std::size_t>(bytes, 1));
    }
    return result;
}

}  // namespace reflectdiff
