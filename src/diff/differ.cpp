#include "diff/differ.hpp"

#include <algorithm>
#include <utility>

#include "base/number.hpp"
#include "base/platform/compiler.hpp"
#include "diff/alignment.hpp"
#include "diff/subsequence.hpp"
#include "reflect/entities.hpp"
#include "reflect/scalars.hpp"
#include "syntax/equality.hpp"
#include "diff/number_runs.hpp"

namespace reflectdiff {
namespace {

using Op = Change::Op;

struct TooManyChanges {};

/// Whether `--only` asks for any part of the value.
bool holds_selection(const Value& value) {
    if (value.is_hidden()) return false;
    if (value.is_selected()) return true;
    const ScopedUnfold unfolded(value.node());
    const Value open = value.with_node(*unfolded);
    for (std::size_t i = 0; i < open.size(); ++i) {
        if (holds_selection(open.child(i))) return true;
    }
    return false;
}

/// Sorts small keys rather than the changes themselves, which are then moved only once.
void sort_by_position(std::vector<Change>& children) {
    const auto order = [](const Change& change) { return std::pair(change.position(), change.op != Op::insert); };
    if (!std::ranges::is_sorted(children, {}, order)) {
        std::vector<std::pair<decltype(order(children[0])), Index>> places;
        places.reserve(children.size());
        for (const Change& child : children) places.emplace_back(order(child), static_cast<Index>(places.size()));
        std::ranges::sort(places);
        std::vector<Change> sorted;
        sorted.reserve(children.size());
        for (const auto& place : places) sorted.push_back(std::move(children[place.second]));
        children = std::move(sorted);
    }
}

/// Empty documents are no changes, so they must not move, nor make other documents seem to.
void unpair_empty_documents(const Node& before, const Node& after, Alignment& alignment) {
    bool found = false;
    for (Index j = 0; j < after.size(); ++j) {
        Index& source = alignment.sources[j];
        if (source == no_index ||
            (!is_empty_document(after, after.value(j)) && !is_empty_document(before, before.value(source))))
            continue;
        source = no_index;
        found = true;
    }
    if (found && !alignment.stays.empty()) alignment.stays = longest_rising(alignment.sources);
}

/// They stay, as derived changes, only where a patch needs them to get the places of other changes right.
void discount_empty_documents(const Node& stream, const Alignment& alignment, std::vector<Change>& changes) {
    const auto is_of_empty_document = [&](const Change& change) {
        return (!change.before || !change.after) &&
               is_empty_document(stream, change.before ? *change.before : *change.after);
    };
    if (alignment.fields || std::ranges::all_of(changes, is_of_empty_document))
        std::erase_if(changes, is_of_empty_document);
    for (Change& change : changes) {
        if (is_of_empty_document(change)) change.weight = Weight::derived;
    }
}

class Differ {
public:
    Differ(bool one_syntax, const DiffLimits& limits) : hasher_(one_syntax), limits_(limits) {}

    std::optional<Change> compare(const Value& before, const Value& after) {
        const Node& old_node = before.node();
        const Node& new_node = after.node();
        if (old_node.same_bytes(new_node) || before.is_hidden() || after.is_hidden()) return std::nullopt;
        // Two files may be laid out differently throughout. Unfolding all that only looks different would fill memory.
        if (old_node.is_folded() && new_node.is_folded() && old_node.syntax() == new_node.syntax() &&
            same_value(old_node, new_node))
            return std::nullopt;
        if (!same_type(before, after)) {
            if (!holds_selection(before) && !holds_selection(after)) return std::nullopt;
            Change change = leaf(Op::replace, &before, &after);
            if (old_node.shape() != new_node.shape() && is_noise(before, after)) change.weight = Weight::derived;
            return change;
        }
        if (!old_node.is_container()) {
            if (!before.is_selected() || same_scalar(before, after)) return std::nullopt;
            Change change = leaf(Op::modify, &before, &after);
            if (is_noise(before, after)) change.weight = Weight::derived;
            return change;
        }
        if (limits_.joins_runs && has_dense_runs(before, after)) {
            Change change = leaf(Op::modify, &before, &after);
            change.has_runs = has_runs_ = true;
            return change;
        }
        std::optional<Change> change = descend(before, after);
        return change && before.get(&Attributes::opaque) && !is_wrapper(old_node) ? leaf(Op::modify, &before, &after)
                                                                                  : std::move(change);
    }

