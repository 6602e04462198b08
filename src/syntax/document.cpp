#include "syntax/document.hpp"

#include "base/parallel.hpp"
#include "syntax/detect.hpp"

namespace reflectdiff {
namespace {

constexpr std::size_t smallest_folded_file = std::size_t{64} << 10;

}  // namespace

Document Document::parse(Source source, std::optional<Syntax> syntax, Folding folding) {
    return parse(std::move(source), syntax, folding, {});
}

Document Document::parse_against(const Document& earlier, Source source, std::optional<Syntax> syntax) {
    CheckedSpans inherited = earlier.checked_in(source);
    return parse(std::move(source), syntax, earlier.state_->folding, std::move(inherited));
}

std::vector<Document> Document::parse_versions(std::span<const Source> sources, std::optional<Syntax> syntax) {
    std::vector<Document> documents;
    if (sources[0].text().size() < smallest_folded_file) {
        for (const Source& source : sources) documents.push_back(parse(source, syntax));
        return documents;
    }
    std::vector<std::vector<SharedStretch>> shared(sources.size());
    run_in_parallel(sources.size(), [&](std::size_t k) {
        if (k == 0) documents.resize(sources.size(), parse(sources[0], syntax));
        if (k > 0) shared[k] = find_shared_stretches(sources[0].text(), sources[k].text());
    });
    const CheckedSpans& checked = documents[0].state_->checked;
    run_in_parallel(sources.size() - 1, [&](std::size_t k) {
        documents[k + 1] = parse(sources[k + 1], syntax, Folding::automatic, checked.carried_along(shared[k + 1]));
    });
    return documents;
}

Document Document::parse(Source source, std::optional<Syntax> syntax, Folding folding, CheckedSpans inherited) {
    return read(std::move(source), folding, std::move(inherited), [&](State& state, Folds* folds) {
        const std::string_view body = state.source.body();
        return syntax ? read_as(*syntax, body, state.arena, folds)
                      : read_any_syntax(body, state.source.name(), state.arena, folds);
    });
}

Document Document::parse_in(const Dialect& dialect, Source source, Folding folding) {
    return read(std::move(source), folding, {},
                [&](State& state, Folds* folds) { return dialect.read(state.source.body(), state.arena, folds); });
}

Document Document::of_nodes(Source source, const std::function<Node(Arena&)>& build) {
    return read(std::move(source), Folding::never, {},
                [&](State& state, Folds* /*folds*/) { return build(state.arena); });
}

Document Document::parse_keeping_aliases(Source source, Syntax syntax) {
    return read(std::move(source), Folding::never, {}, [&](State& state, Folds* /*folds*/) {
        state.keeps_aliases = true;
        const std::string_view body = state.source.body();
        const Dialect& dialect = dialect_for(syntax, body);
        return dialect.has_anchors ? dialect.read_keeping_aliases(body, state.arena)
                                   : read_as(syntax, body, state.arena, nullptr);
    });
}

Document Document::read(Source source, Folding folding, CheckedSpans inherited,
                        const std::function<Node(State&, Folds*)>& read_root) {
    auto state = std::make_shared<State>(State{.source = std::move(source), .folding = folding});
    const std::string_view body = state->source.body();
    const bool is_folded =
        folding == Folding::always || (folding == Folding::automatic && body.size() >= smallest_folded_file);
    try {
        Folds folds(state->source.text(), std::move(inherited));
        state->root = read_root(*state, is_folded ? &folds : nullptr);
        state->checked = folds.take_folded();
    } catch (const SyntaxFault& fault) {
        if (!fault.where)
            throw Error(
                Diagnostic{.message = fault.message, .place = {.file = state->source.name()}, .hint = fault.hint});
        throw state->source.error(state->source.span_of({fault.where, fault.where}), fault.message, fault.hint);
    }
    state->stream = Node::container(state->root.dialect().id, Shape::list, Form::stream, body,
                                    {&state->root, state->root.shape() == Shape::absent ? 0U : 1U});
    return Document(std::move(state));
}

Document Document::with_text(std::string text) const {
    const bool syntax_is_known = root().shape() != Shape::absent || keeps_aliases();
    return syntax_is_known ? with_text(std::move(text), dialect()) : parse(source().with_text(std::move(text)));
}

Document Document::with_text(std::string text, const Dialect& dialect) const {
    const Source edited = source().with_text(std::move(text));
    return reread(edited, dialect, checked_in(edited));
}

Document Document::with_text(std::string text, const Dialect& dialect, std::span<const SharedStretch> shared) const {
    return reread(source().with_text(std::move(text)), dialect, state_->checked.carried_along(shared));
}

CheckedSpans Document::checked_in(const Source& later) const {
    if (state_->checked.spans.empty()) return {};
    return state_->checked.carried_along(find_shared_stretches(source().text(), later.text()));
}

Document Document::reread(Source source, const Dialect& dialect, CheckedSpans inherited) const {
    if (keeps_aliases()) return parse_keeping_aliases(std::move(source), syntax());
    if (is_superseded(dialect)) return parse_in(dialect, std::move(source));
    return parse(std::move(source), dialect.id.syntax(), state_->folding, std::move(inherited));
}

bool compare_as_streams(const Document& a, const Document& b, const Document* ancestor) {
    const auto is_stream = [](const Document* file) { return file && file->root().form() == Form::stream; };
    return (is_stream(&a) || is_stream(&b) || is_stream(ancestor)) && a.holds_documents() && b.holds_documents();
}

}  // namespace reflectdiff
