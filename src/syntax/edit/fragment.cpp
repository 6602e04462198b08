#include "syntax/edit/fragment.hpp"

#include "syntax/edit/printer.hpp"

namespace reflectdiff {

Document parse_fragment(std::string_view text, Syntax syntax, std::size_t indent) {
    return Document::parse(Source("patch", dialect_for(syntax, text).file_for_fragment(text, indent)), syntax);
}

Node fragment_value(const Document& parsed, std::string_view text) {
    return parsed.dialect().starts_with_header(text) ? parsed.stream().value(0) : parsed.root();
}

std::string print_fragment(const Node& node, Syntax syntax) {
    Style style{.dialect = &dialect_of(syntax), .multiline = false};
    style.prepare_for(first_object_in(node));
    return Printer::for_style(style, true)->value({node}, {.one_line = true});
}

}  // namespace reflectdiff
