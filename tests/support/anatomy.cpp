#include "support/anatomy.hpp"

#include <fmt/format.h>

namespace reflectdiff::test {

std::string anatomy(const Source& source, const Node& node) {
    const Decoration* decoration = node.decoration();
    std::string text =
        fmt::format("({} {} {}+{} {}+{} @{} <{}> &{} {} {} '{}'", static_cast<int>(node.shape()),
                    static_cast<int>(node.form()), source.span_of(node.source()).begin, node.source().size(),
                    source.span_of(node.content()).begin, node.content().size(), node.column(), node.tag(),
                    decoration ? decoration->anchor : "", node.identity(), node.is_self_contained(), node.text());
    for (const Node& child : node.children()) text += anatomy(source, child);
    return text + ')';
}

}  // namespace reflectdiff::test