    [[nodiscard]] bool shortest() const { return shortest_; }
    [[nodiscard]] bool has_runs() const { return has_runs_; }

private:
    static bool is_noise(const Value& before, const Value& after) {
        if (!before.noise() || before.refers()) return false;
        const std::optional<std::string> first = decimal_in(before.node());
        const std::optional<std::string> second = decimal_in(after.node());
        return first && second && within_tolerance(*first, *second, *before.noise());
    }

    Change leaf(Op op, const Value* before, const Value* after) {
        if (op != Op::move && ++changes_ > limits_.most_changes) throw TooManyChanges();
        const Value& value = before ? *before : *after;
        return {.op = op,
                .kind = op == Op::modify || op == Op::replace ? value.kind() : Kind::opaque,
                .weight = value.is_derived() ? Weight::derived : Weight::real,
                .before = before ? &before->node() : nullptr,
                .after = after ? &after->node() : nullptr};
    }

    std::optional<Change> descend(const Value& before, const Value& after) {
        const ValuesEqual equal = [this](const Value& a, const Value& b) {
            const std::size_t counted = changes_;
            const bool result = !compare(a, b);
            changes_ = counted;
            return result;
        };
        Alignment alignment = align(before, after, hasher_, equal);
        if (after.node().form() == Form::stream) unpair_empty_documents(before.node(), after.node(), alignment);
        shortest_ &= alignment.shortest;
        std::vector<Change> children = compare_entries(before, after, alignment);
        if (after.node().form() == Form::stream) discount_empty_documents(after.node(), alignment, children);
        if (children.empty()) return std::nullopt;
        sort_by_position(children);
        return Change{.op = Op::descend,
                      .kind = before.kind(),
                      .before = &before.node(),
                      .after = &after.node(),
                      .pairing = alignment.pairing,
                      .ordered = !alignment.stays.empty(),
                      .repeats = alignment.repeats,
                      .fields = alignment.fields,
                      .children = std::move(children)};
    }

    static bool is_worth_reporting(const Value& container, const Value& entry) {
        return holds_selection(entry) && !(container.node().is_map() && is_default(entry));
    }

    /// Entities that are listed in the order of their ids must move when they are renumbered.
    [[nodiscard]] Weight weight_of_moves(const Value& before, const Value& after) const {
        const bool order_is_derived = before.is_derived() || before.get(&Attributes::derived_order);
        if (limits_.was_renumbered && after.defines() && (order_is_derived || is_in_order_of_ids(after)))
            return Weight::renumbering;
        return order_is_derived ? Weight::derived : Weight::real;
    }

