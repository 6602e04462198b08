#include "syntax/yaml/events.hpp"

#include <algorithm>
#include <array>
#include <new>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "syntax/builder.hpp"
#include "syntax/trivia.hpp"

namespace reflectdiff::yaml {
namespace {

struct Substitute {
    std::string_view line_break;
    std::string_view noncharacter;
};
constexpr std::array<Substitute, 3> substitutes{{{"\xC2\x85", "\uFDD0"}, {"\u2028", "\uFDD1"}, {"\u2029", "\uFDD2"}}};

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

/// What the text round a fault suggests, whatever libyaml expected there; empty if nothing.
std::string_view likely_cause(std::string_view body, std::size_t at) {
    if (at == body.size()) return "the file seems to be cut off";
    if (body[at] == '\t') return "YAML is indented with spaces, not tabs";
    // A no-break space makes its line a string, which may show only in the next.
    const std::size_t line = line_start(body, at);
    const std::size_t begin = line > 0 ? line_start(body, line - 1) : 0;
    if (contains(body.substr(begin, line_end(body, at) - begin), no_break_space))
        return "this line or the one above has a no-break space (U+00A0), which YAML does not take for a space";
    return {};
}

}  // namespace

EventStream::EventStream(std::string_view body, std::span<const ObjectHeader> headers) : body_(body), copy_(body) {
    if (const auto bad = find_invalid_utf8(body)) throw SyntaxFault{body.data() + *bad, "invalid UTF-8"};
    refuse_bare_carriage_return(body);
    is_ascii_ = count_characters(body) == body.size();
    for (const ObjectHeader& header : headers) mask(header);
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

/// An undeclared handle such as `!x!` becomes `!x_`, the start of a local tag, and the suffix becomes blanks.
void EventStream::mask(const ObjectHeader& header) {
    const auto offset_of = [&](std::string_view part) { return static_cast<std::size_t>(part.data() - body_.data()); };
    copy_[offset_of(header.handle) + header.handle.size() - 1] = '_';
    if (!header.suffix.empty())
        copy_.replace(offset_of(header.suffix), header.suffix.size(), header.suffix.size(), ' ');
}

void EventStream::hide_old_line_breaks() {
    for (const auto& [line_break, noncharacter] : substitutes) {
        if (!contains(copy_, line_break)) continue;
        copy_ = replace_all(copy_, line_break, noncharacter);
        hides_breaks_ = true;
    }
    for (const auto& [line_break, noncharacter] : substitutes) {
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
    for (const auto& [line_break, noncharacter] : substitutes)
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
    const std::string_view cause = likely_cause(body_, static_cast<std::size_t>(where - body_.data()));
    throw SyntaxFault{where, message, std::string(cause.empty() ? hint : cause)};
}

}  // namespace reflectdiff::yaml
