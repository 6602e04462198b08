// Nearly all of a large file lies in small containers that nobody will open, so the hot loop only checks: it builds
// nothing. A container that turns out to be large is read again, this time with a node for each child. That wastes
// about `fold_below` bytes for each large container.
#include "syntax/json/skim.hpp"

#include <cstring>

#include "base/limits.hpp"
#include "base/platform/byte_search.hpp"
#include "base/platform/compiler.hpp"
#include "base/text.hpp"
#include "syntax/builder.hpp"
#include "syntax/json/scalars.hpp"
#include "syntax/scan.hpp"

namespace reflectdiff::json {
namespace {

// Each skip_ function takes the start of a value and returns its end, or null if it cannot vouch for it.

const char* skip_rest_of_string(const char* at) {
    while (*at != '"') {
        const std::size_t bytes = static_cast<signed char>(*at) < 0 ? first_code_point({at, 4}).bytes : 0;
        at = bytes > 0 ? at + bytes : *at == '\\' ? read_escape(at, nullptr) : nullptr;
        if (!at) return nullptr;
        at = platform::skip_plain_string(at);
    }
    return at + 1;
}

REFLECTDIFF_ALWAYS_INLINE inline const char* skip_string(const char* at) {
    at = platform::skip_plain_string(at + 1);
    return *at == '"' ? at + 1 : skip_rest_of_string(at);
}

REFLECTDIFF_ALWAYS_INLINE inline const char* skip_scalar(const char* at) {
    if (*at == '"') return skip_string(at);
    if (*at <= '9') return scan::number(at);
    if (std::memcmp(at, "true", 4) == 0 || std::memcmp(at, "null", 4) == 0) return at + 4;
    return std::memcmp(at, "false", 5) == 0 ? at + 5 : nullptr;
}

/// Stops at the start of a comment that is open, or that holds more than text.
const char* skip_comments(const char* at) {
    while (at[0] == '/' && (at[1] == '/' || at[1] == '*')) {
        const char* const end = at[1] == '/' ? at + std::strcspn(at, "\r\n") : std::strstr(at + 2, "*/");
        if (!end || (end[0] == '\r' && end[1] != '\n') || find_invalid_utf8({at, end})) break;
        at = scan::blanks(at[1] == '/' ? end : end + 2);
    }
    return at;
}

REFLECTDIFF_ALWAYS_INLINE inline const char* next_token(const char* at) {
    at = scan::blanks(at);
    return *at == '/' ? skip_comments(at) : at;
}

/// The same, quicker where `expected` most often follows at once.
REFLECTDIFF_ALWAYS_INLINE inline const char* next_token_likely(char expected, const char* at) {
    return *at == expected ? at : next_token(at);
}

const char* skip_array(const char* at, const char* limit, std::size_t levels);
const char* skip_object(const char* at, const char* limit, std::size_t levels);

/// Gives up on a container that runs past `limit` or has more than `levels` levels.
REFLECTDIFF_ALWAYS_INLINE inline const char* skip_value(const char* at, const char* limit, std::size_t levels) {
    if (*at == '{') return levels > 0 ? skip_object(at, limit, levels - 1) : nullptr;
    if (*at == '[') return levels > 0 ? skip_array(at, limit, levels - 1) : nullptr;
    return skip_scalar(at);
}

const char* skip_array(const char* at, const char* limit, std::size_t levels) {
    do {
        at = next_token(at + 1);
        if (*at == ']') return at + 1;
        if (at >= limit || !(at = skip_value(at, limit, levels))) return nullptr;
        at = next_token_likely(',', at);
    } while (*at == ',');
    return *at == ']' ? at + 1 : nullptr;
}

const char* skip_object(const char* at, const char* limit, std::size_t levels) {
    do {
        at = next_token_likely('"', at + 1);
        if (*at != '"') return *at == '}' ? at + 1 : nullptr;
        if (at >= limit || !(at = skip_string(at))) return nullptr;
        at = next_token_likely(':', at);
        if (*at != ':' || !(at = skip_value(next_token(at + 1), limit, levels))) return nullptr;
        at = next_token_likely(',', at);
    } while (*at == ',');
    return *at == '}' ? at + 1 : nullptr;
}

const char* skip_small_container(const char* at, const char* limit) {
    const char* const end = skip_value(at, limit, most_folded_levels);
    return end && end <= limit ? end : nullptr;
}

class Skimmer {
public:
    Skimmer(std::string_view body, Arena& arena, Folds* folds)
        : folds_(folds),
          body_(body),
          end_(body.data() + body.size()),
          arena_(arena),
          builder_(Syntax::json, arena, false) {}

