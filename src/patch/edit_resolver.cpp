#include "patch/edit_resolver.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "patch/element_finder.hpp"
#include "patch/keyed_search.hpp"
#include "patch/long_values.hpp"
#include "syntax/edit/fragment.hpp"
#include "syntax/edit/layout.hpp"
#include "syntax/edit/style.hpp"
#include "syntax/fields.hpp"

namespace reflectdiff {
namespace {

std::string excerpt_of(const Node& node) {
    if (node.shape() == Shape::absent) return "nothing";
    const bool needs_own_syntax = node.dialect().has_type_names || !node.tag().empty();
    return abbreviate(print_fragment(node, needs_own_syntax ? node.syntax() : Syntax::json), 80);
}

std::string unproved_place(const EntryEdit& entry, std::size_t length, const Node& list, std::size_t at) {
    const StoredValue* old_value = entry.old_value();
    const bool is_known = old_value && old_value->kind != StoredValue::Kind::withheld;
    const std::string expected = is_known ? abbreviate(old_value->text, 60) + " and its neighbours"
                                          : "the elements that were at and beside this place";
    const std::string found = at < list.size() ? excerpt_of(list.value(at)) : "the end of the list";
    return fmt::format("expected {}, found {}", expected, found) +
           (list.size() == length
                ? ""
                : fmt::format(" (the list had {} and has {})", count_of(length, "element"), list.size()));
}

/// `value`, spelled as in the file that `stored` came from. The editor checks that the text has that value in its new
/// place.
SpelledValue spelled_in_context(const StoredValue& stored, const Node& value, DialectId dialect) {
    const std::string_view text = stored.in_context;
    const Form form = contains("*&[{", text[0]) ? Form::bracketed : Form::block;
    return {value.is_container() ? Node::container(dialect, value.shape(), form, text, value.children())
                                 : Node::scalar(dialect, value.shape(), Form::double_quoted, text, value.text()),
            text, stored.context_indent};
}

/// Whether a value with no type names can be written as it is, going by one that is like it and may have them.
bool has_form_of(const Node& value, const Node* guide) {
    if (guide && (guide->form() == Form::parenthesized || guide->shape() == Shape::null ||
                  (guide->shape() == Shape::string && !guide->dialect().is_ordinary_string(*guide))))
        return false;
    if (value.is_map() && !(guide && guide->is_map())) return false;
    const Node* const inner_guide = guide && guide->size() > 0 ? &guide->value(0) : nullptr;
    for (std::size_t i = 0; i < value.size(); ++i) {
        const Node* const namesake = guide && value.is_map() ? guide->find(value.key(i).text()) : nullptr;
        if (value.value(i).shape() != Shape::null && !has_form_of(value.value(i), namesake ? namesake : inner_guide))
            return false;
    }
    return true;
}

/// Finds the entries of a map or keyed list by their steps.
class EntryIndex {
public:
    EntryIndex(const Node& container, const Step& sample) : index_(identity_hashes(container, KeyFields(sample))) {}

    [[nodiscard]] std::optional<std::size_t> find(const Step& step) const {
        Index at = index_.first(hash_of(step));
        for (std::size_t skipped = 0; skipped < step.nth && at != no_index; ++skipped) at = index_.next(at);
        return at == no_index ? std::nullopt : std::optional<std::size_t>(at);
    }

    /// The gap after the last entry that has this step's key, leaving out those that move.
    [[nodiscard]] std::size_t after_twins(const Step& step, const Revision& revision) const {
        std::size_t gap = 0;
        for (Index at = index_.first(hash_of(step)); at != no_index; at = index_.next(at)) {
            const auto removal = std::ranges::lower_bound(revision.removals, at, {}, &Revision::Removal::index);
            if (removal == revision.removals.end() || removal->index != at || !removal->moved) gap = at + 1;
        }
        return gap;
    }

