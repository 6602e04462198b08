#include "syntax/edit/revise.hpp"

#include <algorithm>

#include "syntax/edit/editor.hpp"
#include "syntax/edit/layout.hpp"
#include "syntax/equality.hpp"
#include "syntax/edit/edited_document.hpp"

namespace reflectdiff {
namespace {

/// The first object that the Revision of a root writes as the root, or as one of its entries; null if there is none.
const Node* first_new_object(const Revision& revision) {
    if (revision.replacement) return first_object_in(revision.replacement->node);
    for (const Revision::Addition& addition : revision.additions) {
        if (!addition.value.node.identity().empty()) return &addition.value.node;
    }
    for (const Revision::Inner& inner : revision.inner) {
        const std::optional<SpelledValue>& replacement = inner.revision.replacement;
        if (replacement && !replacement->node.identity().empty()) return &replacement->node;
    }
    return nullptr;
}

Style style_for(const Document& document, const Revision& revision) {
    Style style = Style::of(document);
    // An empty file has no style of its own, nor a syntax unless its name gives one; it takes its new value's.
    if (document.root().shape() == Shape::absent && revision.replacement && !has_comment(document.source().body())) {
        const Syntax syntax =
            syntax_of_extension(document.source().name()).value_or(revision.replacement->node.syntax());
        style = {.dialect = &dialect_of(syntax), .newline = style.newline};
    }
    style.prepare_for(first_new_object(revision));
    return style;
}

/// A stream of one document is that document, and a list of one element is not. So when the root shrinks that far and
/// is not written as what it is meant to be, this gives the value that must replace it.
std::optional<Node> in_other_form(const Node& root, bool as_stream, const Revision& revision, Arena& arena) {
    const bool is_stream = root.form() == Form::stream;
    if (revision.replacement || !root.is_list()) return std::nullopt;
    // Only a document can be an object.
    const Node* object = is_stream ? nullptr : first_new_object(revision);
    if (object && object->syntax() == root.syntax())
        return Node::container(object->dialect().id, Shape::list, Form::stream, {},
                               revised_value(root, revision, arena).children());
    const std::size_t size = root.size() - revision.removals.size() + revision.additions.size();
    if (is_stream == as_stream || size > 1 || (as_stream && size == 0)) return std::nullopt;
    const Node list = revised_value(root, revision, arena);
    return as_stream ? list.value(0)
                     : Node::container(list.dialect().id, Shape::list, Form::bracketed, {}, list.children());
}

}  // namespace

Document revise(const Document& document, bool as_stream, const Revision& revision) {
    if (revision.empty()) return document;
    const Node& root = document.root(as_stream);
    Arena arena;
    if (const std::optional<Node> value = in_other_form(root, as_stream, revision, arena)) {
        return revise(document, false, {.replacement = SpelledValue{*value}});
    }
    const auto edits_top_level = [](const Revision& inner) { return inner.replacement || inner.rearranges() || !inner.new_anchor.empty(); };
    // Documents have no brackets, so an edit at the top of one and an edit before it could both claim the same lines.
    if (root.form() == Form::stream && !document.dialect().document_marker.empty() && revision.rearranges() &&
        std::ranges::any_of(revision.inner, edits_top_level, &Revision::Inner::revision)) {
        const Document edited = revise(document, as_stream, {.inner = revision.inner});
        if (edited.root(as_stream).size() == root.size() && edited.holds_documents()) {
            return revise(edited, as_stream, {.removals = revision.removals, .additions = revision.additions});
        }
    }
    const Style style = style_for(document, revision);
    const auto attempt = [&](const Revision& written, Fidelity fidelity) {
        return EditedDocument(document, edits_for(document.source(), style, root, written, fidelity), *style.dialect);
    };
    if (!style.dialect->indentation_matters) return attempt(revision, Fidelity::whole_entries).result();

    const Node expected = revised_value(root, revision, arena);
    const Revision written = style.dialect->revision_of_text(root, revision, arena);
    const auto is_right = [&](const EditedDocument& edited) {
        const Document& result = edited.result();
        return edited.has_value(expected.form() == Form::stream ? result.stream() : result.root(), expected) ||
               same_value(result.root(), expected);
    };
    std::string obstacle;
    for (const Fidelity fidelity : {Fidelity::whole_entries, Fidelity::values, Fidelity::one_line}) {
        try {
            if (const EditedDocument edited = attempt(written, fidelity); is_right(edited)) return edited.result();
            obstacle = "it would change the meaning of the text around it";
        } catch (const Error& error) {
            obstacle = "the result would not be valid: " + error.diagnostics()[0].message;
        }
    }
    throw Error(
        Diagnostic{.message = "cannot make this change: " + obstacle, .place = {.file = document.source().name()}});
}

Document with_edits(const Document& document, std::vector<TextEdit> edits) {
    put_in_order(edits);
    return edits.empty() ? document : document.with_text(splice(document.source().text(), edits));
}

}  // namespace reflectdiff
