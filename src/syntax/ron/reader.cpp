// A recursive-descent parser. As in the JSON skimmer, a container is first only checked, by the instance of the
// parser that builds nothing; if it ends soon it stays folded, and otherwise it is read again into nodes.
#include "syntax/ron/reader.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/platform/byte_search.hpp"
#include "base/platform/compiler.hpp"
#include "base/text.hpp"
#include "syntax/builder.hpp"
#include "syntax/ron/dialect.hpp"
#include "syntax/ron/scalars.hpp"
#include "syntax/scan.hpp"
#include "syntax/trivia.hpp"

namespace reflectdiff::ron {
namespace {

enum class Pass { check, build };

class RonParser {
public:
    RonParser(std::string_view text, Arena& arena, Folds* folds)
        : end_(text.data() + text.size()), arena_(arena), builder_(Syntax::ron, arena, false), folds_(folds) {}

    Node read_file(std::string_view body) {
        const char* at = trivia(body.data());
        while (*at == '#') at = trivia(attribute(at));
        if (at != end_) at = trivia(value<Pass::build>(at, 0));
        if (at != end_) throw expected("the end of the file", at);
        return make_root(Syntax::ron, body, builder_.siblings(), arena_);
    }

    Node read_value(const char* at) {
        value<Pass::build>(at, 0);
        return builder_.siblings()[0];
    }

    /// The end of the container whose bracket is at `open`; null if it runs past `limit`.
    const char* check_small_container(const char* open, const char* limit) {
        limit_ = limit;
        const Arena::Mark mark = arena_.mark();
        const char* const end = container<Pass::check>(open, open, 0);
        arena_.rewind(mark);
        return end && end <= limit ? end : nullptr;
    }

private:
    const char* end_of_small_container(const char* open) {
        if (const char* const end = folds_->pass_known(open)) return end;
        const char* const end = check_small_container(open, folds_->limit_for(open));
        if (end) folds_->add(folds_->span(open, end, end));
        return end;
    }

    [[nodiscard]] SyntaxFault expected(std::string_view what, const char* at) const {
        if (rest(at).starts_with("/*")) return {at, "expected this comment to be closed, found the end of the file"};
        return {at, fmt::format("expected {}, {}", what, found_at(at, end_)),
                at == end_ ? "the file seems to be cut off" : ""};
    }

    [[nodiscard]] std::string_view rest(const char* at) const { return {at, end_}; }

    [[nodiscard]] REFLECTDIFF_ALWAYS_INLINE const char* trivia(const char* at) const {
        at = scan::blanks(at);
        return static_cast<signed char>(*at) < ' ' || *at == '/' ? rare_trivia(at) : at;
    }

    [[nodiscard]] const char* rare_trivia(const char* at) const {
        const std::string_view skipped = rest(at).substr(0, skip_trivia(trivia_rules, rest(at), 0));
        if (const auto bad = find_invalid_utf8(skipped)) throw SyntaxFault{at + *bad, "invalid UTF-8"};
        refuse_bare_carriage_return_in_comment(trivia_rules, skipped);
        return at + skipped.size();
    }

    [[nodiscard]] const char* take(const char* at, char mark) const {
        at = trivia(at);
        if (*at != mark) throw expected(fmt::format("'{}'", mark), at);
        return at + 1;
    }

    /// `#![enable(a, b)]` or `#![name = "text"]`. Extensions change what values mean to serde, not the grammar.
    const char* attribute(const char* at) {
        at = trivia(take(take(at + 1, '!'), '['));
        const std::string_view name = identifier_at(rest(at));
        if (name == "type" || name == "schema") {
            at = trivia(take(at + name.size(), '='));
            return take(at + read_scalar(rest(at), arena_).source().size(), ']');
        }
        if (name != "enable") throw expected("enable, type or schema", at);
        const std::array<std::string, 4> known{"implicit_some", "unwrap_newtypes", "unwrap_variant_newtypes",
                                               "explicit_struct_names"};
        for (at = trivia(take(at + name.size(), '(')); *at != ')';) {
            const std::string_view extension = identifier_at(rest(at));
            if (std::ranges::find(known, extension) == known.end()) {
                throw SyntaxFault{at, "expected a RON extension, " + found_at(at, end_),
                                  suggest_one_of(extension, known)};
            }
            at = trivia(at + extension.size());
            if (*at != ')') at = trivia(take(at, ','));
        }
        return take(at + 1, ']');
    }

    [[nodiscard]] REFLECTDIFF_ALWAYS_INLINE const char* identifier_end(const char* at) const {
        const char* end = at;
        while (is_word_character(*end)) ++end;
        if (*end == '#' || static_cast<signed char>(*end) < 0) return at + identifier_at(rest(at)).size();
        return is_digit(*at) ? at : end;
    }

