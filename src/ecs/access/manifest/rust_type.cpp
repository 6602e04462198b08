#include "ecs/access/manifest/rust_type.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/unicode.hpp"
#include "ecs/access/manifest/text_cursor.hpp"

namespace reflectdiff::access {
namespace {

/// The offset in the file of each byte of a scalar's text. Parameters pasted over several lines are folded or
/// unindented on the way, so the two are aligned by their visible characters. Empty if escapes make that impossible.
std::vector<std::size_t> offsets_in_file(const Config& scalar) {
    const std::string_view file = scalar.source().text().substr(0, scalar.span().end);
    std::vector<std::size_t> offsets;
    offsets.reserve(scalar.text().size());
    std::size_t at = scalar.span().begin;
    for (const char c : scalar.text()) {
        const std::size_t found = is_blank(c) ? at : file.find(c, at);
        if (found == std::string_view::npos) return {};
        offsets.push_back(found);
        at = is_blank(c) ? at : found + 1;
    }
    return offsets;
}

class RustTypeParser {
public:
    RustTypeParser(const Config& scalar, const LineIndex& file)
        : whole_{&file, scalar.span()},
          needs_quotes_(scalar.is_plain()),
          // Read as a letter, a no-break space would turn `&mut A` into a read of `mut A`.
          spaced_(replace_all(scalar.text(), no_break_space, "  ")),
          offsets_(offsets_in_file(scalar)) {
        skip_trivia();
    }

    RustTypeParser(std::string_view text, DeclarationSite site) : whole_(site), text_(text), offsets_(text.size()) {
        std::iota(offsets_.begin(), offsets_.end(), site.span.begin);
        skip_trivia();
    }

    RustType one_type() {
        RustType result = type(0);
        if (!rest().empty()) throw expected("the end of the type");
        return result;
    }

    std::vector<RustType> parameters() {
        std::vector<RustType> types;
        do {
            const std::vector<std::string> predicates = std::exchange(predicates_, {});
            skip_pattern();
            types.push_back(type(0));
            if (!predicates.empty()) types.back().cfg = "all(" + join(predicates, ", ") + ')';
        } while (take(",") && !rest().empty());
        if (!rest().empty()) throw expected("',' or the end of the parameter");
        return types;
    }

private:
    std::string_view rest() const { return text_.substr(at_); }

    DeclarationSite site(std::size_t begin, std::size_t end) const {
        if (offsets_.empty()) return whole_;
        if (begin >= end) return {whole_.file, {offsets_.back() + 1, offsets_.back() + 1}};
        return {whole_.file, {offsets_[begin], offsets_[end - 1] + 1}};
    }

    Error expected(std::string_view what) const {
        if (rest().empty()) {
            const std::size_t end = token_end_ == 0 || offsets_.empty() ? 0 : offsets_[token_end_ - 1] + 1;
            const DeclarationSite after = end == 0 ? site(0, 0) : DeclarationSite{whole_.file, {end, end}};
            return after.error(fmt::format("expected {}, found the end of the parameter", what),
                               needs_quotes_ ? "inside [...], quote a parameter that has a comma" : "");
        }
        const std::string_view found = peek_word().empty() ? first_characters(rest(), 1) : peek_word();
        return site(at_, at_ + found.size()).error(fmt::format("expected {}, found '{}'", what, found));
    }

    void note_attribute(std::string_view text) {
        TextCursor attribute(text);
        if (attribute.take_word() == "cfg" && attribute.take("("))
            predicates_.emplace_back(attribute.take_parenthesised());
    }

    void skip_trivia() {
        while (!rest().empty()) {
            std::string_view closer;
            if (rest().starts_with("//")) closer = "\n";
            if (rest().starts_with("/*")) closer = "*/";
            if (rest().starts_with("#[")) closer = "]";
            if (closer.empty() && !is_blank(rest().front())) return;
            const std::size_t found = closer.empty() ? at_ + 1 : text_.find(closer, at_ + 2);
            if (found == std::string_view::npos && closer != "\n")
                throw expected(fmt::format("a closing '{}'", closer));
            if (closer == "]") note_attribute(text_.substr(at_ + 2, found - at_ - 2));
            at_ = found == std::string_view::npos ? text_.size() : found + closer.size();
        }
    }

    void advance(std::size_t bytes) {
        token_end_ = at_ += bytes;
        skip_trivia();
    }

    bool take(std::string_view mark) {
        if (!rest().starts_with(mark)) return false;
        advance(mark.size());
        return true;
    }

    std::string_view peek_word() const {
        const std::string_view text = rest();
        return {text.begin(), std::ranges::find_if_not(text, is_name_byte)};
    }

    bool take_keyword(std::string_view keyword) { return peek_word() == keyword && take(keyword); }

    std::string_view word(std::string_view what) {
        take("r#");
        const std::string_view found = peek_word();
        if (found.empty()) throw expected(what);
        advance(found.size());
        return found;
    }

    bool take_lifetime() { return take("'") && !word("a lifetime's name").empty(); }

    /// Moves past `mut name:` or `In((a, b)):`, if the parameter starts with such a thing.
    void skip_pattern() {
        int depth = 0;
        for (std::size_t at = at_; at < text_.size(); ++at) {
            const char c = text_[at];
            if (c == '(' || c == '{') ++depth;
            if (c == ')' || c == '}') --depth;
            if (c == '<' || c == '/' || (c == ',' && depth == 0)) return;
            if (c != ':' || depth != 0) continue;
            if (text_.substr(at).starts_with("::")) {
                ++at;
            } else {
                advance(at + 1 - at_);
                return;
            }
        }
    }