    std::optional<Node> read() {
        for (const char* at = next_token(body_.data()); at != end_;) {
            const char* const value_end = read_value(at);
            if (!value_end) return std::nullopt;
            at = next_token(value_end);
            if (at != end_ && !contains({value_end, at}, '\n')) return std::nullopt;
        }
        return make_root(Syntax::json, body_, builder_.siblings(), arena_);
    }

    /// The container that the text starts with.
    std::optional<Node> read_first() {
        return read_value(body_.data()) ? std::optional(builder_.siblings()[0]) : std::nullopt;
    }

private:
    REFLECTDIFF_ALWAYS_INLINE const char* read_value(const char* at) {
        if (*at == '"') {
            if (const char* const close = platform::skip_plain_string(at + 1); *close == '"') {
                builder_.add(
                    Node::scalar(Syntax::json, Shape::string, Form::double_quoted, {at, close + 1}, {at + 1, close}));
                return close + 1;
            }
        } else if (*at <= '9') {
            const char* const end = scan::number(at);
            if (end) builder_.add(Node::scalar(Syntax::json, Shape::number, Form::plain, {at, end}, {at, end}));
            return end;
        }
        return read_other(at);
    }

    const char* read_other(const char* at) {
        if (*at != '{' && *at != '[') {
            const char* const end = skip_scalar(at);
            if (end) builder_.add(scalar_node({at, end}, arena_));
            return end;
        }
        const Shape shape = *at == '{' ? Shape::map : Shape::list;
        if (builder_.depth() == limits::nesting) return nullptr;
        const char* const end = folds_ && may_fold_at(builder_.depth()) ? end_of_small_container(at) : nullptr;
        if (!end) return read_entries(at, shape);
        builder_.add(Node::folded(Syntax::json, shape, Form::bracketed, {at, end}, arena_));
        return end;
    }

    const char* end_of_small_container(const char* at) {
        if (const char* const end = folds_->pass_known(at)) return end;
        const char* const end = skip_small_container(at, folds_->limit_for(at));
        if (end) folds_->add(folds_->span(at, end, end));
        return end;
    }

    const char* read_entries(const char* at, Shape shape) {
        const char close = shape == Shape::map ? '}' : ']';
        builder_.open(at);
        do {
            at = next_token(at + 1);
            if (*at == close) break;
            if (shape == Shape::map) {
                if (*at != '"' || !(at = read_value(at))) return nullptr;
                at = next_token_likely(':', at);
                if (*at != ':') return nullptr;
                at = next_token(at + 1);
            }
            if (!(at = read_value(at))) return nullptr;
            at = next_token_likely(',', at);
        } while (*at == ',');
        if (*at != close) return nullptr;
        builder_.close(shape, Form::bracketed, at + 1);
        return at + 1;
    }

    Folds* folds_;
    std::string_view body_;
    const char* end_;
    Arena& arena_;
    NodeBuilder builder_;
};

}  // namespace

std::optional<Node> skim(std::string_view body, Arena& arena, Folds& folds) {
    folds.start(Syntax::json, bracket_scout("{[", skip_small_container));
    const Arena::Mark mark = arena.mark();
    std::optional<Node> root = Skimmer(body, arena, &folds).read();
    if (!root) arena.rewind(mark);
    return root;
}

std::optional<Node> skim_folded(std::string_view source, Arena& arena) {
    return Skimmer(source, arena, nullptr).read_first();
}

std::optional<Node> peek(const Node& folded, std::string_view key) {
    const char* at = folded.source().data();
    const char* const limit = at + folded.source().size();
    for (char mark = '{'; *at == mark; mark = ',') {
        const char* const name = scan::blanks(at + 1);
        const char* const name_end = *name == '"' ? platform::skip_plain_string(name + 1) : name + 1;
        if (*name != '"' || *name_end != '"' || *(at = scan::blanks(name_end + 1)) != ':') break;
        const char* const value = scan::blanks(at + 1);
        if (!(at = skip_value(value, limit, limits::nesting))) break;
        if (std::string_view(name + 1, name_end) == key) {
            if (*value == '{' || *value == '[' || contains({value, at}, '\\')) break;
            Arena unused;
            return scalar_node({value, at}, unused);
        }
        at = scan::blanks(at);
    }
    return std::nullopt;
}

}  // namespace reflectdiff::json
