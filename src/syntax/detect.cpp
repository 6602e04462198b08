// Almost any text is valid YAML, and much broken JSON is valid RON, so "try each reader" would accept damaged files.
// Another reader gets its turn only when the text shows a sign of that syntax.
#include "syntax/detect.hpp"

#include <algorithm>
#include <vector>

#include "base/text.hpp"
#include "syntax/builder.hpp"
#include "syntax/json/reader.hpp"
#include "syntax/ron/reader.hpp"
#include "syntax/trivia.hpp"
#include "syntax/yaml/reader.hpp"
#include "syntax/yaml/skim.hpp"

namespace reflectdiff {
namespace {

void refuse_conflict_markers(std::string_view body) {
    constexpr std::string_view marker = "<<<<<<<";
    for (std::size_t at = body.find(marker); at != std::string_view::npos; at = body.find(marker, at + 1)) {
        if (at > 0 && body[at - 1] != '\n') continue;
        if (!contains(body.substr(at), "\n=======")) return;
        throw SyntaxFault{body.data() + at, "expected a value, found a conflict marker left by a merge",
                          "keep one side of each conflict and delete the marker lines"};
    }
}

bool starts_like_ron(std::string_view start) {
    return start.starts_with("#![") || ron::after_name(start).starts_with('(');
}

/// Whether a parenthesis or a key that is no string stands outside every string.
bool has_ron_punctuation(std::string_view body) {
    char last = 0;
    for (std::size_t at = 0; at < body.size(); ++at) {
        const char c = body[at];
        if (c == '(' || (c == ':' && is_digit(last))) return true;
        if (c == '"') {
            for (++at; at < body.size() && body[at] != '"'; ++at) at += body[at] == '\\' ? 1 : 0;
        }
        last = c;
    }
    return false;
}

/// Whether JSON stops at what RON takes for a variant, or for the rest of a number such as `1u8` or `0x1F`.
/// `True` and the like are more likely damaged JSON.
bool stops_at_ron_word(std::string_view body, const SyntaxFault& json_fault) {
    const std::string_view word = ron::leading_name({json_fault.where, body.data() + body.size()});
    if (word.empty()) return false;
    const std::string lower = lower_case(word);
    const bool is_capitalised = lower[0] != word[0];
    return (json_fault.where > body.data() && is_digit(json_fault.where[-1])) ||
           (is_capitalised && lower != "true" && lower != "false" && lower != "null");
}

bool has_sign_of_flow_yaml(std::string_view start, const SyntaxFault& json_fault) {
    const std::size_t first_scalar = start.find_first_not_of("[{ \t\r\n");
    if (first_scalar != std::string_view::npos && start[first_scalar] == '"') return contains(start, "\n---");
    return is_letter(*json_fault.where) || contains("'&!#", *json_fault.where) || contains(start, "\n---");
}

/// Whether a text in brackets that is no JSON shows a sign of this other syntax. `[Idle, Hit]` suits both, and is YAML.
bool has_sign_of(Syntax syntax, std::string_view body, std::string_view start, const SyntaxFault& json_fault) {
    const bool may_be_yaml = has_sign_of_flow_yaml(start, json_fault);
    if (syntax == Syntax::yaml) return may_be_yaml;
    const bool starts_with_comment = !trim({body.data(), start.data()}).empty();
    return syntax == Syntax::json || has_ron_punctuation(body) ||
           ((!may_be_yaml || starts_with_comment) && stops_at_ron_word(body, json_fault));
}

std::vector<Syntax> candidates_for(std::string_view body, std::optional<Syntax> extension) {
    const std::string_view start = body.substr(skip_trivia(Syntax::ron, body, 0));
    const bool bracketed = start.starts_with('{') || start.starts_with('[');
    if (extension == Syntax::ron) return {Syntax::ron};
    if (extension == Syntax::yaml) {
        if (starts_like_ron(start)) return {Syntax::ron, Syntax::yaml};
        return bracketed ? std::vector{Syntax::yaml, Syntax::json} : std::vector{Syntax::yaml};
    }
    if (extension == Syntax::json && (bracketed || start.starts_with('"'))) return {Syntax::json};
    if (starts_like_ron(start)) return {Syntax::ron, Syntax::yaml};
    if (bracketed) return {Syntax::json, Syntax::ron, Syntax::yaml};
    return {Syntax::json, Syntax::yaml};
}

}  // namespace

std::optional<Syntax> syntax_of_extension(std::string_view file_name) {
    const std::size_t dot = file_name.rfind('.');
    if (dot == std::string_view::npos) return std::nullopt;
    const std::string extension = lower_case(file_name.substr(dot + 1));
    if (extension == "json" || extension == "jsonc" || extension == "jsonl" || extension == "ndjson")
        return Syntax::json;
    if (extension == "yaml" || extension == "yml") return Syntax::yaml;
    if (extension == "ron") return Syntax::ron;
    return std::nullopt;
}

Node read_as(Syntax syntax, std::string_view body, Arena& arena, bool fold) {
    if (syntax == Syntax::yaml) refuse_conflict_markers(body);
    try {
        switch (syntax) {
            case Syntax::json: return json::read(body, arena, fold);
            case Syntax::ron: return ron::read(body, arena, fold);
            case Syntax::yaml: break;
        }
        const std::optional<Node> root = fold ? yaml::skim(body, arena) : std::nullopt;
        return root ? *root : yaml::read(body, arena);
    } catch (const SyntaxFault&) {
        refuse_conflict_markers(body);
        if (const auto bad = find_invalid_utf8(body)) {
            throw SyntaxFault{body.data() + *bad, "invalid UTF-8", "save the file as UTF-8, or as UTF-16 with a BOM"};
        }
        throw;
    }
}

Node read_any_syntax(std::string_view body, std::string_view file_name, Arena& arena, bool fold) {
    const std::optional<Syntax> extension = syntax_of_extension(file_name);
    const std::string_view start = body.substr(skip_trivia(Syntax::ron, body, 0));
    const bool bracketed = start.starts_with('{') || start.starts_with('[');
    std::optional<SyntaxFault> best;
    for (const Syntax syntax : candidates_for(body, extension)) {
        if (best && bracketed && !has_sign_of(syntax, body, start, *best)) continue;
        try {
            const Node root = read_as(syntax, body, arena, fold);
            // Text that YAML takes as one bare string is some other file, damaged; so is YAML after a `(`.
            const bool doubtful = best && syntax == Syntax::yaml && extension != Syntax::yaml;
            const bool bare_text = root.shape() == Shape::string && root.form() == Form::plain;
            if (!doubtful || !(bare_text || start.starts_with('(') || start.starts_with("#!["))) return root;
        } catch (const SyntaxFault& fault) {
            const bool reads_further = best && fault.where > best->where && (bracketed || !starts_like_ron(start));
            if (!best || (reads_further && extension != Syntax::yaml)) best = fault;
        }
        arena.rewind({});
    }
    throw SyntaxFault(*best);
}

}  // namespace reflectdiff
