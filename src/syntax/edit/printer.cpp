#include "syntax/edit/printer.hpp"

#include <algorithm>

#include "base/number.hpp"
#include "base/text.hpp"

namespace reflectdiff {

std::string Printer::value(const SpelledValue& spelled, const PrintContext& context) const {
    if (!cautious_ && !spelled.text.empty() && is_native(spelled.node)) {
        if (std::optional<std::string> text = verbatim(spelled, context)) return std::move(*text);
    }
    if (!spelled.node.is_container()) return scalar(spelled.node, context);
    const ScopedUnfold open(spelled.node);
    std::vector<NewEntry> entries;
    for (std::size_t i = 0; i < open->size(); ++i) {
        entries.push_back({{open->is_map() ? open->key(i) : Node()}, {open->value(i)}});
    }
    return container(spelled.node, entries, context);
}

std::optional<std::string> Printer::verbatim(const SpelledValue& spelled, const PrintContext& context) const {
    return reindent(spelled.text, spelled.indent, context.indent);
}

std::string Printer::reindent(std::string_view text, std::size_t from, std::string_view indent) {
    std::string result;
    const std::vector<std::string_view> lines = split(text, '\n');
    for (std::size_t i = 0; i < lines.size(); ++i) {
        std::string_view line = lines[i];
        if (line.ends_with('\r') && i + 1 < lines.size()) line.remove_suffix(1);
        if (i > 0) result += '\n';
        if (i > 0 && from != indent.size() && !line.empty()) {
            line.remove_prefix(std::min({from, line.find_first_not_of(" \t"), line.size()}));
            result += indent;
        }
        result += line;
    }
    return result;
}

bool Printer::has_multiline_scalar(const Node& node) {
    if (!node.is_container()) return contains(node.source(), '\n');
    const ScopedUnfold open(node);
    return std::ranges::any_of(open->children(), has_multiline_scalar);
}

std::string Printer::tag_of(const Node& node) const {
    return is_native(node) && !node.tag().empty() ? node.dialect().spell_tag(node) : "";
}

std::string Printer::key(const Node& parent, const SpelledValue& key, const Node* neighbour) const {
    const Node& node = key.node;
    const bool has_usable_text = !key.text.empty() && !contains(key.text, '\n') && !node.content().empty();
    if (is_native(node) && !node.is_container() && has_usable_text && !cautious_) return std::string(key.text);
    const bool among_numbers = neighbour && neighbour->shape() == Shape::number;
    if (!is_native(node) && node.shape() == Shape::string && among_numbers && is_integer_text(node.text()))
        return std::string(node.text());
    const bool among_strings = neighbour && neighbour->shape() == Shape::string;
    return new_key(parent, node, neighbour,
                   {.one_line = true, .string_form = among_strings ? neighbour->form() : style_.key_form});
}

std::string Printer::new_key(const Node& /*parent*/, const Node& key, const Node* /*neighbour*/,
                             const PrintContext& context) const {
    return value({key}, context);
}

std::string Printer::entry(const Node& parent, const NewEntry& entry, const Node* neighbour,
                           const PrintContext& context) const {
    if (parent.is_list()) return value(entry.value, context);
    return key(parent, entry.key, neighbour) + style_.colon + value(entry.value, context);
}

bool Printer::fits_one_line(const Node& model, std::span<const NewEntry> entries, const PrintContext& context) const {
    if (entries.empty()) return true;
    const auto all = [&](auto test) { return std::ranges::all_of(entries, test, &NewEntry::value); };
    if (!all([](const SpelledValue& spelled) { return !contains(spelled.text, '\n'); })) return false;
    if (context.one_line) return true;
    if (context.role == PrintContext::Role::document) return false;
    if (!all([](const SpelledValue& spelled) { return !spelled.node.is_container(); })) return false;
    if (model.is_map()) return style_.inline_scalar_maps;
    const bool numbers = all([](const SpelledValue& spelled) { return spelled.node.shape() == Shape::number; });
    return numbers ? style_.inline_number_lists : style_.inline_scalar_lists;
}

std::string Printer::container(const Node& model, std::span<const NewEntry> entries,
                               const PrintContext& context) const {
    // With no markers, a lone document could not be told from a file that is no stream.
    const std::size_t fewest_documents = style_.dialect->document_marker.empty() ? 2 : 1;
    const bool is_stream = model.form() == Form::stream && is_native(model) && entries.size() >= fewest_documents;
    return is_stream ? stream(entries) : list_or_map(model, entries, context);
}

std::string Printer::list_or_map(const Node& model, std::span<const NewEntry> entries,
                                 const PrintContext& context) const {
    return tag_of(model) + bracketed(model, entries, context);
}

std::string Printer::bracketed(const Node& model, std::span<const NewEntry> entries,
                               const PrintContext& context) const {
    const bool parenthesized = model.form() == Form::parenthesized && is_native(model);
    const std::string_view brackets = parenthesized ? "()" : model.is_map() ? "{}" : "[]";
    const bool is_tuple = parenthesized && model.is_list();
    const bool one_line = fits_one_line(model, entries, context);
    const bool spread = !one_line && !is_tuple;
    const PrintContext inner{.indent = spread ? context.indent + style_.indent : context.indent, .one_line = one_line};
    const bool padded =
        !entries.empty() && !parenthesized && (model.is_map() ? style_.padded_braces : style_.padded_brackets);
    const std::string pad = padded ? " " : "";

    std::string text = brackets[0] + (spread ? '\n' + inner.indent : pad);
    for (const NewEntry& item : entries) {
        if (&item != entries.data()) text += spread ? ",\n" + inner.indent : style_.comma;
        text += entry(model, item, nullptr, inner);
    }
    if (spread && style_.trailing_comma) text += ',';
    return text + (spread ? '\n' + context.indent : pad) + brackets[1];
}

std::string Printer::stream(std::span<const NewEntry> documents) const {
    const PrintContext context{.role = PrintContext::root(style_).role,
                               .one_line = style_.dialect->document_marker.empty()};
    std::string text;
    for (const NewEntry& item : documents) {
        const std::string document = value(item.value, context);
        text.append(style_.dialect->document_separator(document)).append(document);
    }
    return text.substr(1);
}

}  // namespace reflectdiff
