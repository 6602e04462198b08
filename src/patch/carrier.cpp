#include "patch/carrier.hpp"

#include "base/number.hpp"
#include "base/text.hpp"
#include "syntax/edit/fragment.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff {
namespace {

/// Calls `use` with the Layout and written index of an entry, unless it is inside an alias or inherited.
template <typename Use>
auto with_layout(std::string_view text, EntryRef entry, Use use)
    -> std::optional<decltype(use(std::declval<Layout>(), 0))> {
    if (!entry.container || entry.container->is_alias()) return std::nullopt;
    const Layout layout(text, *entry.container);
    const std::optional<std::size_t> index = layout.written_index(entry.index);
    return index ? std::optional(use(layout, *index)) : std::nullopt;
}

bool reads_back(const Literal& literal, const Node& node) {
    try {
        return same_value(literal, node);
    } catch (const Error&) {
        return false;
    }
}

}  // namespace

Notes notes_at(std::string_view text, EntryRef entry) {
    const auto notes = [](const Layout& layout, std::size_t index) {
        return index < layout.size() ? layout.notes(index) : Notes();
    };
    return with_layout(text, entry, notes).value_or(Notes());
}

Carrier::Carrier(const Document& from, const Document& into)
    : from_(from.source().text()),
      into_(into.source().text()),
      style_(Style::of(into)),
      one_syntax_(from.syntax() == into.syntax()),
      into_empty_file_(into.root().shape() == Shape::absent) {
    if (Style::of(from).fingerprint() == style_.fingerprint()) layout_ = style_.fingerprint();
}

Piece Carrier::written(const Node& node, EntryRef own) const {
    if (!own.container) return as_written(from_, node, 0);
    const auto piece = [&](const Layout& layout, std::size_t index) {
        return as_written(from_, node, layout.is_stream() ? 0 : layout.entry(index).begin);
    };
    return with_layout(from_, own, piece).value_or(Piece{node});
}

Piece Carrier::piece(const Node& node, EntryRef own) const {
    return !layout_.empty() || into_empty_file_ || holds_comments(from_, node) ? written(node, own) : Piece{node};
}

Revision::Addition Carrier::addition(EntryRef own) const {
    const Node& container = *own.container;
    Revision::Addition addition{.value = piece(container.value(own.index), own), .notes = notes_at(from_, own)};
    if (container.is_map()) addition.key = as_written(from_, container.key(own.index), 0);
    return addition;
}

bool Carrier::prints_as_written(const Literal& plain, const Piece& piece, EntryRef target) const {
    const Printer printer(style_);
    const auto spot_in = [&](const Layout& layout, std::size_t index) {
        Spot spot = Spot::in(layout, index, style_);
        // A value that replaces a string takes its quotes, and one that is inserted beside it does not.
        const bool is_other_string = index < layout.size() && layout.value(index).shape() == Shape::string &&
                                     layout.value(index).form() != piece.node.form();
        return piece.node.shape() == Shape::string && is_other_string ? std::nullopt : std::optional(spot);
    };
    const std::optional<Spot> spot =
        target.container ? with_layout(into_, target, spot_in).value_or(Spot::root(style_)) : Spot::root(style_);
    const Document parsed = plain.parse();
    return spot && printer.value({parsed.root()}, *spot) == printer.value(piece, *spot);
}

Literal Carrier::literal(const Node& node, EntryRef own, EntryRef target) const {
    if (node.shape() == Shape::absent) return {Literal::Kind::absent};
    std::optional<Literal> plain;
    if (fits_json(node) && node.form() != Form::stream && !into_empty_file_) plain = Literal::json(to_json(node));
    if (plain && (!one_syntax_ || (plain->text == node.source() && (!node.is_container() || !style_.multiline))))
        return *plain;

    const Piece piece = written(node, own);
    if (plain && !holds_comments(from_, node) && (layout_.empty() || prints_as_written(*plain, piece, target)))
        return *plain;
    if (piece.text.empty() && !node.source().empty()) return Literal::of(node, node.syntax());
    const Literal source = Literal::source(piece);
    // Cut out of its file, YAML may mean something else, and a RON string may lose its carriage returns.
    const bool is_safe = node.syntax() != Syntax::yaml && !contains(piece.text, '\r');
    return is_safe || reads_back(source, node) ? source : Literal::of(node, node.syntax());
}

std::optional<Literal> Carrier::key(const Node& key, EntryRef target) const {
    const Piece piece = as_written(from_, key, 0);
    const bool is_name = key.shape() == Shape::string && key.tag().empty();
    if (is_name && key.syntax() == Syntax::json && key.source() == json_string(key.text())) return std::nullopt;
    if (is_name && !is_integer_text(key.text())) {
        const Node& container = *target.container;
        const Node name = Node::scalar(Syntax::json, Shape::string, Form::double_quoted, {}, key.text());
        const Node* neighbour =
            container.size() > 0 ? &container.key(target.index > 0 ? target.index - 1 : 0) : nullptr;
        const bool prints_right = Printer(style_).key(container, {name}, neighbour) == key.source();
        if (!one_syntax_ || (prints_right && (key.syntax() != Syntax::ron || key.form() == Form::double_quoted ||
                                              container.form() == Form::parenthesized)))
            return std::nullopt;
    }
    if (!key.is_container() && !piece.text.empty() && !contains(piece.text, '\n') &&
        reads_back(Literal::source(piece), key))
        return Literal::source(piece);
    return Literal{Literal::Kind::source, print_fragment(key, key.syntax()), key.syntax()};
}

Item Carrier::item(EntryRef own, EntryRef target) const {
    const Node& container = *own.container;
    Item item{
        .value = literal(container.value(own.index), own, {target.container, target.index > 0 ? target.index - 1 : 0})};
    if (container.is_map()) item.key = key(container.key(own.index), target);
    if (!one_syntax_) return item;

    const Notes notes = notes_at(from_, own);
    item.beside = replace_all(notes.beside, "\r", "");
    if (has_comment(notes.above)) {
        // If the other file has these lines too, above the entry that takes this one's place, they belong to the place.
        const std::string_view theirs = notes_at(into_, target).above;
        item.under_heading =
            theirs.starts_with(notes.above) && notes_at(from_, {own.container, own.index + 1}).above != theirs;
    }
    if (!item.under_heading) item.above = replace_all(notes.above, "\r", "");
    return item;
}

}  // namespace reflectdiff
