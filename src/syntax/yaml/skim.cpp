#include "syntax/yaml/skim.hpp"

#include <array>

#include "base/limits.hpp"
#include "base/unicode.hpp"
#include "syntax/builder.hpp"
#include "syntax/scan.hpp"
#include "syntax/yaml/scalars.hpp"

namespace reflectdiff::yaml {
namespace {

struct Declined {};

using ByteSet = std::array<bool, 256>;

/// `punctuation`, and every byte that is not printable ASCII.
constexpr ByteSet with_unprintable(std::string_view punctuation) {
    ByteSet set{};
    for (std::size_t byte = 0; byte < set.size(); ++byte)
        set[byte] = byte < ' ' || byte > '~' || punctuation.find(static_cast<char>(byte)) != std::string_view::npos;
    return set;
}

constexpr ByteSet stops_block_scalar = with_unprintable(" :");
constexpr ByteSet stops_flow_scalar = with_unprintable(" :,[]{}?");
constexpr ByteSet stops_quoted = with_unprintable("\"'\\");
constexpr ByteSet stops_comment = with_unprintable("");
constexpr ByteSet indicators = with_unprintable(" ?:,[]{}#&*!|>%@`<");

bool is_in(const ByteSet& set, char c) {
    return set[static_cast<unsigned char>(c)];
}

bool ends_token(char c) {
    return c == ' ' || c == '\n' || c == '\r' || c == '\0';
}

const char* spaces(const char* at) {
    while (*at == ' ') ++at;
    return at;
}

/// The first byte of `stops` from `at` on, passing over the characters beyond ASCII that YAML takes as plain text.
const char* scan_until(const ByteSet& stops, const char* at) {
    while (true) {
        while (!is_in(stops, *at)) ++at;
        if (static_cast<signed char>(*at) >= 0) return at;
        const CodePoint next = first_code_point({at, 4});
        if (next.value < 0xA0 || next.value == 0x2028 || next.value == 0x2029 ||
            (next.value >= 0xFDD0 && next.value <= 0xFFFF))
            throw Declined();
        at += next.bytes;
    }
}

class BlockSkimmer {
public:
    BlockSkimmer(std::string_view body, Arena& arena)
        : at_(body.data()), end_(body.data() + body.size()), arena_(arena), builder_(Syntax::yaml, arena, false) {}

    Node read() {
        find_content();
        if (column_ == no_more || !block_collection(column_) || column_ != no_more) throw Declined();
        return builder_.siblings()[0];
    }

private:
    static constexpr std::ptrdiff_t no_more = -1;
    static constexpr std::ptrdiff_t longest_key = 500;

    /// Passes the rest of the line, if that is only trivia.
    bool pass_line_end() {
        const char* at = spaces(at_);
        if (*at == '#' && (at == line_ || at[-1] == ' ')) at = scan_until(stops_comment, at);
        if (at[0] == '\r' && at[1] == '\n') ++at;
        if (*at != '\n' && at != end_) return false;
        line_ = at_ = at == end_ ? at : at + 1;
        return true;
    }

    /// From the start of a line, goes to the next line that has content.
    void find_content() {
        line_ = at_;
        while (at_ != end_ && pass_line_end()) {
        }
        at_ = spaces(at_);
        column_ = at_ == end_ ? no_more : at_ - line_;
        const std::string_view start(at_, 3);
        if (column_ == 0 && (start == "---" || (start == "..." && !passes_document_end()))) throw Declined();
    }

    bool passes_document_end() {
        at_ += 3;
        column_ = no_more;
        return pass_line_end() && at_ == end_;
    }

    void next_line() {
        if (!pass_line_end()) throw Declined();
        find_content();
    }

    [[nodiscard]] bool at_dash() const { return at_[0] == '-' && ends_token(at_[1]); }
    [[nodiscard]] bool at_colon() const { return at_[0] == ':' && ends_token(at_[1]); }

    Node quoted() {
        const char* const begin = at_;
        do at_ = scan_until(stops_quoted, at_ + 1);
        while (*at_ != *begin && (*at_ == '"' || *at_ == '\''));
        if (*at_++ != *begin) throw Declined();
        return Node::scalar(Syntax::yaml, Shape::string, *begin == '"' ? Form::double_quoted : Form::single_quoted,
                            {begin, at_}, {begin + 1, at_ - 1});
    }

