#include "syntax/yaml/events.hpp"

#include <new>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "syntax/builder.hpp"
#include "syntax/trivia.hpp"

namespace reflectdiff::yaml {
namespace {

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
        {"alphabetic or numeric character", {"the name of an anchor or alias, with no quote or backslash"}},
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

EventStream::EventStream(std::string_view body, const Masks& masks) : body_(body), copy_(body, masks) {
    if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
    yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
    yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(copy_.text().data()),
                                 copy_.text().size());
}

EventStream::~EventStream() {
    yaml_event_delete(&event_);
    yaml_parser_delete(&parser_);
}

const yaml_event_t& EventStream::next() {
    yaml_event_delete(&event_);
    if (yaml_parser_parse(&parser_, &event_) == 0) fail();
    return event_;
}

std::vector<const char*> EventStream::find_anchors_and_aliases() {
    std::vector<const char*> signs;
    for (yaml_token_t token{}; yaml_parser_scan(&parser_, &token) != 0 && token.type != YAML_NO_TOKEN;) {
        if (token.type == YAML_ANCHOR_TOKEN || token.type == YAML_ALIAS_TOKEN)
            signs.push_back(position(token.start_mark));
        yaml_token_delete(&token);
    }
    return signs;
}

std::string_view EventStream::scalar_value() {
    const auto& scalar = event_.data.scalar;
    return copy_.unmasked({reinterpret_cast<const char*>(scalar.value), scalar.length},
                          scalar.style == YAML_DOUBLE_QUOTED_SCALAR_STYLE);
}

void EventStream::fail() {
    if (parser_.error == YAML_MEMORY_ERROR) throw std::bad_alloc();
    const char* const end = body_.data() + body_.size();
    if (parser_.error == YAML_READER_ERROR) {
        const std::size_t index = count_characters(copy_.text().substr(0, parser_.problem_offset));
        const char* const where = copy_.position(index);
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