    /// A type, or `Name = Type`, which is kept as a type called `=` with those two as its arguments.
    RustType argument(std::size_t depth) {
        RustType first = type(depth);
        if (!take("=")) return first;
        const DeclarationSite where = first.site;
        return {.name = "=", .arguments = {std::move(first), type(depth)}, .site = where};
    }

    /// Reads up to and including `closer`. Returns whether there was a comma.
    bool arguments(RustType& parent, std::string_view closer, std::size_t depth) {
        bool has_comma = false;
        while (!take(closer)) {
            if (!take_lifetime()) parent.arguments.push_back(argument(depth + 1));
            if (take(closer)) break;
            if (!take(",")) throw expected(fmt::format("',' or '{}'", closer));
            has_comma = true;
        }
        return has_comma;
    }

    void path(RustType& result, std::size_t depth) {
        if (take_keyword("dyn")) result.module = "dyn ";
        if (take("-")) result.name = "-";
        take("::");
        result.name += word("a type");
        while (take("::") && !rest().starts_with('<')) {
            result.module += result.name + "::";
            result.name = word("a name after '::'");
        }
        if (take("<")) arguments(result, ">", depth);
        // A function's signature and a trait object's further bounds only help to name a type.
        const std::size_t begin = at_;
        if (rest().starts_with('(')) {
            type(depth + 1);
            if (take("->")) type(depth + 1);
        }
        while (take("+")) {
            if (!take_lifetime()) type(depth + 1);
        }
        if (at_ > begin && result.arguments.empty())
            result.name += TypeName(text_.substr(begin, token_end_ - begin)).text;
    }

    /// Reads the `::Pool` of `<T as Skill>::Pool` or `Caster<T>::Pool`, for which `result` has the arguments.
    void project(RustType& result, std::size_t depth) {
        result.shape = RustType::Shape::projection;
        result.name = word("a name after '::'");
        RustType own_arguments;
        if (take("<")) arguments(own_arguments, ">", depth);
    }

    RustType type(std::size_t depth) {
        if (depth >= limits::nesting) {
            throw site(at_, std::min(at_ + 1, text_.size()))
                .error(fmt::format("the nesting limit is reached: a type may be {} levels deep", limits::nesting));
        }
        const std::size_t begin = at_;
        RustType result;
        if (take("&")) {
            take_lifetime();
            result.shape = take_keyword("mut") ? RustType::Shape::mutable_reference : RustType::Shape::reference;
            result.arguments.push_back(type(depth + 1));
        } else if (take("(")) {
            result.shape = RustType::Shape::tuple;
            if (!arguments(result, ")", depth) && result.arguments.size() == 1) return std::move(result.arguments[0]);
        } else if (take("[")) {
            result.shape = RustType::Shape::array;
            result.arguments.push_back(type(depth + 1));
            if (take(";")) result.arguments.push_back(type(depth + 1));
            if (!take("]")) throw expected("']'");
        } else if (take("<")) {
            result.arguments.push_back(type(depth + 1));
            if (take_keyword("as")) result.arguments.push_back(type(depth + 1));
            if (!take(">") || !take("::")) throw expected("'>::'");
            project(result, depth);
        } else if (take("{")) {
            result = type(depth + 1);
            if (!take("}")) throw expected("'}'");
        } else {
            path(result, depth);
        }
        for (std::size_t level = depth; level < limits::nesting && take("::"); ++level) {
            result.site = site(begin, token_end_);
            result = {.arguments = {std::move(result)}};
            project(result, depth);
        }
        result.site = site(begin, token_end_);
        return result;
    }

    DeclarationSite whole_;
    bool needs_quotes_ = false;  ///< A plain scalar inside `[...]` ends at a comma.
    std::string spaced_;
    std::string_view text_ = spaced_;
    std::vector<std::size_t> offsets_;
    std::vector<std::string> predicates_;  ///< Of the `cfg` attributes since the last parameter began.
    std::size_t at_ = 0;
    std::size_t token_end_ = 0;
};

void append_type(std::string& out, const RustType& type) {
    const auto list = [&](std::string_view open, std::string_view separator, std::string_view close) {
        out += open;
        for (const RustType& argument : type.arguments) {
            if (&argument != type.arguments.data()) out += separator;
            append_type(out, argument);
        }
        out += close;
    };
    switch (type.shape) {
        case RustType::Shape::reference: return list("&", "", "");
        case RustType::Shape::mutable_reference: return list("&mut ", "", "");
        case RustType::Shape::tuple: return list("(", ", ", type.arguments.size() == 1 ? ",)" : ")");
        case RustType::Shape::array: return list("[", "; ", "]");
        case RustType::Shape::projection: return list("<", " as ", ">::" + type.name);
        case RustType::Shape::path:
            if (type.name == "=") return list("", " = ", "");
            out += type.module;
            out += type.name;
            if (!type.arguments.empty()) list("<", ", ", ">");
    }
}

}  // namespace

std::string RustType::text() const {
    std::string out;
    append_type(out, *this);
    return out;
}

std::vector<RustType> parse_rust_types(const Config& scalar, const LineIndex& file) {
    return RustTypeParser(scalar, file).parameters();
}

RustType parse_rust_type(std::string_view text, DeclarationSite site) {
    return RustTypeParser(text, site).one_type();
}

}  // namespace reflectdiff::access