    Node scalar(bool in_flow) {
        if (*at_ == '"' || *at_ == '\'') return quoted();
        const char* const begin = at_;
        if ((is_in(indicators, *begin) && static_cast<signed char>(*begin) >= 0) ||
            (*begin == '-' && is_in(stops_flow_scalar, begin[1])))
            throw Declined();
        while (true) {
            at_ = scan_until(in_flow ? stops_flow_scalar : stops_block_scalar, at_);
            const char* const next = spaces(at_);
            if (*next == ':' && !ends_token(next[1]) && !in_flow) {
                at_ = next + 1;
            } else if (next != at_ && *next != '#' && !is_in(in_flow ? stops_flow_scalar : stops_block_scalar, *next)) {
                at_ = next;
            } else {
                break;
            }
        }
        const std::string_view text(begin, at_);
        if (scan::number(begin) == at_) return Node::scalar(Syntax::yaml, Shape::number, Form::plain, text, text);
        const Resolved resolved = resolve_plain(text, arena_);
        return Node::scalar(Syntax::yaml, resolved.shape, Form::plain, text, resolved.text);
    }

    void key(bool in_flow) {
        const char* const begin = at_;
        builder_.add(scalar(in_flow));
        if (!at_colon() || at_ - begin > longest_key) throw Declined();
        ++at_;
    }

    void open(const char* begin) {
        if (builder_.depth() == limits::nesting) throw Declined();
        builder_.open(begin);
    }

    void inline_value(bool in_flow) {
        if (*at_ != '[' && *at_ != '{') return builder_.add(scalar(in_flow));
        const bool is_map = *at_ == '{';
        open(at_);
        for (at_ = spaces(at_ + 1); *at_ != (is_map ? '}' : ']');) {
            if (is_map) key(true);
            at_ = spaces(at_);
            inline_value(true);
            at_ = spaces(at_);
            if (*at_ != ',' && *at_ != (is_map ? '}' : ']')) throw Declined();
            if (*at_ == ',') at_ = spaces(at_ + 1);
        }
        builder_.close(is_map ? Shape::map : Shape::list, Form::bracketed, ++at_);
    }

    /// Reads the value after a colon or dash of the collection in `column`, and goes on to the next content.
    void block_value(std::ptrdiff_t column, bool after_key) {
        const char* const indicator_end = at_;
        if (pass_line_end()) {
            find_content();
            if (column_ > column || (after_key && column_ == column && at_dash())) {
                if (!block_collection(column_)) throw Declined();
            } else {
                builder_.add(
                    Node::scalar(Syntax::yaml, Shape::null, Form::plain, {indicator_end, indicator_end}, "null"));
            }
            return;
        }
        at_ = spaces(at_);
        if (!after_key && block_collection(at_ - line_)) return;
        inline_value(false);
        next_line();
    }

    /// Reads the collection that starts here, if one does.
    bool block_collection(std::ptrdiff_t column) {
        const char* const begin = at_;
        const bool is_list = at_dash();
        if (!is_list) {
            if (*at_ == '[' || *at_ == '{') return false;
            scalar(false);
            const bool is_key = at_colon();
            at_ = begin;
            if (!is_key) return false;
        }
        open(begin);
        do {
            is_list ? void(++at_) : key(false);
            block_value(column, !is_list);
        } while (column_ == column && at_dash() == is_list);
        if (column_ > column || column > longest_key) throw Declined();
        const std::string_view last = builder_.siblings().back().source();
        builder_.close(is_list ? Shape::list : Shape::map, Form::block, last.data() + last.size())
            .set_column(static_cast<std::uint32_t>(column));
        return true;
    }

    const char* at_;
    const char* end_;
    const char* line_ = nullptr;
    std::ptrdiff_t column_ = 0;  ///< Of the content that `find_content` stopped at.
    Arena& arena_;
    NodeBuilder builder_;
};

}  // namespace

std::optional<Node> skim(std::string_view body, Arena& arena) {
    const Arena::Mark mark = arena.mark();
    try {
        return BlockSkimmer(body, arena).read();
    } catch (const Declined&) {
        arena.rewind(mark);
        return std::nullopt;
    }
}

}  // namespace reflectdiff::yaml
