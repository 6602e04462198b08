#include "reflect/path.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "syntax/document.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff {
namespace {

bool is_bare_key(std::string_view name) {
    const auto is_bare = [](char c) {
        return is_word_character(c) || c == '-' || c == '$' || static_cast<signed char>(c) < 0;
    };
    return !name.empty() && std::ranges::all_of(name, is_bare) && printable(name) == name;
}

class PathParser {
public:
    /// `depth` counts the conditions whose field this path is.
    PathParser(std::string_view text, const std::string& origin, std::size_t depth)
        : text_(text), origin_(origin), depth_(depth) {}

    Path parse() {
        Path path;
        if (text_ == ".") return path;
        if (text_.empty()) throw expected("a path");
        if (const std::optional<std::size_t> bad = find_invalid_utf8(text_)) {
            at_ = *bad;
            throw expected("UTF-8");
        }
        while (at_ < text_.size()) {
            if (take('[')) {
                path.push_back(bracketed());
            } else if (take('.') || at_ == 0) {
                if (peek() != '[') path.push_back(dotted());
            } else {
                throw expected("'.' or '['");
            }
            if (!path.empty() && take('#')) path.back().nth = number();
        }
        return path;
    }

private:
    [[nodiscard]] char peek() const { return at_ < text_.size() ? text_[at_] : '\0'; }

    bool take(char c) {
        if (at_ == text_.size() || text_[at_] != c) return false;
        ++at_;
        return true;
    }

    [[nodiscard]] Error expected(std::string_view what) const {
        const std::string found =
            at_ < text_.size() ? fmt::format("'{}'", abbreviate(text_.substr(at_), 20)) : "the end";
        return Source(origin_, std::string(text_))
            .error({at_, at_}, fmt::format("expected {}, found {}", what, found),
                   R"(paths look like units[3].hp, units[id=7], components["game::Health"] or **.cache)");
    }

    std::size_t number() {
        const std::size_t end = std::min(text_.find_first_not_of("0123456789", at_), text_.size());
        const auto value = parse_unsigned(text_.substr(at_, end - at_));
        if (!value) throw expected("a number");
        at_ = end;
        return *value;
    }

    /// The text up to the first of `stops` that is outside quotes and brackets.
    std::string_view take_until(std::string_view stops) {
        const std::size_t begin = at_;
        for (std::size_t depth = 0; at_ < text_.size() && (depth > 0 || !contains(stops, peek())); ++at_) {
            if (peek() == '"') {
                for (++at_; at_ < text_.size() && peek() != '"'; ++at_) at_ += peek() == '\\' ? 1 : 0;
                at_ = std::min(at_, text_.size() - 1);
            }
            depth += peek() == '[' || peek() == '{' ? 1 : 0;
            depth -= depth > 0 && (peek() == ']' || peek() == '}') ? 1 : 0;
        }
        return trim(text_.substr(begin, at_ - begin));
    }

    static std::optional<Document> as_json(std::string_view text) {
        try {
            return Document::parse(Source({}, std::string(text)), Syntax::json);
        } catch (const Error&) {
            return std::nullopt;
        }
    }

    Step dotted() {
        // In a condition, a quote or brace would hide the `=` that ends the field.
        const std::size_t end = std::min(text_.find_first_of(depth_ > 0 ? ".[]#\"{}" : ".[]#", at_), text_.size());
        if (end == at_) throw expected("a key");
        const std::string name(text_.substr(at_, end - at_));
        at_ = end;
        if (name == "**") return {.kind = Step::Kind::any_depth};
        if (name == "&") return {.kind = Step::Kind::anchor};
        return {.kind = contains(name, '*') ? Step::Kind::glob : Step::Kind::key, .name = name};
    }

