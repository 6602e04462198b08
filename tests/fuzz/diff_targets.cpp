#include <array>

#include "base/text.hpp"
#include "diff/walk.hpp"
#include "fuzz/checks.hpp"
#include "merge/merge.hpp"
#include "patch/apply.hpp"
#include "patch/format.hpp"
#include "patch/from_diff.hpp"
#include "report/reports.hpp"
#include "syntax/edit/layout.hpp"
#include "syntax/equality.hpp"
#include "syntax/yaml/masks.hpp"

namespace reflectdiff::fuzz {
namespace {

Syntax syntax_lettered(char letter) {
    return letter == 'j' ? Syntax::json : letter == 'r' ? Syntax::ron : Syntax::yaml;
}

std::vector<Node> without_empty_documents(const Node& stream) {
    std::vector<Node> documents(stream.children().begin(), stream.children().end());
    std::erase_if(documents, [&](const Node& document) { return is_empty_document(stream, document); });
    return documents;
}

bool same_file(const Document& a, const Document& b) {
    const bool as_streams = a.root().form() == Form::stream || b.root().form() == Form::stream;
    const Node& first = a.root(as_streams);
    const Node& second = b.root(as_streams);
    if (same_value(first, second)) return true;
    // A file with no value differs even from a stream of empty documents.
    if (a.root().shape() == Shape::absent || b.root().shape() == Shape::absent) return false;
    return as_streams && std::ranges::equal(without_empty_documents(first), without_empty_documents(second),
                                            [](const Node& x, const Node& y) { return same_value(x, y); });
}

/// What libyaml makes of a directive, a tab or a stray byte order mark depends on the text before it, so an edit near
/// one may be refused. It must still not be wrong.
bool may_refuse_edits(const Document& document) {
    const std::string_view text = document.source().body();
    return document.syntax() == Syntax::yaml && (contains(text, "%TAG") || contains(text, "%YAML") ||
                                                 contains(text, '\t') || contains(text, byte_order_mark));
}

/// Unity's YAML has no null key, so an edit between it and other YAML may be refused.
bool changes_reading(const Document& from, const Document& wanted) {
    return from.root().shape() != Shape::absent && from.dialect().scalars_are_text != wanted.dialect().scalars_are_text;
}

/// A YAML file may not hold one once an edit has given it a form that must be masked.
bool has_noncharacter(const Document& document) {
    return document.syntax() == Syntax::yaml && contains(document.source().body(), yaml::noncharacter_start);
}

PatchScript written_and_read(const PatchScript& script) {
    const std::string text = write_patch(script);
    return must("a written patch is valid", [&] {
        const Document file = open_patch(Source("patch", text));
        return read_patch(file, file.root());
    });
}

void require_to_give(const PatchScript& script, const Document& from, const Document& wanted, const std::string& what) {
    const auto applied = [&] { return apply(written_and_read(script), from); };
    // Unity's YAML takes a comment for text once a bare scalar stands before it.
    const bool has_unity_comment = from.dialect().scalars_are_text && holds_comments(from.source().text(), from.root());
    const bool may_be_refused = may_refuse_edits(from) || changes_reading(from, wanted) || has_unity_comment;
    if (may_be_refused && !unless_refused(applied)) return;
    const Document result = must(what + " applies", applied);
    require(same_file(result, wanted), what + " gives the values", result.source().text());
}

}  // namespace

void fuzz_round_trip(std::string_view input) {
    const auto [letters, old_text, new_text] = parts_of<3>(input);
    if (letters.empty()) return;
    const std::optional<Document> before = parsed(old_text, syntax_lettered(letters.front()));
    const std::optional<Document> after = before ? parsed(new_text, syntax_lettered(letters.back())) : std::nullopt;
    if (!after) return;
    const auto compared = [&] { return compare(*before, *after, std::make_shared<Reflector>()); };
    if (before->syntax() != after->syntax()) {
        // Between syntaxes a schema may be needed, and a value may have no form in the old file's.
        if (const auto comparison = unless_refused(compared))
            unless_refused([&] { return apply(written_and_read(make_script(*comparison)), *before); });
        return;
    }
    const Comparison comparison = must("two files of one syntax compare", compared);
    require(comparison.differs() != same_file(*before, *after), "the verdict is right");
    require(text_report(comparison, {}, false).empty() != comparison.differs(), "a difference is reported");
    visit_leaves(comparison, [](const Visit& visit) {
        const std::string path = to_string(visit.path);
        require(must("a printed path is valid", [&] { return parse_path(path); }) == visit.path,
                "a printed path reads back", path);
    });
    const PatchScript script = make_script(comparison);
    require_to_give(script, *before, *after, "a patch");
    require_to_give(inverse(script), *after, *before, "a reversed patch");
    require_to_give(one_way(script), *before, *after, "a one-way patch");
}

void fuzz_merge(std::string_view input) {
    const auto [letter, base_text, our_text, their_text] = parts_of<4>(input);
    const Syntax syntax = syntax_lettered(letter[0]);
    const std::optional<Document> base = parsed(base_text, syntax);
    const std::optional<Document> ours = base ? parsed(our_text, syntax) : std::nullopt;
    const std::optional<Document> theirs = ours ? parsed(their_text, syntax) : std::nullopt;
    if (!theirs || may_refuse_edits(*ours) || has_noncharacter(*ours) || has_noncharacter(*theirs)) return;
    const auto attempt = [&](const MergeOptions& options) {
        return merge({*base, *ours, *theirs}, std::make_shared<Reflector>(), options);
    };
    if (changes_reading(*ours, *theirs) && !unless_refused([&] { return attempt({.prefer = Side::theirs}); })) return;
    const auto merged = [&](const MergeOptions& options) {
        return must("files of one syntax merge", [&] { return attempt(options); });
    };
    const MergeResult marked = merged({});
    const MergeResult settled = marked.is_clean() ? marked : merged({.prefer = Side::theirs});
    const Document result =
        must("a merged file is valid", [&] { return Document::parse(Source("merged", settled.bytes), syntax); });
    // In YAML a side that only respelled a number, or made a copy into an alias, may have meant something by it.
    if (syntax == Syntax::yaml) return;
    for (const auto& [idle, busy] : {std::pair(*ours, *theirs), std::pair(*theirs, *ours)}) {
        if (same_file(idle, *base) || same_file(idle, busy))
            require(marked.is_clean() && same_file(result, busy), "one side's changes are all taken", marked.bytes);
    }
}

}  // namespace reflectdiff::fuzz
