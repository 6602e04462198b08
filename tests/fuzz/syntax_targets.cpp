#include <functional>

#include <fmt/format.h>

#include "base/text.hpp"
#include "fuzz/checks.hpp"
#include "syntax/edit/fragment.hpp"
#include "syntax/equality.hpp"
#include "syntax/foreign.hpp"
#include "syntax/json/skim.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff::fuzz {
namespace {

/// Writes out all that a node says, and checks that its children lie inside it.
void append_anatomy(std::string& out, const Source& source, const Node& node) {
    require(source.holds(node.source()), "a node lies in its file");
    const Span span = source.span_of(node.source());
    out += fmt::format("({} {} {}-{} @{} <{}> '{}'", static_cast<int>(node.shape()), static_cast<int>(node.form()),
                       span.begin, span.end, node.column(), node.tag(), node.text());
    require(!find_invalid_utf8(json_string(node.text())), "text is UTF-8, but for lone surrogates");
    const bool borrows_children = node.is_alias() || (node.decoration() && !node.decoration()->written.empty());
    std::size_t reached = span.begin;
    for (const Node& child : node.children()) {
        append_anatomy(out, source, child);
        const Span inner = source.span_of(child.source());
        require(borrows_children || (reached <= inner.begin && inner.end <= span.end),
                "children lie inside their container, in order");
        reached = inner.end;
    }
    out += ')';
}

struct Outcome {
    std::optional<Document> document{};
    std::string anatomy{};  ///< Or the error.
};

Outcome outcome_of(const Source& source, const std::function<Document()>& parse) {
    Outcome outcome;
    try {
        outcome.document = parse();
    } catch (const Error& error) {
        require(error.diagnostics()[0].place.line > 0 || foreign_file_fault(source.body()),
                "a syntax error has a place", error.what());
        return {.anatomy = error.what()};
    }
    if (!is_small(outcome.document->root())) return {};
    append_anatomy(outcome.anatomy, source, outcome.document->root());
    return outcome;
}

Outcome outcome_of(const Source& source, std::optional<Syntax> syntax, Folding folding) {
    return outcome_of(source, [&] { return Document::parse(source, syntax, folding); });
}

/// The later version has a few of the file's own bytes in the place of others. The file's hash says which.
void check_reading_against(const Document& earlier) {
    std::string text(earlier.source().text());
    const Hash choice = earlier.source().hash();
    const std::string inserted = text.substr(choice % (text.size() + 1), (choice >> 16) % 4);
    text.replace((choice >> 24) % (text.size() + 1), (choice >> 48) % 4, inserted);
    const std::optional<Source> later = unless_refused([&] { return Source("input", text); });
    if (!later) return;
    require_equal(
        outcome_of(*later, [&] { return Document::parse_against(earlier, *later, earlier.syntax()); }).anatomy,
        outcome_of(*later, earlier.syntax(), Folding::never).anatomy, "a file reads the same against another");
}

void check_peeking(const Document& plain) {
    const Document folded = Document::parse(plain.source(), Syntax::json, Folding::always);
    for (std::size_t i = 0; folded.root().is_folded() && plain.root().is_map() && i < plain.root().size(); ++i) {
        const std::string_view key = plain.root().key(i).text();
        const std::optional<Node> peeked = json::peek(folded.root(), key);
        require(!peeked || peeked->source().data() == plain.root().find(key)->source().data(),
                "a peek finds the value");
    }
}

void check_printing(const Node& root) {
    const std::string json = to_json(root);
    const auto as_json = unless_refused([&] { return Document::parse(Source("printed", json), Syntax::json); });
    // A RON name adds a level, which may pass the nesting limit.
    require(as_json || root.syntax() == Syntax::ron || root.form() == Form::stream, "printed JSON is valid", json);
    if (as_json && fits_json(root)) {
        require(same_value(as_json->root(), root), "printed JSON has the value", json);
        require(hash_value(as_json->root()) == hash_value(root), "equal values have equal hashes");
    }
    if (root.shape() == Shape::absent || root.form() == Form::stream) return;
    const std::string text = print_fragment(root, root.dialect().id);
    const Document again = must("a printed value is valid", [&] { return parse_fragment(text, root.dialect().id, 0); });
    require(same_value(fragment_value(again, text), root), "a printed value reads back", text);
}

void check_utf16(const Document& document) {
    const std::string_view body = document.source().body();
    const Encoding encoding = body.size() % 2 == 0 ? Encoding::utf16_big_endian : Encoding::utf16_little_endian;
    const Source source("input", encode(std::string(byte_order_mark).append(body), encoding));
    require_equal(source.body(), body, "UTF-16 decodes to the same text");
}

void check_reader(std::string_view input, Syntax syntax) {
    const std::optional<Source> source = unless_refused([&] { return Source("input", std::string(input)); });
    if (!source) return;
    require_equal(source->bytes(), input, "a file keeps its bytes");

    const Outcome plain = outcome_of(*source, syntax, Folding::never);
    const Outcome folded = outcome_of(*source, syntax, Folding::always);
    require_equal(folded.anatomy, plain.anatomy, "the fast path reads the same");
    if (folded.document) check_reading_against(*folded.document);

    const std::string name = input.size() % 2 == 0 ? "input" : "input." + std::string(name_of(syntax));
    const Outcome detected = outcome_of(source->with_name(name), {}, Folding::never);
    if (detected.document && detected.document->syntax() == syntax)
        require_equal(detected.anatomy, plain.anatomy, "a syntax that is found reads as one that is named");
    if (!plain.document) return;
    require(detected.document || syntax == Syntax::yaml || (syntax == Syntax::ron && name == "input"),
            "a valid file is recognised", detected.anatomy);
    if (plain.document->dialect().values_are_json) check_peeking(*plain.document);
    check_printing(plain.document->root());
    check_utf16(*plain.document);
}

}  // namespace

void fuzz_json(std::string_view input) {
    check_reader(input, Syntax::json);
}

void fuzz_yaml(std::string_view input) {
    check_reader(input, Syntax::yaml);
}

void fuzz_ron(std::string_view input) {
    check_reader(input, Syntax::ron);
}

}  // namespace reflectdiff::fuzz