    Step bracketed() {
        const std::size_t begin = at_;
        const std::string_view inside = take_until("=]");
        const bool has_condition = peek() == '=';
        Step step;
        if (has_condition) {
            at_ = begin;
            step = conditions();
        } else if (inside == "*") {
            step.kind = Step::Kind::any_index;
        } else if (const auto index = parse_unsigned(inside)) {
            step = {.kind = Step::Kind::index, .index = *index};
        } else if (const auto key = as_json(inside); key && key->root().shape() >= Shape::string) {
            const Node& node = key->root();
            step = node.is_container() ? Step{Step::Kind::complex_key, canonical_json(node)}
                                       : Step{.name = std::string(node.text())};
        } else {
            at_ = begin;
            throw expected("an index, '*', a quoted key or field=value");
        }
        if (!take(']')) throw expected("']'");
        return step;
    }

    Step conditions() {
        constexpr std::size_t deepest = 16;
        if (depth_ == deepest) throw expected(fmt::format("conditions nested at most {} deep", deepest));
        Step step{.kind = Step::Kind::where};
        do {
            const std::string_view field = take_until("=],");
            if (field.empty() || contains(field, '=') > contains(field, '"') || !take('='))
                throw expected("field=value");
            const std::string_view value = take_until(",]");
            if (value.empty()) throw expected("a value");
            const auto json = as_json(value);
            step.where.push_back({to_string(PathParser(field, origin_, depth_ + 1).parse()),
                                  json ? canonical_json(json->root()) : json_string(value)});
        } while (take(','));
        return step;
    }

    std::string_view text_;
    const std::string& origin_;
    std::size_t depth_;
    std::size_t at_ = 0;
};

/// A string that could be taken for nothing else needs no quotes in a condition.
std::string_view condition_value(std::string_view json) {
    if (json.size() < 3 || json[0] != '"') return json;
    const std::string_view word = json.substr(1, json.size() - 2);
    const bool is_literal =
        word == "true" || word == "false" || word == "null" || word == "NaN" || word.starts_with("Inf");
    return is_letter(word[0]) && is_bare_key(word) && !is_literal ? word : json;
}

}  // namespace

Path parse_path(std::string_view text, const std::string& origin) {
    return PathParser(text, origin, 0).parse();
}

Path parse_key_field(std::string_view text, const std::string& origin) {
    return text == first_key_field ? Path{{.kind = Step::Kind::first_key}} : parse_path(text, origin);
}

void append_step(std::string& text, const Step& step) {
    const auto dotted = [&](std::string_view word) { text.append(text.empty() ? "" : ".").append(word); };
    switch (step.kind) {
        case Step::Kind::key:
            if (is_bare_key(step.name)) {
                dotted(step.name);
            } else {
                text += '[' + json_string(step.name) + ']';
            }
            break;
        case Step::Kind::complex_key: text += '[' + step.name + ']'; break;
        case Step::Kind::index: text += fmt::format("[{}]", step.index); break;
        case Step::Kind::where:
            for (const Condition& condition : step.where) {
                text += fmt::format("{}{}={}", &condition == step.where.data() ? '[' : ',', condition.field,
                                    condition_value(condition.value));
            }
            text += ']';
            break;
        case Step::Kind::anchor: dotted("&"); break;
        case Step::Kind::first_key: dotted("@"); break;
        case Step::Kind::glob: dotted(step.name); break;
        case Step::Kind::any_index: text += "[*]"; break;
        case Step::Kind::any_depth: dotted("**"); break;
    }
    if (step.nth > 0) text += fmt::format("#{}", step.nth);
}

std::string to_string(const Path& path) {
    std::string text;
    for (const Step& step : path) append_step(text, step);
    return text.empty() ? "." : text;
}

bool matches_glob(std::string_view glob, std::string_view text) {
    const std::size_t star = glob.find('*');
    if (star == std::string_view::npos) return glob == text;
    if (!text.starts_with(glob.substr(0, star))) return false;
    text.remove_prefix(star);
    glob.remove_prefix(star + 1);
    for (std::size_t next = glob.find('*'); next != std::string_view::npos; next = glob.find('*')) {
        const std::size_t found = text.find(glob.substr(0, next));
        if (found == std::string_view::npos) return false;
        text.remove_prefix(found + next);
        glob.remove_prefix(next + 1);
    }
    return text.ends_with(glob);
}

}  // namespace reflectdiff
