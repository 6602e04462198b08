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

Document Document::parse_keeping_aliases(Source source, Syntax syntax) {
    return read(std::move(source), [&](State& state) {
        state.keeps_aliases = true;
        const std::string_view body = state.source.body();
        return dialect_for(syntax, body).read_keeping_aliases(body, state.arena);
    });
}

Document Document::read(Source source, const std::function<Node(State&)>& read_root) {
    auto state = std::make_shared<State>(State{.source = std::move(source)});
    const std::string_view body = state->source.body();
    try {
        state->root = read_root(*state);
    } catch (const SyntaxFault& fault) {
        throw state->source.error(state->source.span_of({fault.where, fault.where}), fault.message, fault.hint);
    }
    state->stream = Node::container(state->root.dialect().id, Shape::list, Form::stream, body,
                                    {&state->root, state->root.shape() == Shape::absent ? 0U : 1U});
    return Document(std::move(state));
}

Document Document::with_text(std::string text) const {
    if (keeps_aliases()) return parse_keeping_aliases(source().with_text(std::move(text)), syntax());
    const bool syntax_is_known = root().shape() != Shape::absent;
    return parse(source().with_text(std::move(text)), syntax_is_known ? std::optional(syntax()) : std::nullopt);
}

bool compare_as_streams(const Document& a, const Document& b, const Document* ancestor) {
    const auto is_stream = [](const Document* file) { return file && file->root().form() == Form::stream; };
    return (is_stream(&a) || is_stream(&b) || is_stream(ancestor)) && a.holds_documents() && b.holds_documents();
}

}  // namespace reflectdiff
