#include "syntax/edit/print_context.hpp"

#include <algorithm>

#include "base/text.hpp"

namespace reflectdiff {

PrintContext PrintContext::root(const Style& style) {
    return {.role = style.dialect->document_marker.empty() ? Role::in_brackets : Role::document,
            .one_line = !style.multiline};
}

PrintContext PrintContext::in(const Layout& layout, std::size_t index, const Style& style) {
    const Node& container = layout.container();
    if (layout.is_stream())
        return {.role = root(style).role, .one_line = style.dialect->document_marker.empty() || !style.multiline};
    PrintContext context;
    if (layout.size() == 0) {
        context.indent = std::string(indent_at(layout.text(), layout.span_of(container.source()).begin)) + style.indent;
        context.one_line = !style.multiline;
        return context;
    }
    index = std::min(index, layout.size() - 1);
    const Node& neighbour = layout.value(index);
    if (neighbour.shape() == Shape::string && container.is_list()) context.string_form = neighbour.form();
    if (layout.is_block()) {
        context.role = container.is_map() ? Role::after_key : Role::after_dash;
        context.indent.assign(container.column(), ' ');
        context.column = container.column() + (container.is_map() ? layout.key(index).source().size() : 0) + 1;
    } else if (style.multiline) {
        context.indent = indent_at(layout.text(), layout.entry(index).begin);
    }
    const auto on_one_line = [](const Node& node) {
        return !contains(node.source(), '\n') && !is_block_collection(node);
    };
    const bool inline_sibling =
        container.is_list() && neighbour.is_container() && neighbour.source().size() > 2 && on_one_line(neighbour);
    // A one-element tuple, as in `Some((...))`, hugs its value however that is spread.
    const bool hugs = container.form() == Form::parenthesized && container.is_list();
    const bool short_line = container.source().size() < fold_below && on_one_line(container) && !hugs;
    context.one_line = !style.multiline || inline_sibling || short_line;
    return context;
}

}  // namespace reflectdiff
