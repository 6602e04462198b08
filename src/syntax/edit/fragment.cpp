#include "syntax/edit/fragment.hpp"

#include "base/text.hpp"
#include "syntax/edit/printer.hpp"
#include "syntax/yaml/events.hpp"

namespace reflectdiff {

Document parse_fragment(std::string_view text, Syntax syntax, std::size_t indent) {
    if (syntax != Syntax::yaml) return Document::parse(Source("patch", std::string(text)), syntax);
    // An empty YAML value and an object's header both need the `---` that was cut off.
    const std::string lead = text.empty() || text.starts_with(yaml::object_tag)
                                 ? "--- "
                                 : std::string(contains(text, '\n') ? indent : 0, ' ');
    return Document::parse(Source("patch", lead + std::string(text)), syntax);
}

Node fragment_value(const Document& parsed, std::string_view text) {
    return parsed.syntax() == Syntax::yaml && text.starts_with(yaml::object_tag) ? parsed.stream().value(0)
                                                                                 : parsed.root();
}

std::string print_fragment(const Node& node, Syntax syntax) {
    const Style style{.syntax = syntax, .multiline = false};
    return Printer(style, true).value({node}, {.one_line = true});
}

}  // namespace reflectdiff
