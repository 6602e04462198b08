#include "syntax/yaml/skim.hpp"

#include <algorithm>
#include <stdexcept>

#include "base/text.hpp"
#include "syntax/yaml/reader.hpp"
#include "syntax/yaml/skim_scalars.hpp"
#include "syntax/yaml/skim_values.hpp"
#include <cstring>
#include "base/number.hpp"

namespace reflectdiff::yaml {
namespace {

using skimming::ValueSkimmer;

/// Goes from line to line, and checks each collection that may be small.
void scout_lines(const YamlDialect& yaml_dialect, const Folds& folds, std::string_view part, std::vector<CheckedSpan>& found) {
    Arena unused;
    ValueSkimmer skimmer(yaml_dialect, unused, nullptr);
    // The column of a collection that has proved large, whose further entries are not tried as collections in turn.
    std::ptrdiff_t large = ValueSkimmer::outside;
    for (std::size_t at = part.find('\n'); at < part.size(); at = part.find('\n', at)) {
        const char* const line = part.data() + ++at;
        const char* content = skimming::spaces(line);
        if (skimming::ends_token(*content) || *content == '#') continue;
        if (content - line < large || skimming::is_document_marker(line)) large = ValueSkimmer::outside;
        if (content - line == large && content[0] == '-' && content[1] == ' ') content = skimming::spaces(content + 1);
        if (content - line <= large || content >= part.data() + part.size() || !skimmer.starts_collection(content))
            continue;
        if (const std::optional<CheckedSpan> span = skimmer.check_collection(content, content - line, folds)) {
            found.push_back(*span);
            at = static_cast<std::size_t>(content - part.data()) + span->end - span->begin;
        } else {
            large = content - line;
        }
    }
}

/// The start of the first line that is none of the directives which change nothing for the skimmer.
const char* past_directives(const char* at, const Variety& variety) {
    const auto pass = [&](std::string_view directive) {
        const bool is_there = !directive.empty() && std::strncmp(at, directive.data(), directive.size()) == 0;
        if (const char* const next = is_there ? skimming::past_line_break(at + directive.size()) : nullptr) at = next;
    };
    const char* const start = at;
    pass("%YAML 1.1");
    if (at == start) pass("%YAML 1.2");
    pass(variety.header_directive);
    return at;
}

class StreamSkimmer {
public:
    StreamSkimmer(const YamlDialect& yaml_dialect, std::string_view body, Arena& arena, Folds& folds)
        : dialect_(yaml_dialect), body_(body), arena_(arena), skimmer_(yaml_dialect, arena, &folds) {}

    std::optional<Node> read() {
        for (const char* start = body_.data(); start != end();) {
            const std::size_t documents = skimmer_.builder().top_level_count();
            const char* next = skim_document(start);
            if (!next) {
                skimmer_.builder().keep_top_level(documents);
                next = leave_to_libyaml(start);
            }
            if (!next) return std::nullopt;
            start = next;
        }
        return root_of_documents(dialect_.id, body_, skimmer_.builder().take_top_level(), arena_);
    }

private:
    [[nodiscard]] const char* end() const { return body_.data() + body_.size(); }
    [[nodiscard]] static bool is_marker(const char* at, char sign) {
        return *at == sign && skimming::is_document_marker(at) && skimming::ends_token(at[3]);
    }

    /// From the start of the file or of a `---` line, to the next such line or the end.
    const char* skim_document(const char* start) {
        const char* const first = start == body_.data() ? past_directives(start, dialect_.variety()) : start;
        const char* at = skimmer_.content_from(first);
        if (!at) return nullptr;
        if (skimmer_.column() != ValueSkimmer::outside) {
            at = first == start ? skimmer_.read_bare_document(at) : nullptr;
        } else {
            at = is_marker(at, '-') ? skimmer_.read_document(at + 3) : nullptr;
        }
        if (at && skimmer_.column() == ValueSkimmer::outside && is_marker(at, '.')) at = skimmer_.content_past(at + 3);
        return at && skimmer_.column() == ValueSkimmer::outside && (at == end() || is_marker(at, '-')) ? at : nullptr;
    }

    /// Whatever concerns the file as a whole, such as the limit on aliases, is not for one document to decide.
    const char* leave_to_libyaml(const char* start) {
        const char* stop = start;
        const auto pass_to_marker = [&] {
            do {
                const std::size_t line = std::string_view(stop, end()).find("\n---");
                stop = line == std::string_view::npos ? end() : stop + line + 1;
            } while (stop != end() && !is_marker(stop, '-'));
        };
        pass_to_marker();
        if (*start == '%') {
            if (past_directives(start, dialect_.variety()) != stop) return nullptr;
            pass_to_marker();
        }
        const std::string_view text(start, stop);
        if (text.size() == body_.size() || contains(text, "<<<<<<<") || contains(text, noncharacter_start)) return nullptr;
        const Node root = yaml::read(text, arena_, {.dialect = dialect_, .masks = dialect_.find_masks(text)});
        if (root.shape() == Shape::absent) return stop;
        for (const Node& document : root.form() == Form::stream ? root.children() : std::span(&root, 1)) {
            if (!document.is_self_contained() && contains(text, '*')) return nullptr;
            skimmer_.builder().add(document);
        }
        return stop;
    }

    const YamlDialect& dialect_;
    std::string_view body_;
    Arena& arena_;
    ValueSkimmer skimmer_;
};

}  // namespace

std::optional<Node> skim(const YamlDialect& yaml_dialect, std::string_view body, Arena& arena, Folds& folds) {
    folds.start(yaml_dialect.id, std::bind_front(scout_lines, std::cref(yaml_dialect)));
    const Arena::Mark mark = arena.mark();
    std::optional<Node> root;
    try {
        root = StreamSkimmer(yaml_dialect, body, arena, folds).read();
    } catch (const SyntaxFault&) {
        root = std::nullopt;
    }
    if (!root) arena.rewind(mark);
    return root;
}

Node skim_folded(const YamlDialect& yaml_dialect, const Node& folded, Arena& arena) {
    ValueSkimmer skimmer(yaml_dialect, arena, nullptr);
    if (!skimmer.read_collection(folded.content().data(), folded.column()))
        throw std::logic_error("a folded collection is no longer valid");
    return skimmer.builder().siblings()[0];
}

std::optional<Node> peek(const YamlDialect& yaml_dialect, const Node& folded, std::string_view key) {
    const std::string_view text = folded.content();
    const bool has_key = folded.is_map() && !key.empty() && is_letter(key[0]) && text.starts_with(key) &&
                         text.substr(key.size()).starts_with(": ") && !contains(key, ':');
    const char* const begin = has_key ? text.data() + key.size() + 2 : nullptr;
    if (!begin || !skimming::starts_plain(begin)) return std::nullopt;
    const char* const end = skimming::end_of_plain_line(begin, yaml_dialect.variety().hash_is_text);
    if (skimming::end_of_plain_lines(end, folded.column(), yaml_dialect.variety().hash_is_text) != end) return std::nullopt;
    const std::string_view value(begin, end);
    if (is_integer_text(value) && value[0] != '0' && value[0] != '-')
        return Node::scalar(yaml_dialect.id, Shape::number, Form::plain, value, value);
    Arena scratch;
    const Resolved resolved = yaml_dialect.resolve_plain(value, false, scratch);
    if (resolved.text.data() != begin || yaml_dialect.resolve_plain(key, true, scratch).text != key) return std::nullopt;
    return Node::scalar(yaml_dialect.id, resolved.shape, Form::plain, value, value);
}

}  // namespace reflectdiff::yaml
