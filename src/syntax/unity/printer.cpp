#include "syntax/unity/printer.hpp"

#include <algorithm>
#include <array>

#include "base/text.hpp"
#include "syntax/unity/scalars.hpp"

namespace reflectdiff::unity {
namespace {

constexpr std::size_t continuation_indent = 2;

/// Whether a map has the keys of one of the types that Unity writes in braces.
bool has_keys_of_inline_type(std::span<const NewEntry> entries) {
    constexpr std::array<std::string_view, 7> inline_types{"fileID", "fileID guid type", "instanceID", "x y",
                                                           "x y z",  "x y z w",          "r g b a"};
    std::string keys;
    for (const NewEntry& entry : entries) {
        if (entry.value.node.is_container()) return false;
        keys.append(keys.empty() ? "" : " ").append(entry.key.node.text());
    }
    return std::ranges::count(inline_types, keys) > 0;
}

/// Unity's null is no text at all, which a list in brackets has no place for.
bool needs_block(const Node& parent, const Node& value) {
    if (!value.is_container()) return parent.is_list() && value.shape() == Shape::null;
    const ScopedUnfold open(value);
    return std::ranges::any_of(open->children(), [&](const Node& child) { return needs_block(value, child); });
}

}  // namespace

/// The text of other YAML may have comments, or spellings such as `~`, that Unity would take for text.
std::optional<std::string> UnityPrinter::verbatim(const SpelledValue& spelled, const PrintContext& context) const {
    const Node& node = spelled.node;
    const bool may_have_hash_sign = context.role == PrintContext::Role::in_brackets && contains(spelled.text, '#');
    if (!node.dialect().scalars_are_text || may_have_hash_sign) return std::nullopt;
    return YamlPrinter::verbatim(spelled, context);
}

std::string UnityPrinter::scalar(const Node& node, const PrintContext& context) const {
    const bool in_block = context.follows_indicator();
    const bool in_brackets = context.role == PrintContext::Role::in_brackets;
    const std::string tag = tag_of(node);
    const std::string_view text = node.shape() == Shape::null ? "" : node.text();
    std::string spelled(text);
    if (node.shape() == Shape::string) {
        // Quotes that Unity's own file has round a number, or round nothing, are kept.
        const bool keeps_quotes = node.dialect().scalars_are_text && resolve_plain(text).shape != Shape::string;
        if (keeps_quotes) {
            spelled = '\'' + spelled + '\'';
        } else if (!text.empty() || !in_block) {
            // A document may have to stand on its marker's line. There, as in brackets, a bare `#` starts a comment.
            spelled = spell_string(text, {.in_brackets = in_brackets || (!in_block && is_cautious()),
                                          .may_wrap = in_block && !is_cautious(),
                                          .column = in_block ? context.column + 1 : 0,
                                          .indent = context.indent.size() + continuation_indent});
        }
    }
    // In brackets a space must end the tag even if no value follows, or the comma or bracket would be a part of it.
    if (!tag.empty()) spelled = spelled.empty() && !in_brackets ? tag : tag + ' ' + spelled;
    return in_block && !spelled.empty() ? ' ' + spelled : spelled;
}

std::string UnityPrinter::new_key(const Node& parent, const Node& key, const Node* neighbour,
                                  const PrintContext& context) const {
    const bool is_empty = key.shape() == Shape::string && key.text().empty() && key.form() != Form::single_quoted;
    if (is_empty && parent.form() == Form::block && !is_cautious()) return {};
    return YamlPrinter::new_key(parent, key, neighbour, context);
}

bool UnityPrinter::fits_one_line(const Node& model, std::span<const NewEntry> entries,
                                 const PrintContext& context) const {
    const auto has_no_place = [&](const NewEntry& entry) { return needs_block(model, entry.value.node); };
    if (is_cautious() && context.role != PrintContext::Role::in_brackets && std::ranges::any_of(entries, has_no_place))
        return false;
    if (entries.empty() || is_cautious() || context.role == PrintContext::Role::in_brackets)
        return YamlPrinter::fits_one_line(model, entries, context);
    if (!model.is_map() || !context.follows_indicator()) return false;
    // An empty map is in braces whatever its type, so it shows nothing.
    const bool shows_form = model.dialect().scalars_are_text && model.size() > 0;
    return shows_form ? model.form() == Form::bracketed : has_keys_of_inline_type(entries);
}

std::string UnityPrinter::list_or_map(const Node& model, std::span<const NewEntry> entries,
                                      const PrintContext& context) const {
    const bool may_wrap = style().wraps_braces && !is_cautious() && context.follows_indicator() && model.is_map() &&
                          model.tag().empty() && fits_one_line(model, entries, context);
    return may_wrap ? wrapped_braces(model, entries, context) : YamlPrinter::list_or_map(model, entries, context);
}

std::string UnityPrinter::wrapped_braces(const Node& model, std::span<const NewEntry> entries,
                                         const PrintContext& context) const {
    const std::string indent = context.indent + std::string(continuation_indent, ' ');
    std::string text = " {";
    std::size_t column = context.column + text.size();
    for (const NewEntry& item : entries) {
        if (&item != entries.data()) {
            const bool wraps = column + 1 > line_width;
            text += wraps ? ",\n" + indent : ", ";
            column = wraps ? indent.size() : column + 2;
        }
        const std::string printed = entry(model, item, nullptr, {.indent = indent, .one_line = true});
        text += printed;
        column += printed.size();
    }
    return text + '}';
}

}  // namespace reflectdiff::unity
