#include "syntax/edit/printer.hpp"

#include <algorithm>

#include "base/number.hpp"
#include "base/text.hpp"
#include "syntax/keys.hpp"
#include "syntax/ron/scalars.hpp"
#include "syntax/trivia.hpp"
#include "syntax/yaml/events.hpp"
#include "syntax/yaml/scalars.hpp"

namespace reflectdiff {
namespace {

using Role = Spot::Role;

bool follows_indicator(const Spot& spot) {
    return spot.role == Role::after_key || spot.role == Role::after_dash;
}

/// `text` with LF line ends, and with `indent` in place of the first `from` blanks of each later line.
std::string reindent(std::string_view text, std::size_t from, std::string_view indent) {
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

bool has_multiline_scalar(const Node& node) {
    if (!node.is_container()) return contains(node.source(), '\n');
    const Glance open(node);
    return std::ranges::any_of(open->children(), has_multiline_scalar);
}

std::string_view special_number(std::string_view number, Syntax syntax) {
    if (syntax == Syntax::json) return number;
    if (number == "NaN") return syntax == Syntax::yaml ? ".nan" : "NaN";
    if (number == "Infinity") return syntax == Syntax::yaml ? ".inf" : "inf";
    return syntax == Syntax::yaml ? "-.inf" : "-inf";
}

bool is_ron_parenthesized(const Node& node, const Style& style) {
    return node.form() == Form::parenthesized && style.syntax == Syntax::ron;
}

}  // namespace

bool must_stay_plain(const Node& node) {
    return node.syntax() == Syntax::yaml && node.shape() == Shape::string && node.form() == Form::plain &&
           yaml::misleads_older_readers(node.text());
}

Spot Spot::root(const Style& style) {
    return {.role = style.syntax == Syntax::yaml ? Role::document : Role::in_brackets, .one_line = !style.multiline};
}

Spot Spot::in(const Layout& layout, std::size_t index, const Style& style) {
    const Node& container = layout.container();
    if (layout.is_stream())
        return {.role = root(style).role, .one_line = style.syntax == Syntax::json || !style.multiline};
    Spot spot;
    if (layout.size() == 0) {
        spot.indent = std::string(indent_at(layout.text(), layout.span_of(container.source()).begin)) + style.indent;
        spot.one_line = !style.multiline;
        return spot;
    }
    index = std::min(index, layout.size() - 1);
    const Node& neighbour = layout.value(index);
    if (neighbour.shape() == Shape::string && container.is_list()) spot.string_form = neighbour.form();
    if (layout.is_block()) {
        spot.role = container.is_map() ? Role::after_key : Role::after_dash;
        spot.indent.assign(container.column(), ' ');
    } else if (style.multiline) {
        spot.indent = indent_at(layout.text(), layout.entry(index).begin);
    }
    const auto on_one_line = [](const Node& node) {
        return !contains(node.source(), '\n') && !is_block_collection(node);
    };
    const bool inline_sibling =
        container.is_list() && neighbour.is_container() && neighbour.source().size() > 2 && on_one_line(neighbour);
    // A one-element tuple, as in `Some((...))`, hugs its value however that is spread.
    const bool hugs = container.form() == Form::parenthesized && container.is_list();
    const bool short_line = container.source().size() < fold_below && on_one_line(container) && !hugs;
    spot.one_line = !style.multiline || inline_sibling || short_line;
    return spot;
}

std::string_view document_separator(std::string_view document) {
    if (document.empty()) return "\n---";
    // A tag or anchor may be the first key's, and a block mapping cannot start beside the marker.
    const std::string_view line = document.substr(0, line_end(document, 0));
    const bool may_hold_key = line.ends_with(':') || contains(line, ": ") || contains(line, ":\t");
    const bool fits_beside = document.starts_with(yaml::object_tag) || (contains("!&|>", document[0]) && !may_hold_key);
    return fits_beside ? "\n--- " : "\n---\n";
}

std::string Printer::value(const Piece& piece, const Spot& spot) const {
    if (std::optional<std::string> text = verbatim(piece, spot)) return std::move(*text);
    if (!piece.node.is_container()) {
        const std::string text = scalar(piece.node, spot);
        return follows_indicator(spot) && !text.empty() ? ' ' + text : text;
    }
    const Glance open(piece.node);
    std::vector<NewEntry> entries;
    for (std::size_t i = 0; i < open->size(); ++i) {
        entries.push_back({{open->is_map() ? open->key(i) : Node()}, {open->value(i)}});
    }
    return container(piece.node, entries, spot);
}

std::optional<std::string> Printer::verbatim(const Piece& piece, const Spot& spot) const {
    const Node& node = piece.node;
    if (cautious_ || piece.text.empty() || node.syntax() != style_.syntax) return std::nullopt;
    if (style_.syntax == Syntax::ron && contains(piece.text, '\n') && has_multiline_scalar(node)) {
        // The line ends and indentation inside a RON string are part of its value.
        if (piece.indent != spot.indent.size() || style_.newline != "\n" || contains(piece.text, '\r'))
            return std::nullopt;
    }
    if (style_.syntax == Syntax::yaml) {
        const bool needs_block =
            node.form() == Form::block || node.form() == Form::block_scalar || node.content().empty() ||
            (node.form() == Form::plain && piece.text.find_first_of(",[]{}?") != std::string::npos);
        if (spot.role == Role::in_brackets ? needs_block : node.form() == Form::bare_pair) return std::nullopt;
    }
    // Text that starts with the line break after its key says itself how far it is indented.
    if (piece.text.starts_with('\n'))
        return spot.role == Role::after_key ? std::optional(reindent(piece.text, piece.indent, spot.indent))
                                            : std::nullopt;
    if (node.form() == Form::block && node.content().data() == node.source().data()) {
        const std::string indent = block_indent(node, spot);
        const std::string lead = spot.role == Role::after_key    ? '\n' + indent
                                 : spot.role == Role::after_dash ? " "
                                                                 : "";
        return lead + reindent(piece.text, piece.indent, indent);
    }
    return (follows_indicator(spot) ? " " : "") + reindent(piece.text, piece.indent, spot.indent);
}

std::string Printer::properties(const Node& node) const {
    if (node.syntax() != style_.syntax || node.tag().empty()) return {};
    if (style_.syntax == Syntax::ron) return ron::spell_identifier(node.tag()).value_or("");
    if (node.identity().empty()) return yaml::spell_tag(node.tag());
    std::string tag(node.tag());
    return tag.insert(std::min(tag.find(yaml::stripped_mark), tag.size()), " &" + std::string(node.identity()));
}

std::string Printer::scalar(const Node& node, const Spot& spot) const {
    const bool native = node.syntax() == style_.syntax;
    if (native && style_.syntax != Syntax::yaml && node.source().find_first_of("\r\n") == std::string_view::npos) {
        return std::string(node.source());
    }
    std::string text(node.text());
    if (node.shape() == Shape::number && !is_finite_number(text)) {
        text = special_number(node.text(), style_.syntax);
    } else if (node.shape() == Shape::null && style_.syntax == Syntax::ron) {
        text = "None";
    } else if (node.shape() == Shape::null && native && node.content().empty() && follows_indicator(spot) &&
               !cautious_) {
        return properties(node);
    } else if (node.shape() == Shape::string && style_.syntax == Syntax::yaml) {
        const bool in_flow = spot.role == Role::in_brackets;
        if (!must_stay_plain(node) || !yaml::can_be_plain(text, in_flow))
            text = yaml::spell_string(text, spot.string_form.value_or(style_.string_form), in_flow);
    } else if (node.shape() == Shape::string && style_.syntax == Syntax::ron) {
        if (native && node.form() == Form::bytes) return ron::quote_bytes(text);
        text = ron::quote(text, native && node.form() == Form::single_quoted ? '\'' : '"');
    } else if (node.shape() == Shape::string) {
        text = json_string(text);
    }
    const std::string marks = properties(node);
    return marks.empty() ? text : marks + ' ' + text;
}

std::string Printer::key(const Node& parent, const Piece& key, const Node* neighbour) const {
    const Node& node = key.node;
    Spot spot{.one_line = true, .string_form = style_.key_form};
    if (neighbour && neighbour->shape() == Shape::string) spot.string_form = neighbour->form();
    if (style_.syntax == Syntax::json) {
        return node.syntax() == Syntax::json && node.source().starts_with('"') ? std::string(node.source())
                                                                               : json_string(key_name(node));
    }
    if (node.syntax() == style_.syntax && !node.is_container() && !contains(key.text, '\n') && !key.text.empty() &&
        !node.content().empty() && !cautious_) {
        return std::string(key.text);
    }
    if (node.syntax() != style_.syntax && node.shape() == Shape::string) {
        const bool among_numbers = neighbour && neighbour->shape() == Shape::number;
        if (among_numbers && is_integer_text(node.text())) return std::string(node.text());
        const bool among_names = neighbour && neighbour->shape() == Shape::string && neighbour->form() == Form::plain;
        if (style_.syntax == Syntax::ron && (parent.form() == Form::parenthesized || among_names)) {
            if (auto identifier = ron::spell_identifier(node.text())) return std::move(*identifier);
        }
    }
    const bool is_plain_name = node.shape() == Shape::string && node.tag().empty() && spot.string_form == Form::plain;
    if (style_.syntax == Syntax::yaml && is_plain_name && yaml::is_one_letter_name(node.text()))
        return std::string(node.text());
    if (style_.syntax == Syntax::yaml && parent.form() == Form::block && !node.is_container())
        spot.role = Role::document;
    return value({node}, spot);
}

std::string Printer::entry(const Node& parent, const NewEntry& entry, const Node* neighbour, const Spot& spot) const {
    if (parent.is_list()) return (spot.role == Role::after_dash ? "-" : "") + value(entry.value, spot);
    constexpr std::size_t longest_implicit_key = 1000;
    Node host = parent;
    if (style_.syntax == Syntax::yaml) {
        host = Node::container(Syntax::yaml, Shape::map, spot.role == Role::after_key ? Form::block : Form::bracketed,
                               {}, {});
    }
    std::string text = key(host, entry.key, neighbour);
    const bool is_explicit =
        style_.syntax == Syntax::yaml && (entry.key.node.is_container() || text.size() > longest_implicit_key);
    if (is_explicit) text = "? " + text + (spot.role == Role::after_key ? '\n' + spot.indent : " ");
    return text + (spot.role == Role::after_key ? ":" : style_.colon) + value(entry.value, spot);
}

bool Printer::fits_one_line(const Node& model, std::span<const NewEntry> entries, const Spot& spot) const {
    if (entries.empty()) return true;
    if (spot.role == Role::document && !model.identity().empty()) return false;
    if (style_.syntax == Syntax::yaml && (cautious_ || spot.role == Role::in_brackets)) return true;
    const auto all = [&](auto test) { return std::ranges::all_of(entries, test, &NewEntry::value); };
    if (!all([](const Piece& piece) { return !contains(piece.text, '\n'); })) return false;
    if (spot.one_line) return true;
    if (spot.role == Role::document || !all([](const Piece& piece) { return !piece.node.is_container(); }))
        return false;
    if (model.is_map()) return style_.inline_scalar_maps;
    const bool numbers = all([](const Piece& piece) { return piece.node.shape() == Shape::number; });
    return numbers ? style_.inline_number_lists : style_.inline_scalar_lists;
}

std::string Printer::container(const Node& model, std::span<const NewEntry> entries, const Spot& spot) const {
    const bool is_stream = model.form() == Form::stream && model.syntax() == style_.syntax;
    if (is_stream && entries.size() + (style_.syntax == Syntax::yaml ? 1 : 0) > 1) return stream(entries);
    if (style_.syntax == Syntax::yaml && !fits_one_line(model, entries, spot)) return block(model, entries, spot);
    std::string text = follows_indicator(spot) ? " " : "";
    const std::string marks = properties(model);
    text += marks + (style_.syntax == Syntax::yaml && !marks.empty() ? " " : "");
    return text + bracketed(model, entries, spot);
}

std::string Printer::bracketed(const Node& model, std::span<const NewEntry> entries, const Spot& spot) const {
    const bool parenthesized = is_ron_parenthesized(model, style_);
    const std::string_view brackets = parenthesized ? "()" : model.is_map() ? "{}" : "[]";
    const bool is_tuple = parenthesized && model.is_list();
    const bool one_line = fits_one_line(model, entries, spot);
    const bool spread = !one_line && !is_tuple;
    const Spot inner{.indent = spread ? spot.indent + style_.indent : spot.indent, .one_line = one_line};
    const bool padded =
        !entries.empty() && !parenthesized && (model.is_map() ? style_.padded_braces : style_.padded_brackets);
    const std::string pad = padded ? " " : "";

    std::string text = brackets[0] + (spread ? '\n' + inner.indent : pad);
    for (const NewEntry& item : entries) {
        if (&item != entries.data()) text += spread ? ",\n" + inner.indent : style_.comma;
        text += entry(model, item, nullptr, inner);
    }
    if (spread && style_.trailing_comma) text += ',';
    return text + (spread ? '\n' + spot.indent : pad) + brackets[1];
}

std::string Printer::block_indent(const Node& model, const Spot& spot) const {
    if (spot.role == Role::document) return {};
    const std::size_t step = spot.role == Role::after_dash ? 2
                             : model.is_list()             ? style_.list_indent
                                                           : std::max<std::size_t>(style_.indent.size(), 1);
    return std::string(spot.indent.size() + step, ' ');
}

std::string Printer::block(const Node& model, std::span<const NewEntry> entries, const Spot& spot) const {
    const Spot inner{.role = model.is_map() ? Role::after_key : Role::after_dash, .indent = block_indent(model, spot)};
    const std::string marks = properties(model);
    std::string text = !marks.empty() && follows_indicator(spot) ? ' ' + marks : marks;
    for (const NewEntry& item : entries) {
        const bool shares_line = &item == entries.data() && marks.empty() && spot.role != Role::after_key;
        text += !shares_line ? '\n' + inner.indent : spot.role == Role::after_dash ? " " : "";
        text += entry(model, item, nullptr, inner);
    }
    return text;
}

std::string Printer::stream(std::span<const NewEntry> entries) const {
    std::string text;
    for (const NewEntry& item : entries) {
        const bool is_yaml = style_.syntax == Syntax::yaml;
        const std::string document = value(item.value, {.role = Spot::root(style_).role, .one_line = !is_yaml});
        text.append(is_yaml ? document_separator(document) : "\n").append(document);
    }
    return text.substr(1);
}

}  // namespace reflectdiff
