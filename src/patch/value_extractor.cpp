#include "patch/value_extractor.hpp"

#include <algorithm>

#include "base/number.hpp"
#include "base/text.hpp"
#include "syntax/edit/fragment.hpp"
#include "syntax/to_json.hpp"
#include "syntax/trivia.hpp"

namespace reflectdiff {
namespace {

/// The gaps of an abridged container are not those of any file.
std::optional<WrittenEntry> find_laid_out(std::string_view text, EntryRef entry) {
    return entry.container && entry.container->is_abridged() ? std::nullopt : find_written(text, entry);
}

bool reads_back(const StoredValue& stored, const Node& node) {
    try {
        return same_value(stored, node);
    } catch (const Error&) {
        return false;
    }
}

bool holds_what_must_stay_plain(const Node& node) {
    return node.dialect().has_untyped_scalars &&
           (node.dialect().must_stay_plain(node) || std::ranges::any_of(node.children(), holds_what_must_stay_plain));
}

/// The text of the values of a map's `<<` entries.
std::vector<std::string_view> merged_into(const Node& map) {
    std::vector<std::string_view> merged;
    const std::span<const Node> written =
        map.decoration() && !map.is_alias() ? map.decoration()->written : std::span<const Node>();
    for (std::size_t i = 0; i < written.size(); i += 2) {
        if (map.dialect().is_merge_key(written[i])) merged.push_back(written[i + 1].source());
    }
    return merged;
}

/// The entries of a small YAML `{...}` or `[...]` before which a line that grew too long is broken.
std::vector<std::size_t> wrapped_entries(std::string_view text, const Node& node) {
    constexpr std::size_t longest = 1000;
    std::vector<std::size_t> entries;
    if (node.form() != Form::bracketed || node.is_alias() || node.source().size() > longest ||
        !contains(node.source(), '\n') || holds_comments(text, node))
        return entries;
    const Layout layout(text, node);
    for (std::size_t i = 1; i < layout.size() && layout.gap(0).head.empty(); ++i) {
        if (!layout.gap(i).head.empty()) entries.push_back(i);
    }
    return entries;
}

bool starts_with_entry(const Node& node) {
    return is_block_collection(node) && node.content().data() == node.source().data();
}

}  // namespace

EntryComments comments_at(std::string_view text, EntryRef entry) {
    const std::optional<WrittenEntry> written = find_laid_out(text, entry);
    return written && written->index < written->layout.size() ? written->layout.comments(written->index)
                                                              : EntryComments();
}

ValueExtractor::ValueExtractor(const Document& from, const Document& into)
    : from_(from.source().text()),
      into_(into.source().text()),
      style_(Style::of(into)),
      one_syntax_(from.syntax() == into.syntax()),
      into_empty_file_(into.root().shape() == Shape::absent) {
    if (Style::of(from).fingerprint() == style_.fingerprint()) layout_ = style_.fingerprint();
}

SpelledValue ValueExtractor::written(const Node& node, EntryRef own) const {
    if (!own.container) return as_written(from_, node, 0);
    const std::optional<WrittenEntry> entry = find_laid_out(from_, own);
    return entry ? as_written(from_, node, entry->value_owner()) : SpelledValue{node};
}

SpelledValue ValueExtractor::spelled(const Node& node, EntryRef own) const {
    return !layout_.empty() || into_empty_file_ || holds_comments(from_, node) ? written(node, own)
                                                                               : SpelledValue{node};
}

Revision::Addition ValueExtractor::addition(EntryRef own) const {
    const Node& container = *own.container;
    Revision::Addition addition{.value = spelled(container.value(own.index), own), .comments = comments_at(from_, own)};
    if (container.is_map()) addition.key = as_written(from_, container.key(own.index), 0);
    return addition;
}

bool ValueExtractor::prints_as_written(const StoredValue& plain, const SpelledValue& spelled, EntryRef target) const {
    const std::unique_ptr<Printer> printer = Printer::for_style(style_);
    const auto context_in = [&](const Layout& layout, std::size_t index) {
        PrintContext context = PrintContext::in(layout, index, style_);
        // A value that replaces a string takes its quotes, and one that is inserted beside it does not.
        const bool is_other_string = index < layout.size() && layout.value(index).shape() == Shape::string &&
                                     layout.value(index).form() != spelled.node.form();
        // An empty `[]` or `{}` in YAML may be filled as a block, so how it will be printed is not known.
        const bool may_become_block = layout.size() == 0 && style_.dialect->indentation_matters && style_.multiline &&
                                      (spelled.node.is_container() || spelled.node.shape() == Shape::null);
        return may_become_block || (spelled.node.shape() == Shape::string && is_other_string) ? std::nullopt
                                                                                              : std::optional(context);
    };
    const std::optional<WrittenEntry> place = find_laid_out(into_, target);
    const std::optional<PrintContext> context =
        place ? context_in(place->layout, place->index) : PrintContext::root(style_);
    const Document parsed = plain.parse();
    return context && printer->value({parsed.root()}, *context) == printer->value(spelled, *context);
}

/// Whether a YAML block stands at another distance from its key than the printer would put it.
bool ValueExtractor::has_unusual_indent(const Node& node, EntryRef own) const {
    if (!starts_with_entry(node) || !own.container || !own.container->is_map()) return false;
    return node.column() != own.container->column() + (node.is_list() ? style_.list_indent : style_.indent.size());
}

bool ValueExtractor::needs_replacement(EntryRef own, EntryRef target) const {
    const Node& node = own.container->value(own.index);
    const Node& old_node = target.container->value(target.index);
    if (layout_.empty() || !node.dialect().indentation_matters) return false;
    if (own.container->is_alias() || target.container->is_alias()) return false;
    if (node.is_alias()) return node.source() != old_node.source();
    if (const auto merged = merged_into(node); !merged.empty()) return merged != merged_into(old_node);
    if (old_node.size() == 0) return has_unusual_indent(node, own);
    if (node.form() != Form::bracketed || old_node.form() != Form::bracketed || old_node.is_alias()) return false;
    return wrapped_entries(from_, node) != wrapped_entries(into_, old_node);
}

StoredValue ValueExtractor::stored_value(const Node& node, EntryRef own, EntryRef target) const {
    StoredValue stored = standalone(node, own, target);
    if (layout_.empty() || !node.dialect().indentation_matters || node.source().empty() || !node.tag().empty())
        return stored;
    const std::optional<WrittenEntry> entry = find_written(from_, own);
    const bool has_anchors = entry && written(node, own).text.empty();
    if (!entry || own.container->form() == Form::stream || !(has_anchors || has_unusual_indent(node, own)))
        return stored;

    const auto begin = static_cast<std::size_t>(node.source().data() - from_.data());
    const std::size_t end = begin + node.source().size();
    const std::string_view text = from_.substr(begin, (is_block_collection(node) ? line_end(from_, end) : end) - begin);
    const bool is_below_key = starts_with_entry(node) && own.container->is_map();
    stored.in_context = (is_below_key ? '\n' + std::string(node.column(), ' ') : "") + replace_all(text, "\r\n", "\n");
    stored.context_indent = starts_with_entry(node) && !is_below_key
                                ? node.column()
                                : entry->value_owner() - line_start(from_, entry->value_owner());
    return stored;
}

StoredValue ValueExtractor::standalone(const Node& node, EntryRef own, EntryRef target) const {
    if (node.shape() == Shape::absent) return {StoredValue::Kind::absent};
    std::optional<StoredValue> plain;
    if (fits_json(node) && node.form() != Form::stream && !into_empty_file_) plain = StoredValue::json(to_json(node));
    if (plain && !one_syntax_) return *plain;
    // A plain null is written into a stream as an empty document, so one that says `null` needs its text.
    if (own.container && own.container->form() == Form::stream && node.shape() == Shape::null) {
        if (plain && is_empty_document(*own.container, node)) return *plain;
        plain.reset();
    }
    const bool may_lose_quotes =
        (node.dialect().has_untyped_scalars || node.dialect().is_lenient) && contains(node.source(), '"');
    if (plain && plain->text == node.source() && !may_lose_quotes && (!node.is_container() || !style_.multiline))
        return *plain;
    if (holds_what_must_stay_plain(node)) plain.reset();

    const SpelledValue spelled = written(node, own);
    if (plain && !holds_comments(from_, node) && (layout_.empty() || prints_as_written(*plain, spelled, target)))
        return *plain;
    const auto printed = [&] {
        const DialectId dialect = node.dialect().id;
        return holds_what_must_stay_plain(node)
                   ? StoredValue{StoredValue::Kind::source, print_fragment(node, dialect), dialect}
                   : StoredValue::of(node, dialect);
    };
    if (spelled.text.empty() && !node.source().empty()) return printed();
    const StoredValue source = StoredValue::source(spelled);
    // Cut out of its file, YAML may mean something else, and a RON string may lose its carriage returns.
    const bool is_safe = !node.dialect().indentation_matters && !contains(spelled.text, '\r');
    return is_safe || reads_back(source, node) ? source : printed();
}

std::optional<StoredValue> ValueExtractor::key(const Node& key, EntryRef target) const {
    const SpelledValue spelled = as_written(from_, key, 0);
    const bool is_name = key.shape() == Shape::string && key.tag().empty();
    if (is_name && key.dialect().values_are_json && key.source() == json_string(key.text())) return std::nullopt;
    if (is_name && !is_integer_text(key.text())) {
        const Node& container = *target.container;
        const Node name = Node::scalar(Syntax::json, Shape::string, Form::double_quoted, {}, key.text());
        const Node* neighbour =
            container.size() > 0 ? &container.key(target.index > 0 ? target.index - 1 : 0) : nullptr;
        const bool prints_right = Printer::for_style(style_)->key(container, {name}, neighbour) == key.source();
        if (!one_syntax_ ||
            (prints_right && (key.dialect().is_ordinary_string(key) || container.form() == Form::parenthesized)))
            return std::nullopt;
    }
    if (!key.is_container() && !spelled.text.empty() && !contains(spelled.text, '\n') &&
        reads_back(StoredValue::source(spelled), key))
        return StoredValue::source(spelled);
    StoredValue printed{StoredValue::Kind::source, print_fragment(key, key.dialect().id), key.dialect().id};
    // A bare key of JSON5 is no value on its own. The path has its name, which is then quoted as its neighbours are.
    if (is_name && !reads_back(printed, key)) return std::nullopt;
    return printed;
}

StoredEntry ValueExtractor::stored_entry(EntryRef own, EntryRef target) const {
    const Node& container = *own.container;
    StoredEntry stored{.value = stored_value(container.value(own.index), own,
                                             {target.container, target.index > 0 ? target.index - 1 : 0})};
    if (container.is_map()) stored.key = key(container.key(own.index), target);
    if (!one_syntax_) return stored;

    const EntryComments comments = comments_at(from_, own);
    stored.beside = replace_all(comments.beside, "\r", "");
    if (has_comment(comments.above)) {
        // If the other file has these lines too, above the entry that takes this one's place, they belong to the place.
        const std::string_view theirs = comments_at(into_, target).above;
        stored.under_heading =
            theirs.starts_with(comments.above) && comments_at(from_, {own.container, own.index + 1}).above != theirs;
    }
    if (!stored.under_heading) stored.above = replace_all(comments.above, "\r", "");
    return stored;
}

}  // namespace reflectdiff
