#include "syntax/yaml/skim_scalars.hpp"

#include <charconv>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace reflectdiff::yaml::skimming {
namespace {

struct Escape {
    char32_t character = 0;
    const char* end = nullptr;  ///< Null for one that is invalid, or rare.
};

Escape read_escape_at(const char* backslash) {
    constexpr std::string_view letters = "0tnr \"/\\";
    constexpr std::string_view meanings("\0\t\n\r \"/\\", letters.size());
    if (const std::size_t k = letters.find(backslash[1]); k != std::string_view::npos)
        return {static_cast<char32_t>(meanings[k]), backslash + 2};
    const char* const digits = backslash + 2;
    const char* const end = digits + (backslash[1] == 'x' ? 2 : backslash[1] == 'u' ? 4 : 0);
    constexpr unsigned first_surrogate = 0xD800;
    unsigned value = 0;
    const bool is_valid = end != digits && std::from_chars(digits, end, value, 16).ptr == end;
    return {value, is_valid && value < first_surrogate ? end : nullptr};
}

/// At the start of a line, `<` may begin a conflict marker.
bool may_go_on_at(const char* line) {
    return !is_document_marker(line) && *line != '<';
}

/// Passes the line breaks and indentation at `at`, and counts the breaks.
std::size_t pass_line_breaks(const char*& at) {
    std::size_t count = 0;
    for (; const char* const next = past_line_break(at); ++count) at = spaces(next);
    return count;
}

/// One line break reads as a space, and any further ones as themselves.
std::string text_of_wrapped(std::string_view inner, Form form) {
    std::string text;
    const char* const end = inner.data() + inner.size();
    for (const char* at = inner.data(); at < end;) {
        if (const char* next = spaces(at); past_line_break(next)) {
            const std::size_t breaks = pass_line_breaks(next);
            text.append(std::max<std::size_t>(breaks - 1, 1), breaks == 1 ? ' ' : '\n');
            at = next;
        } else if (next != at) {
            text.append(at, next);
            at = next;
        } else if (*at != '\\' || form != Form::double_quoted) {
            text += *at;
            at += *at == '\'' && form == Form::single_quoted ? 2 : 1;
        } else if (past_line_break(at + 1)) {
            text.append(pass_line_breaks(++at) - 1, '\n');
        } else {
            const Escape escape = read_escape_at(at);
            append_utf8(text, escape.character);
            at = escape.end;
        }
    }
    return text;
}

std::string text_of_block(std::string_view content) {
    const std::vector<std::string_view> lines = split(content, '\n');
    const std::size_t indent = lines[1].find_first_not_of(' ');
    std::string text;
    std::size_t breaks = 0;
    bool follows_flush_line = false;
    for (std::string_view line : std::span(lines).subspan(1)) {
        if (line.ends_with('\r')) line.remove_suffix(1);
        if (line.size() > indent) {
            const bool is_flush = line[indent] != ' ';
            const bool folds = content[0] == '>' && follows_flush_line && is_flush;
            text.append(folds && breaks > 1 ? breaks - 1 : breaks, folds && breaks == 1 ? ' ' : '\n');
            text += line.substr(indent);
            follows_flush_line = is_flush;
            breaks = 0;
        }
        ++breaks;
    }
    return content[1] == '-' ? text : text + '\n';
}

}  // namespace

const char* past_wide_character(const char* at) {
    const CodePoint next = first_code_point({at, 4});
    const bool is_special = next.value < 0xA0 || next.value == 0x2028 || next.value == 0x2029 ||
                            (next.value >= 0xFDD0 && next.value <= 0xFFFF);
    return is_special ? nullptr : at + next.bytes;
}

const char* end_of_plain_lines(const char* end, std::ptrdiff_t indent, bool hash_is_text) {
    for (const char* line = past_line_break(spaces(end)); line;) {
        const char* const content = spaces(line);
        if (const char* const next = past_line_break(content)) {
            line = next;
            continue;
        }
        if (content - line <= indent || *content == '#' || *content == '\0') break;
        if (content == line || (*content == ':' && ends_token(content[1]))) return nullptr;
        end = end_of_plain_line(content, hash_is_text);
        if (!end || end <= content) return nullptr;
        line = past_line_break(spaces(end));
    }
    return end;
}

const char* end_of_quoted(const char* quote) {
    const bool is_single = *quote == '\'';
    for (const char* at = quote + 1; at;) {
        at = is_single ? text_up_to<'\''>(at) : text_up_to<'"', '\\'>(at);
        if (!at) break;
        if (*at == *quote) {
            if (!is_single || at[1] != '\'') return at + 1;
            at += 2;
        } else if (const char* const line = past_line_break(*at == '\\' ? at + 1 : at)) {
            at = may_go_on_at(line) ? line : nullptr;
        } else {
            at = *at == '\\' ? read_escape_at(at).end : nullptr;
        }
    }
    return nullptr;
}

const char* end_of_block_scalar(const char* sign, std::ptrdiff_t indent) {
    const char* line = past_line_break(sign + (sign[1] == '-' ? 2 : 1));
    if (!line) return nullptr;
    const std::ptrdiff_t own_indent = spaces(line) - line;
    if (own_indent <= std::max<std::ptrdiff_t>(indent, 0) || ends_token(line[own_indent])) return nullptr;
    const char* end = nullptr;
    while (line) {
        const char* const content = spaces(line);
        if (ends_token(*content)) {
            if (content - line > own_indent) return nullptr;
            line = past_line_break(content);
        } else if (content - line >= own_indent) {
            end = text_up_to<>(content);
            if (!end || !ends_token(*end)) return nullptr;
            line = past_line_break(end);
        } else {
            break;
        }
    }
    return end[-1] == ' ' ? nullptr : end;
}

std::string_view text_of_scalar(std::string_view content, Form form, Arena& arena) {
    if (form == Form::block_scalar) return arena.copy(text_of_block(content));
    const std::string_view inner = form == Form::plain ? content : content.substr(1, content.size() - 2);
    const char escape = form == Form::double_quoted ? '\\' : '\'';
    const bool is_as_written = !contains(inner, '\n') && (form == Form::plain || !contains(inner, escape));
    return is_as_written ? inner : arena.copy(text_of_wrapped(inner, form));
}

}  // namespace reflectdiff::yaml::skimming