    /// Returns the value's end. The checking pass returns null once it has run past `limit_`.
    template <Pass pass>
    REFLECTDIFF_ALWAYS_INLINE const char* value(const char* at, std::size_t depth) {
        // Plain strings and numbers, which are most of a file, need none of read_scalar's care.
        if (*at == '"') {
            const char* const close = platform::skip_plain_string(at + 1);
            if (*close == '"') return add<pass>(Shape::string, Form::double_quoted, {at, close + 1}, {at + 1, close});
        } else if (*at == '(' || *at == '[' || *at == '{') {
            return container<pass>(at, at, depth);
        } else if (const char* const end = scan::number(at); end && !is_word_character(*end) && *end != '.') {
            return add<pass>(Shape::number, Form::plain, {at, end}, {at, end});
        }
        return other_value<pass>(at, depth);
    }

    template <Pass pass>
    const char* other_value(const char* at, std::size_t depth) {
        if (const char* const name_end = identifier_end(at); name_end != at) {
            if (const char* const open = trivia(name_end); *open == '(') return container<pass>(at, open, depth);
        }
        const Node node = read_scalar(rest(at), arena_);
        if constexpr (pass == Pass::build) builder_.add(node);
        return at + node.source().size();
    }

    template <Pass pass>
    const char* add(Shape shape, Form form, std::string_view source, std::string_view text) {
        if constexpr (pass == Pass::build) builder_.add(Node::scalar(Syntax::ron, shape, form, source, text));
        return source.data() + source.size();
    }

    template <Pass pass>
    const char* container(const char* begin, const char* open, std::size_t depth) {
        if (pass == Pass::check && depth == most_folded_levels) return nullptr;
        if (depth == limits::nesting) throw too_deep(begin);
        const char* const first = trivia(open + 1);
        const char* const name_end = *open == '(' ? identifier_end(first) : first;
        const bool is_struct = name_end != first && *trivia(name_end) == ':';
        if constexpr (pass == Pass::check) {
            return entries<pass>(first, *open, is_struct, depth + 1);
        } else {
            const Shape shape = is_struct || *open == '{' ? Shape::map : Shape::list;
            const Form form = *open == '(' ? Form::parenthesized : Form::bracketed;
            if (const char* const end = folds_ && may_fold_at(depth) ? end_of_small_container(open) : nullptr) {
                builder_.add(Node::folded(Syntax::ron, shape, form, {begin, end}, arena_));
                return end;
            }
            builder_.open(begin);
            const char* const end = entries<pass>(first, *open, is_struct, depth + 1);
            builder_.close(shape, form, end);
            return end;
        }
    }

    template <Pass pass>
    const char* entries(const char* at, char open, bool is_struct, std::size_t depth) {
        const char close = open == '(' ? ')' : open == '[' ? ']' : '}';
        while (*at != close) {
            if (pass == Pass::check && at >= limit_) return nullptr;
            if (is_struct || open == '{') {
                at = is_struct ? field_name<pass>(at) : value<pass>(at, depth);
                if (!at) return nullptr;
                at = trivia(*at == ':' ? at + 1 : take(at, ':'));
            }
            at = value<pass>(at, depth);
            if (!at) return nullptr;
            at = trivia(at);
            if (*at == close) break;
            if (*at != ',') throw expected(fmt::format("',' or '{}'", close), at);
            at = trivia(at + 1);
        }
        return at + 1;
    }

    template <Pass pass>
    const char* field_name(const char* at) {
        const std::string_view name(at, identifier_end(at));
        if (name.empty()) throw expected("a field name or ')'", at);
        return add<pass>(Shape::string, Form::plain, name, pass == Pass::build ? without_raw_mark(name) : name);
    }

    const char* end_;
    const char* limit_ = nullptr;
    Arena& arena_;
    NodeBuilder builder_;
    Folds* folds_;
};

}  // namespace

Node read(std::string_view body, Arena& arena, Folds* folds) {
    const auto check = [body](const char* open, const char* limit) -> const char* {
        Arena scratch;
        try {
            return RonParser(body, scratch, nullptr).check_small_container(open, limit);
        } catch (const SyntaxFault&) {
            return nullptr;
        }
    };
    if (folds) folds->start(Syntax::ron, bracket_scout("([{", check));
    return RonParser(body, arena, folds).read_file(body);
}

Node unfold(std::string_view source, Arena& arena) {
    return RonParser(source, arena, nullptr).read_value(source.data());
}

std::string_view leading_name(std::string_view text) {
    return without_raw_mark(identifier_at(text));
}

std::string_view after_name(std::string_view text) {
    return text.substr(skip_trivia(trivia_rules, text, identifier_at(text).size()));
}

}  // namespace reflectdiff::ron