    std::vector<Change> compare_entries(const Value& before, const Value& after, const Alignment& alignment) {
        enum class Fate : std::uint8_t { removed, moves, stays };
        const auto stays = [&](Index j) {
            return alignment.stays.empty() ? alignment.sources[j] != no_index : alignment.stays[j];
        };
        const auto old_size = static_cast<Index>(before.size());
        const auto new_size = static_cast<Index>(after.size());
        std::vector<Fate> fates(old_size, Fate::removed);
        for (Index j = 0; j < new_size; ++j) {
            if (alignment.sources[j] != no_index) fates[alignment.sources[j]] = stays(j) ? Fate::stays : Fate::moves;
        }

        std::vector<Change> changes;
        changes.reserve(static_cast<std::size_t>(std::ranges::count(fates, Fate::moves)) * 9 / 8);
        const auto add = [&](Change change, Index i, Index j, Index gap) -> Change& {
            change.old_index = i;
            change.new_index = j;
            change.gap = gap;
            return changes.emplace_back(std::move(change));
        };
        std::optional<Weight> move_weight;
        Index gap = 0;
        for (Index j = 0; j < new_size; ++j) {
            const Index i = alignment.sources[j];
            // In a list that was shuffled, the old elements are met in no order that the processor could guess.
            constexpr Index ahead = 4;
            if (!stays(j) && j + ahead < new_size && alignment.sources[j + ahead] != no_index)
                platform::prefetch(before.node().value(alignment.sources[j + ahead]).source().data());
            // Repeats of a key are told apart by their order, so a new one must not go before an old one.
            if (stays(j)) gap = alignment.repeats ? std::max(gap, i + 1) : i + 1;
            // What arrives goes after what leaves, so a replaced element reads as a delete and then an insert.
            while (!stays(j) && gap < old_size && fates[gap] != Fate::stays) ++gap;
            if (i == no_index) {
                const Value added = after.child(j, gap);
                if (is_worth_reporting(after, added)) add(leaf(Op::insert, nullptr, &added), i, j, gap);
                continue;
            }
            if (stays(j) && is_untouched(before.node().value(i), after.node().value(j))) continue;
            const Value old_value = before.child(i);
            const Value new_value = after.child(j, i);
            if (!stays(j) && old_value.is_selected() && !old_value.is_hidden()) {
                if (!move_weight) move_weight = weight_of_moves(before, after);
                add(leaf(Op::move, &old_value, &new_value), i, j, gap).weight = *move_weight;
            }
            if (std::optional<Change> change = compare(old_value, new_value)) add(std::move(*change), i, j, no_index);
        }
        for (Index i = 0; i < old_size; ++i) {
            if (fates[i] != Fate::removed) continue;
            const Value removed = before.child(i);
            if (is_worth_reporting(before, removed)) add(leaf(Op::remove, &removed, nullptr), i, no_index, no_index);
        }
        return changes;
    }

    /// Spares most entries the making of their Values.
    static bool is_untouched(const Node& a, const Node& b) {
        if (a.is_container()) return a.same_bytes(b);
        return a.syntax() == b.syntax() && a.form() != Form::block_scalar && !a.decoration() &&
               a.source() == b.source();
    }

    Hasher hasher_;
    const DiffLimits& limits_;
    std::size_t changes_ = 0;
    bool shortest_ = true;
    bool has_runs_ = false;
};

}  // namespace

bool same_type(const Value& a, const Value& b) {
    if (a.reading().variant != b.reading().variant) return false;
    const Node& first = a.node();
    const Node& second = b.node();
    if (!first.is_container() && !second.is_container()) {
        if (first.dialect().has_untyped_scalars && (first.shape() != shape_of(a) || second.shape() != shape_of(b))) {
            return shape_of(a) == shape_of(b) && (!second.dialect().has_tags || first.tag() == second.tag());
        }
        const bool are_variants = first.shape() == Shape::string && first.dialect().is_bare_name(first);
        return (same_kind(first, second) || (first.syntax() != second.syntax() && shape_of(a) == shape_of(b))) &&
               !(are_variants && first.text() != second.text());
    }
    if (!same_kind(first, second)) return false;
    // RON writes tuples, arrays and small vectors alike, and of those only the last can grow.
    return first.form() != Form::parenthesized || first.is_map() || first.size() == second.size();
}

DiffResult diff_values(const Value& before, const Value& after, const DiffLimits& limits) {
    Differ differ(before.node().syntax() == after.node().syntax(), limits);
    try {
        std::optional<Change> change = differ.compare(before, after);
        return {.change = std::move(change), .shortest = differ.shortest(), .has_runs = differ.has_runs()};
    } catch (const TooManyChanges&) {
        return {.change = std::nullopt, .abandoned = true};
    }
}

}  // namespace reflectdiff
