#include "syntax/yaml/printer.hpp"

#include <algorithm>

#include "base/number.hpp"
#include "base/text.hpp"
#include "syntax/yaml/scalars.hpp"

namespace reflectdiff::yaml {
namespace {

using Role = PrintContext::Role;

}  // namespace

std::optional<std::string> YamlPrinter::verbatim(const SpelledValue& spelled, const PrintContext& context) const {
    const Node& node = spelled.node;
    const bool needs_block = node.form() == Form::block || node.form() == Form::block_scalar ||
                             node.content().empty() ||
                             (node.form() == Form::plain && spelled.text.find_first_of(",[]{}?") != std::string::npos);
    if (context.role == Role::in_brackets ? needs_block : node.form() == Form::bare_pair) return std::nullopt;
    // Text that starts with the line break after its key says itself how far it is indented.
    if (spelled.text.starts_with('\n'))
        return context.role == Role::after_key ? Printer::verbatim(spelled, context) : std::nullopt;
    if (node.form() == Form::block && node.content().data() == node.source().data()) {
        const std::string indent = block_indent(node, context);
        const std::string lead = context.role == Role::after_key    ? '\n' + indent
                                 : context.role == Role::after_dash ? " "
                                                                    : "";
        return lead + reindent(spelled.text, spelled.indent, indent);
    }
    return (context.follows_indicator() ? " " : "") + reindent(spelled.text, spelled.indent, context.indent);
}

std::string YamlPrinter::scalar(const Node& node, const PrintContext& context) const {
    const std::string tag = tag_of(node);
    const bool stays_empty = node.shape() == Shape::null && is_native(node) && node.content().empty() &&
                             context.follows_indicator() && !is_cautious();
    if (stays_empty) return tag.empty() ? "" : ' ' + tag;

    std::string text(node.text());
    if (node.shape() == Shape::number && !is_finite_number(text)) {
        text = text == "NaN" ? ".nan" : text == "Infinity" ? ".inf" : "-.inf";
    } else if (node.shape() == Shape::string) {
        const bool in_flow = context.role == Role::in_brackets;
        if (!node.dialect().must_stay_plain(node) || !can_be_plain(text, in_flow))
            text = spell_string(text, context.string_form.value_or(style().string_form), in_flow);
    }
    if (!tag.empty()) text = tag + ' ' + text;
    return context.follows_indicator() && !text.empty() ? ' ' + text : text;
}

std::string YamlPrinter::new_key(const Node& parent, const Node& key, const Node* neighbour,
                                 const PrintContext& context) const {
    const bool is_plain_name = key.shape() == Shape::string && key.tag().empty() && context.string_form == Form::plain;
    if (is_plain_name && is_one_letter_name(key.text())) return std::string(key.text());
    // Outside brackets, a key may hold commas and brackets with no quotes.
    PrintContext own = context;
    if (parent.form() == Form::block && !key.is_container()) own.role = Role::document;
    return Printer::new_key(parent, key, neighbour, own);
}

std::string YamlPrinter::entry(const Node& parent, const NewEntry& entry, const Node* neighbour,
                               const PrintContext& context) const {
    const auto with_value = [&](const std::string& lead) {
        PrintContext own = context;
        own.column = context.indent.size() + lead.size();
        const std::string text = value(entry.value, own);
        return lead + (text.empty() && context.follows_indicator() && style().space_after_empty ? " " : text);
    };
    if (parent.is_list()) return with_value(context.role == Role::after_dash ? "-" : "");
    const bool in_block = context.role == Role::after_key;
    // The parent may be printed in another form than it had.
    const Node printed_parent =
        Node::container(Syntax::yaml, Shape::map, in_block ? Form::block : Form::bracketed, {}, {});
    std::string text = key(printed_parent, entry.key, neighbour);
    constexpr std::size_t longest_implicit_key = 1000;
    if (entry.key.node.is_container() || text.size() > longest_implicit_key)
        text = "? " + text + (in_block ? '\n' + context.indent : " ");
    return with_value(text + (in_block ? ":" : style().colon));
}

bool YamlPrinter::fits_one_line(const Node& model, std::span<const NewEntry> entries,
                                const PrintContext& context) const {
    if (entries.empty()) return true;
    if (context.role == Role::document && !model.identity().empty()) return false;
    return is_cautious() || context.role == Role::in_brackets || Printer::fits_one_line(model, entries, context);
}

std::string YamlPrinter::list_or_map(const Node& model, std::span<const NewEntry> entries,
                                     const PrintContext& context) const {
    if (!fits_one_line(model, entries, context)) return block(model, entries, context);
    const std::string tag = tag_of(model);
    return (context.follows_indicator() ? " " : "") + tag + (tag.empty() ? "" : " ") +
           bracketed(model, entries, context);
}

std::string YamlPrinter::block_indent(const Node& model, const PrintContext& context) const {
    if (context.role == Role::document) return {};
    const std::size_t step = context.role == Role::after_dash ? 2
                             : model.is_list()                ? style().list_indent
                                                              : std::max<std::size_t>(style().indent.size(), 1);
    return std::string(context.indent.size() + step, ' ');
}

std::string YamlPrinter::block(const Node& model, std::span<const NewEntry> entries,
                               const PrintContext& context) const {
    const PrintContext inner{.role = model.is_map() ? Role::after_key : Role::after_dash,
                             .indent = block_indent(model, context)};
    const std::string tag = tag_of(model);
    std::string text = !tag.empty() && context.follows_indicator() ? ' ' + tag : tag;
    for (const NewEntry& item : entries) {
        const bool shares_line = &item == entries.data() && tag.empty() && context.role != Role::after_key;
        text += !shares_line ? '\n' + inner.indent : context.role == Role::after_dash ? " " : "";
        text += entry(model, item, nullptr, inner);
    }
    return text;
}

}  // namespace reflectdiff::yaml
