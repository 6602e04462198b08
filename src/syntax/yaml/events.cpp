#include "syntax/yaml/events.hpp"

#include <array>
#include <new>

#include <fmt/core.h>

#include "base/text.hpp"
#include "syntax/builder.hpp"
#include "syntax/trivia.hpp"

namespace reflectdiff::yaml {
namespace {

struct StandIn {
    std::string_view line_break;
    std::string_view noncharacter;
};
constexpr std::array<StandIn, 3> stand_ins{{{"\xC2\x85", "\uFDD0"}, {"\u2028", "\uFDD1"}, {"\u2029", "\uFDD2"}}};

/// Unity declares `%TAG !u!` once for all documents and adds a word to some headers; neither is valid YAML.
void mask_object_headers(std::string& text) {
    const std::string header = fmt::format("--- {}", object_tag);
    for (std::size_t at = text.find(header); at != std::string::npos; at = text.find(header, at + 1)) {
        if (at > 0 && text[at - 1] != '\n') continue;
        const std::string_view line = trim(std::string_view(text).substr(at, line_end(text, at) - at));
        const std::size_t tag_end = std::min(line.find(' ', header.size()), line.size());
        if (tag_end == header.size() || !trim(line.substr(tag_end)).starts_with('&')) continue;
        text.replace(at + header.size() - object_tag.size(), object_tag.size(), masked_object_tag);
        const std::size_t anchor_end = std::min(line.find(' ', line.find('&')), line.size());
        if (line.substr(anchor_end).starts_with(stripped_mark)) {
            text.replace(at + anchor_end, stripped_mark.size(), stripped_mark.size(), ' ');
        }
    }
}

/// libyaml passes over one at the start of a line, but counts it as indentation.
void refuse_stray_byte_order_mark(std::string_view body) {
    for (std::size_t at = body.find(byte_order_mark); at != std::string_view::npos;
         at = body.find(byte_order_mark, at + 1)) {
        if (at > 0 && body[at - 1] != '\n') continue;
        throw SyntaxFault{body.data() + at, "expected a byte order mark only at the start of the file, found one here",
                          "delete it; joining two files can leave one"};
    }
}

struct Wording {
    std::string_view expected;
    std::string_view hint{};
};

/// What libyaml expected when it reports this problem; empty if we do not know.
Wording reword(std::string_view problem) {
    constexpr std::string_view quote_it = "check the indentation, or put the value in quotes";
    static constexpr std::pair<std::string_view, Wording> wordings[] = {
        {"cannot start any token", {"a key or value", "put a value that starts with this character in quotes"}},
        {"unexpected end of stream", {"a closing quote"}},
        {"unexpected document indicator", {"a closing quote"}},
        {"mapping values are not allowed", {"the value to end", quote_it}},
        {"are not allowed in this context", {"this entry to start a line", quote_it}},
        {"unexpected ':'", {"a space after ':'", "write 'key: ' with a space, or put the value in quotes"}},
        {"a tab character", {"a space"}},
        {"unknown directive name", {"the directive %YAML or %TAG"}},
        {"incompatible YAML document", {"YAML version 1.1 or 1.2"}},
        {"escape", {R"(an escape such as \n, \\ or \U0001F600)"}},
        {"undefined tag handle", {"a tag whose handle this document declares with %TAG"}},
        {"<document start>", {"'---' before another document", "if this line belongs to the value above, indent it"}},
        {"node content", {"a value", "put a value that starts with punctuation in quotes"}},
        {"',' or '}'", {"',' or '}'", "inside braces, keep each key and its ':' on one line, and quote punctuation"}},
        {"alphabetic or numeric character", {"only letters, digits, '-' and '_' in an anchor or alias"}},
    };
    for (const auto& [part, wording] : wordings) {
        if (contains(problem, part)) return wording;
    }
    constexpr std::string_view opening = "not find expected ";
    return {contains(problem, opening) ? problem.substr(problem.find(opening) + opening.size()) : ""};
}

}  // namespace

EventStream::EventStream(std::string_view body) : body_(body), copy_(body) {
    if (const auto bad = find_invalid_utf8(body)) throw SyntaxFault{body.data() + *bad, "invalid UTF-8"};
    refuse_bare_carriage_return(body);
    is_ascii_ = count_characters(body) == body.size();
    mask_object_headers(copy_);
    if (!is_ascii_) refuse_stray_byte_order_mark(body);
    if (!is_ascii_) hide_old_line_breaks();
    if (!copy_.ends_with('\n')) copy_ += '\n';
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(copy_.data()), copy_.size());
}

EventStream::~EventStream() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
}

void EventStream::hide_old_line_breaks() {
    for (const auto& [line_break, noncharacter] : stand_ins) {
        if (!contains(copy_, line_break)) continue;
        copy_ = replace_all(copy_, line_break, noncharacter);
        hides_breaks_ = true;
    }
    for (const auto& [line_break, noncharacter] : stand_ins) {
        const std::size_t at = hides_breaks_ ? body_.find(noncharacter) : std::string_view::npos;
        if (at != std::string_view::npos) throw SyntaxFault{body_.data() + at, "expected text, found a noncharacter"};
    }
}

const yaml_event_t& EventStream::next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) == 0) fail();
    return event_;
}

const char* EventStream::position(const yaml_mark_t& mark) {
    if (is_ascii_) return body_.data() + std::min(mark.index, body_.size());
    for (; cursor_characters_ < mark.index && cursor_bytes_ < body_.size(); ++cursor_characters_) {
        do ++cursor_bytes_;
        while (cursor_bytes_ < body_.size() && is_continuation_byte(body_[cursor_bytes_]));
    }
    for (; cursor_characters_ > mark.index; --cursor_characters_) {
        do --cursor_bytes_;
        while (is_continuation_byte(body_[cursor_bytes_]));
    }
    return body_.data() + cursor_bytes_;
}

std::string_view EventStream::scalar_value() {
    const std::string_view value(reinterpret_cast<const char*>(event_.data.scalar.value), event_.data.scalar.length);
    if (!hides_breaks_) return value;
    restored_ = value;
    for (const auto& [line_break, noncharacter] : stand_ins)
        restored_ = replace_all(restored_, noncharacter, line_break);
    return restored_;
}

void EventStream::fail() {
    if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
    const char* const end = body_.data() + body_.size();
    if (parser_.error == YAML_READER_ERROR) {
        const std::size_t index = count_characters(std::string_view(copy_).substr(0, parser_.problem_offset));
        const char* const where = position({.index = index, .line = 0, .column = 0});
        throw SyntaxFault{where, "expected printable text, " + found_at(where, end)};
    }
    const char* const where = position(parser_.problem_mark);
    const auto [expected, hint] = reword(parser_.problem);
    std::string message = expected.empty() ? fmt::format("expected valid YAML: {}", parser_.problem)
                                           : fmt::format("expected {}, {}", expected, found_at(where, end));
    if (parser_.context && parser_.context_mark.line < parser_.problem_mark.line)
        message += fmt::format(" ({} from line {})", parser_.context, parser_.context_mark.line + 1);
    throw SyntaxFault{where, message,
                      where == end     ? "the file seems to be cut off"
                      : *where == '\t' ? "YAML is indented with spaces, not tabs"
                                       : std::string(hint)};
}

}  // namespace reflectdiff::yaml
