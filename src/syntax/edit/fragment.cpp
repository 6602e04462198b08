#include "syntax/edit/fragment.hpp"

#include "syntax/edit/printer.hpp"

namespace reflectdiff {

Document parse_fragment(std::string_view text, DialectId dialect, std::size_t indent) {
    const Dialect* reader = &dialect_of(dialect);
    // An object whose dialect is not named comes from a patch that is older than that dialect.
    if (const Dialect* former = dialect_for(dialect.syntax(), text).predecessor; former && dialect.variety() == 0)
        reader = former;
    Source source("patch", reader->file_for_fragment(text, indent));
    return reader->id.variety() == 0 ? Document::parse(std::move(source), dialect.syntax())
                                     : Document::parse_in(*reader, std::move(source), Folding::always);
}

Node fragment_value(const Document& parsed, std::string_view text) {
    return parsed.dialect().starts_with_header(text) ? parsed.stream().value(0) : parsed.root();
}

std::string print_fragment(const Node& node, DialectId dialect) {
    Style style{.dialect = &dialect_of(dialect), .multiline = false};
    style.prepare_for(first_object_in(node));
    const bool may_need_blocks = style.dialect->scalars_are_text && node.is_container();
    const auto role = may_need_blocks ? PrintContext::Role::document : PrintContext::Role::in_brackets;
    return Printer::for_style(style, true)->value({node}, {.role = role, .one_line = true});
}

}  // namespace reflectdiff
