#include "syntax/document.hpp"

#include "syntax/detect.hpp"

namespace reflectdiff {

Document Document::parse(Source source, std::optional<Syntax> syntax, Folding folding) {
    return read(std::move(source), [&](State& state) {
        constexpr std::size_t smallest_folded_file = std::size_t{64} << 10;
        const std::string_view body = state.source.body();
        const bool fold =
            folding == Folding::always || (folding == Folding::automatic && body.size() >= smallest_folded_file);
        return syntax ? read_as(*syntax, body, state.arena, fold)
                      : read_any_syntax(body, state.source.name(), state.arena, fold);
    });
}

Document Document::parse_in(const Dialect& dialect, Source source) {
    return read(std::move(source), [&](State& state) { return dialect.read(state.source.body(), state.arena, false); });
}

Document Document::parse_keeping_aliases(Source source, Syntax syntax) {
    return read(std::move(source), [&](State& state) {
        state.keeps_aliases = true;
        const std::string_view body = state.source.body();
        const Dialect& dialect = dialect_for(syntax, body);
        return dialect.has_anchors ? dialect.read_keeping_aliases(body, state.arena)
                                   : read_as(syntax, body, state.arena, false);
    });
}

Document Document::read(Source source, const std::function<Node(State&)>& read_root) {
    auto state = std::make_shared<State>(State{.source = std::move(source)});
    const std::string_view body = state->source.body();
    try {
        state->root = read_root(*state);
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
    Source edited = source().with_text(std::move(text));
    if (keeps_aliases()) return parse_keeping_aliases(std::move(edited), syntax());
    return is_superseded(dialect) ? parse_in(dialect, std::move(edited))
                                  : parse(std::move(edited), dialect.id.syntax());
}

bool compare_as_streams(const Document& a, const Document& b, const Document* ancestor) {
    const auto is_stream = [](const Document* file) { return file && file->root().form() == Form::stream; };
    return (is_stream(&a) || is_stream(&b) || is_stream(ancestor)) && a.holds_documents() && b.holds_documents();
}

}  // namespace reflectdiff