    [[nodiscard]] bool is_behind(std::size_t index, const std::optional<Step>& step) const {
        return step ? index > 0 && find(*step) == index - 1 : index == 0;
    }

private:
    HashIndex index_;
};

/// Puts arrivals in order. Each follows another entry, which may be an arrival too. One whose predecessor is gone from
/// the file goes to the end: its key is its proof, and its place is only a courtesy.
void place_arrivals(const std::vector<const EntryEdit*>& entries, std::vector<Revision::Addition> additions,
                    const EntryIndex& directory, std::size_t size, Revision& revision) {
    std::vector<Hash> ids;
    std::vector<Hash> predecessors;
    for (const EntryEdit* entry : entries) {
        ids.push_back(full_hash(entry->id));
        predecessors.push_back(entry->after.behind ? full_hash(*entry->after.behind) : 0);
    }
    const HashIndex arrivals(std::move(ids));
    const HashIndex followers(predecessors);
    std::vector<bool> placed(entries.size());
    const auto place_chain = [&](Index first, std::size_t gap) {
        for (std::vector<Index> pending{first}; !pending.empty();) {
            const Index k = pending.back();
            pending.pop_back();
            if (placed[k]) continue;
            placed[k] = true;
            if (entries[k]->before.stored) {
                // A key that gives way to another of its name, as `1` to `"1"`, leaves that its place.
                gap = directory.find(entries[k]->id).value_or(gap);
            } else if (entries[k]->id.nth > 0 && !entries[k]->moves) {
                // Repeats of a key are told apart by their order, so a new one goes after the others.
                gap = std::max(gap, directory.after_twins(entries[k]->id, revision));
            }
            additions[k].gap = gap;
            revision.additions.push_back(additions[k]);
            for (Index next = followers.first(arrivals.hashes()[k]); next != no_index; next = followers.next(next))
                pending.push_back(next);
        }
    };
    for (Index k = 0; k < entries.size(); ++k) {
        const std::optional<Step>& behind = entries[k]->after.behind;
        if (behind && arrivals.first(predecessors[k]) != no_index) continue;
        place_chain(k, !behind ? 0 : directory.find(*behind).value_or(size - 1) + 1);
    }
    for (Index k = 0; k < entries.size(); ++k) place_chain(k, size);
}

}  // namespace

EditResolver::EditResolver(const Document& document, const EditStage& stage, std::function<bool()> is_base,
                           Aliases aliases)
    : document_(document),
      stage_(stage),
      is_base_(std::move(is_base)),
      aliases_(aliases),
      same_layout_(document.root().shape() == Shape::absent ||
                   (!stage.layout.empty() && Style::of(document).fingerprint() == stage.layout)),
      lacks_type_names_(document.dialect().has_type_names && stage.dialect_of_layout() &&
                        !stage.dialect_of_layout()->has_type_names) {}

Revision EditResolver::resolve(const Node& root) {
    if (const std::optional<std::string> fault = mark_mismatch({.tag = stage_.root_tag}, root)) {
        misfit(root, *fault);
        return {};
    }
    Revision revision = resolve(stage_.root, root);
    const bool has_other_tags =
        root.dialect().has_markup() && stage_.tags_checksum && *stage_.tags_checksum != tags_checksum_;
    if (misfits_.empty() && ((stage_.checksum && *stage_.checksum != checksum_) || has_other_tags)) {
        misfits_.push_back({.message = "the values that this one-way patch changes are not those that it expects",
                            .place = {.file = document_.source().name()}});
    }
    return revision;
}

void EditResolver::misfit(const Node& at, std::string message) {
    if (!misfits_.empty() && misfits_.back().message == message && misfits_.back().path == to_string(path_)) return;
    if (!lines_) lines_.emplace(document_.source());
    misfits_.push_back({std::move(message), lines_->place(document_.span_of(at)), to_string(path_)});
}

/// JSON's `5` may be RON's `Some(5)`, its `"Idle"` a variant and its map a struct. `guide` is the value that `value`
/// replaces or stands beside, if there is one.
void EditResolver::require_known_form(const Node& value, const Node* guide, const Node& at) {
    if (!lacks_type_names_ || value.shape() == Shape::null || has_form_of(value, guide)) return;
    misfit(at, fmt::format("the patch was made from {} files, which do not say how {} writes {} here",
                           stage_.dialect_of_layout()->title, document_.dialect().title, excerpt_of(value)));
    misfits_.back().hint = fmt::format("make the patch from a {} file", document_.dialect().title);
}

void EditResolver::expect(const StoredValue& expected, const Node& found) {
    if (expected.kind == StoredValue::Kind::withheld) {
        tags_checksum_ += tags_checksum_term(withheld_, found);
        checksum_ += checksum_term(withheld_++, found);
    } else if (!same_value(expected, found)) {
        const Document parsed = expected.parse();
        misfit(found, fmt::format("expected {}, found {}", excerpt_of(expected.value_in(parsed)), excerpt_of(found)));
    }
}

SpelledValue EditResolver::spelled_value_of(const StoredValue& stored) {
    const Document& parsed = values_.emplace_back(stored.parse());
    const Node node = stored.value_in(parsed);
    if (same_layout_ && !stored.in_context.empty()) {
        const bool may_have_aliases = stored.in_context.find_first_of("*&") != std::string::npos;
        met_aliases_ |= may_have_aliases;
        if (!may_have_aliases || aliases_ == Aliases::keep)
            return spelled_in_context(stored, node, document_.dialect().id);
    }
    const bool keeps_text =
        stored.kind == StoredValue::Kind::source && (same_layout_ || holds_comments(parsed.source().text(), node));
    return keeps_text ? SpelledValue{node, stored.text, stored.indent} : SpelledValue{node};
}

std::optional<SpelledValue> EditResolver::spliced(const Splice& splice, const Node& node) {
    if (splice.of == Splice::Of::numbers) {
        if (auto list = spliced_numbers(splice, node, document_.source().text(), arena_)) return list;
    } else if (std::optional<StoredValue> text = spliced_string(splice, node)) {
        return spelled_value_of(spliced_strings_.emplace_back(std::move(*text)));
    }
    misfit(node, fmt::format("expected the very {} that the patch edits a part of, found {}",
                             splice.of == Splice::Of::numbers ? "list of numbers" : "long string", describe(node)));
    return std::nullopt;
}

Revision EditResolver::resolve(const ValueEdit& edit, const Node& node) {
    Revision revision;
    if (edit.replacement) {
        expect(edit.replacement->before, node);
        revision.replacement = spelled_value_of(edit.replacement->after);
        require_known_form(revision.replacement->node, &node, node);
    } else if (edit.splice) {
        revision.replacement = spliced(*edit.splice, node);
    } else if (!edit.entries.empty()) {
        const bool wants_list = edit.length || edit.entries[0].id.kind == Step::Kind::where;
        if (node.shape() != (wants_list ? Shape::list : Shape::map)) {
            misfit(node, fmt::format("expected {}, found {}", wants_list ? "a list" : "a map", describe(node)));
            return revision;
        }
        const Node* const outer = std::exchange(holder_, node.is_map() ? &node : holder_);
        edit.length ? by_index(edit, node, revision) : by_key(edit, node, revision);
        holder_ = outer;
        const bool has_like_entries = node.size() > 0 && node.form() != Form::parenthesized;
        for (const Revision::Addition& addition : revision.additions) {
            if (!addition.moved_from)
                require_known_form(addition.value.node, has_like_entries ? &node.value(0) : nullptr, node);
        }
        revision.sort();
    }
    return revision;
}

void EditResolver::edit_existing(const EntryEdit& entry, const Node& container, std::size_t index, Revision& revision) {
    if (entry.before.stored) expect(entry.before.stored->value, container.value(index));
    if (entry.leaves())
        revision.removals.push_back(
            {index, entry.before.stored ? std::string_view(entry.before.stored->above) : "", entry.moves});
    if (!entry.inner.empty()) revision.inner.push_back({index, resolve(entry.inner, container.value(index))});
}

Revision::Addition EditResolver::addition_for(const EntryEdit& entry, std::optional<std::size_t> index) {
    if (entry.moves) return {.moved_from = index};
    const StoredEntry& stored = *entry.after.stored;
    Revision::Addition addition{.value = spelled_value_of(stored.value),
                                .comments = {stored.above, stored.beside, stored.under_heading}};
    if (stored.key) {
        addition.key = spelled_value_of(*stored.key);
    } else if (entry.id.kind == Step::Kind::complex_key) {
        addition.key = spelled_value_of(StoredValue::json(entry.id.name));
    } else {
        addition.key = {Node::scalar(Syntax::json, Shape::string, Form::double_quoted, {}, entry.id.name)};
    }
    return addition;
}

bool EditResolver::has_marks(const EntryEdit& entry, const Node& node) {
    const std::optional<std::string> fault = entry.who && !is_base_() ? mark_mismatch(*entry.who, node) : std::nullopt;
    if (fault) misfit(node, *fault);
    return !fault;
}

/// Nothing, and a misfit, if the edit cannot be carried to a grid of this shape.
std::optional<std::size_t> EditResolver::width_of_grid(const ValueEdit& edit, const Node& list) {
    const ValueEdit::Grid& grid = *edit.grid;
    const Node* field = holder_ && !grid.field.empty() ? holder_->find(grid.field) : nullptr;
    const std::size_t width = field ? parse_unsigned(unwrapped(*field).text()).value_or(0) : grid.old_width;
    if (width == grid.old_width && list.size() == edit.length) return width;
    const bool resizes = edit.rearranges() || grid.old_width != grid.new_width;
    if (!resizes && width > 0 && list.size() % width == 0) return width;
    misfit(list, fmt::format("expected a grid of {} that is {} wide, found one of {} that is {} wide",
                             count_of(*edit.length, "cell"), grid.old_width, list.size(), width));
    return std::nullopt;
}

void EditResolver::by_x_and_y(const ValueEdit& edit, const Node& list, std::size_t width, Revision& revision) {
    for (const EntryEdit& entry : edit.entries) {
        const std::size_t x = entry.before.index % edit.grid->old_width;
        const std::size_t y = entry.before.index / edit.grid->old_width;
        path_.push_back({.kind = Step::Kind::index, .index = entry.before.index});
        if (x >= width || y >= list.size() / width) {
            misfit(list, fmt::format("expected a cell at ({}, {}), found a grid of {} by {}", x, y, width,
                                     list.size() / width));
        } else if (has_marks(entry, list.value(y * width + x))) {
            edit_existing(entry, list, y * width + x, revision);
        }
        path_.pop_back();
    }
}

void EditResolver::by_index(const ValueEdit& edit, const Node& list, Revision& revision) {
    const bool has_old_length = list.size() == edit.length;
    if (edit.grid) {
        const std::optional<std::size_t> width = width_of_grid(edit, list);
        if (!width) return;
        if (*width != edit.grid->old_width || !has_old_length) return by_x_and_y(edit, list, *width, revision);
    }
    const std::optional<IndexShift> shift = shift_of(edit);
    std::optional<ElementFinder> finder;
    if (!has_old_length || !(edit.grid || is_base_())) finder.emplace(edit, list, hasher_);
    // Where indices are ids, the patch has counted on them.
    const auto allowed = [&](std::optional<std::size_t> found, std::size_t index) {
        return edit.is_numbered && (found != index || !has_old_length) ? std::nullopt : found;
    };
    const auto find = [&](std::size_t index) { return finder ? allowed(finder->element(index), index) : index; };
    const auto find_gap = [&](std::size_t index) { return finder ? allowed(finder->gap(index), index) : index; };
    std::vector<std::pair<std::size_t, Revision::Addition>> arrivals;
    for (const EntryEdit& entry : edit.entries) {
        path_.push_back(step_of(entry, shift));
        const std::optional<std::size_t> index = entry.was_there() ? find(entry.before.index) : std::nullopt;
        const std::optional<std::size_t> gap = entry.arrives() ? find_gap(shift->gap(entry.after.index)) : std::nullopt;
        if ((entry.was_there() && !index) || (entry.arrives() && !gap)) {
            const std::size_t at = path_.back().index;
            misfit(at < list.size() ? list.value(at) : list, unproved_place(entry, *edit.length, list, at));
        } else if (!index || has_marks(entry, list.value(*index))) {
            if (index) edit_existing(entry, list, *index, revision);
            if (gap) arrivals.emplace_back(entry.after.index, addition_for(entry, index)).second.gap = *gap;
        }
        path_.pop_back();
    }
    std::ranges::stable_sort(arrivals, {}, [](const auto& arrival) { return arrival.first; });
    for (const auto& arrival : arrivals) revision.additions.push_back(arrival.second);
}

void EditResolver::by_key(const ValueEdit& edit, const Node& container, Revision& revision) {
    const EntryIndex directory(container, edit.entries[0].id);
    KeyedSearch search(container, edit.entries[0].id);
    std::vector<const EntryEdit*> arrivals;
    std::vector<Revision::Addition> additions;
    for (const EntryEdit& entry : edit.entries) {
        path_.push_back(entry.id);
        const std::optional<std::size_t> under_key = directory.find(entry.id);
        const auto [index, doubt] =
            entry.was_there() && !is_base_() ? search.find(entry, under_key) : KeyedSearch::Result{under_key};
        if (!doubt.empty()) {
            misfit(under_key ? container.value(*under_key) : container, doubt);
        } else if (entry.was_there() != index.has_value()) {
            index
                ? misfit(container.value(*index), "expected nothing here, found " + excerpt_of(container.value(*index)))
                : misfit(container,
                         container.is_map() ? "expected this key, found none" : "expected this element, found none");
        } else if (entry.moves && directory.is_behind(*index, entry.after.behind) && !stage_.checksum &&
                   !directory.is_behind(*index, entry.before.behind)) {
            misfit(container.value(*index), "expected this element in its old place, found it in its new one");
        } else {
            if (index) edit_existing(entry, container, *index, revision);
            if (entry.arrives()) arrivals.push_back(&entry);
            if (entry.arrives()) additions.push_back(addition_for(entry, index));
        }
        path_.pop_back();
    }
    revision.sort();
    place_arrivals(arrivals, std::move(additions), directory, container.size(), revision);
}

}  // namespace reflectdiff
