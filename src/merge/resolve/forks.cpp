#include "merge/resolve/forks.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "merge/aliases.hpp"
#include "merge/cells.hpp"
#include "merge/difference.hpp"
#include "reflect/entities.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff::resolve {
namespace {

/// The merge gave both results the same ids, except where ids are indices.
Match match_for(const Document& file, const Reflector& reflector) {
    bool has_indices = false;
    for_each_id_space(reflector.unfiltered_root(file.root()), {},
                      [&](const Value& container, const LazyPath&) { has_indices |= is_numbered_by_index(container); });
    return has_indices ? Match::automatic : Match::id;
}

MergeInputs as_written(const MergeInputs& files) {
    return have_aliases(files) ? keeping_aliases(files).value_or(files) : files;
}

/// Whether one result has another value for something that a field of this map `depends` on, and for that field.
bool differ_in_dependency(const Value& ours, const Value& theirs) {
    const auto differ_at = [&](const Path& path) {
        const std::optional<Node> first = find_at(ours.node(), path);
        const std::optional<Node> second = find_at(theirs.node(), path);
        return first && second ? !same_value(*first, *second) : first || second;
    };
    for (const Value* map : {&ours, &theirs}) {
        for (std::size_t i = 0; map->node().is_map() && !map->is_bare() && i < map->size(); ++i) {
            const auto& paths = map->child(i).get(&Attributes::depends);
            if (paths && differ_at({key_step(map->node().key(i))}) && std::ranges::any_of(*paths, differ_at))
                return true;
        }
    }
    return false;
}

/// Whether entries of the one can stand among those of the other.
bool can_mix_entries(const Value& ours, const Value& theirs) {
    if (!has_common_entries({ours, ours, theirs}) || ours.get(&Attributes::json_patch)) return false;
    if (ours.grid_width() && (ours.grid_width() != theirs.grid_width() || ours.size() != theirs.size())) return false;
    return !differ_in_dependency(ours, theirs);
}

/// Whether the merge works the value out, or puts it back where it is needed.
bool follows_from_others(const Fork& fork) {
    const Value& value = *fork.values[fork.holder()];
    if (is_dispensable(value) || value.formula()) return true;
    if (!fork.outer) return false;
    const auto& table = fork.outer->values.ours->get(&Attributes::table);
    return table && table->is_palette && !(fork.values.ours && fork.values.theirs);
}

/// For each entry of each result's container, the entry of the base's that it comes from.
Three<std::vector<Index>> sources_in_base(const Fork& fork) {
    Three<std::vector<Index>> sources;
    for (const Side side : ours_and_theirs) sources[side].assign(fork.values[side]->size(), no_index);
    if (!fork.values.base) return sources;
    const Triple containers{*fork.values.base, *fork.values.ours, *fork.values.theirs};
    if (!has_common_entries(containers)) return sources;
    if (!goes_by_position(containers)) {
        for (const Side side : ours_and_theirs)
            sources[side] = descent_of(containers.base, containers[side]).alignment.sources;
        return sources;
    }
    const auto cells = pair_cells(containers);
    if (const auto* origins = std::get_if<std::vector<Origin>>(&cells)) {
        for (const Origin& cell : *origins) {
            if (cell.is_in(Side::ours)) sources.ours[cell.ours] = cell.base;
        }
    }
    return sources;
}

/// The fields by which a path names the elements of a list, as reports do. Null for indices.
std::shared_ptr<const KeyFields> naming_fields(const Value& ours, const Value& theirs) {
    if (!ours.node().is_list() || is_wrapper(ours.node()) || is_membership_list(ours)) return nullptr;
    if (const auto& key = ours.get(&Attributes::key)) return std::make_shared<KeyFields>(*key);
    if (ours.defines() || goes_by_position({ours, ours, theirs})) return nullptr;
    const std::optional<Alignment> keyed = align_by_key(ours, theirs);
    return keyed ? keyed->fields : nullptr;
}

bool is_sequence(const Value& list) {
    return list.node().is_list() && !list.get(&Attributes::key) && !list.defines() && !is_membership_list(list);
}

bool differ_in_order(const Value& container, const std::vector<Origin>& entries) {
    std::vector<Index> shared;
    for (const Origin& entry : entries) {
        if (entry.is_in(Side::ours) && entry.is_in(Side::theirs)) shared.push_back(entry.ours);
    }
    return container.node().is_list() && !container.get(&Attributes::derived_order) && !std::ranges::is_sorted(shared);
}

/// An element with no key may be known by what it refers to. Then the other side cannot have it.
bool names_entity_of_one_side(const Fork& element, const CommonNumbering& numbering) {
    bool found = false;
    for (const Side side : ours_and_theirs) {
        for_each_sure_reference(*element.values[side], [&](const Reference& reference) {
            const EntityKey target{reference.space, reference.id()};
            found |= numbering.is_in(side, target) && !numbering.is_in(opposite(side), target);
        });
    }
    return found;
}

}  // namespace

std::optional<Side> Fork::sole_changer() const {
    for (const Side side : ours_and_theirs) {
        const bool is_unchanged = values.base && values[side]
                                      ? difference_between(*values.base, *values[side]) <= Difference::spelling
                                      : !values.base && !values[side];
        if (is_unchanged) return opposite(side);
    }
    return std::nullopt;
}

EntryRef Fork::entry(Side side) const {
    return outer && origin.is_in(side) ? EntryRef{&outer->values[side]->node(), origin[side]} : EntryRef{};
}

Path Fork::path() const {
    if (!outer) return {};
    Path steps = outer->path();
    steps.push_back(step);
    return steps;
}

const EntityKey* Fork::enclosing_entity() const {
    return entity ? &*entity : outer ? outer->enclosing_entity() : nullptr;
}

std::optional<EntityKey> entity_around(const LazyPath& lazy_path, Side side, const CommonNumbering& numbering) {
    if (!lazy_path.container) return std::nullopt;
    if (!lazy_path.container->defines()) return entity_around(*lazy_path.above, side, numbering);
    return numbering.key_of(side, *lazy_path.container, lazy_path.index);
}

Forks::Forks(const Document& ours, const Document& theirs, const std::optional<Document>& base,
             const Reflector& reflector)
    : reflector_(reflector),
      originals_{ours, ours, theirs},
      numbering_(originals_, reflector, match_for(ours, reflector)),
      form_(numbering_.inputs(), reflector),
      files_(as_written(form_.inputs())) {
    const Triple roots = roots_of(files_, reflector);
    Fork& root = forks_.emplace_back(Fork{.values = {std::nullopt, roots.ours, roots.theirs}});
    if (base) {
        MergeInputs alike{*base, ours, theirs};
        if (!reflector.has_only_stable_ids()) alike = CommonNumbering(alike, reflector, Match::automatic).inputs();
        base_ = DecodedGrids(alike, reflector, DecodedGrids::Which::changed).inputs().base;
        if (base_->root().shape() != Shape::absent)
            root.values.base = reflector.unfiltered_root(base_->root(are_streams(files_)));
    }
    const Disputes none(numbering_, reflector);
    Referee referee(files_, numbering_, none, Side::ours);
    explore(root, true, referee);
    if (std::ranges::any_of(forks_, &Fork::is_part)) return;
    // The texts differ all the same, and nothing says which is wanted.
    forks_.resize(1);
    root = {.values = root.values, .end = 1};
}

bool Forks::differ_in_comments(const Fork& fork) const {
    Three<std::string> comments;
    for (const Side side : ours_and_theirs) {
        const EntryComments found = comments_at(files_[side].source().text(), fork.entry(side));
        comments[side].append(trim(found.above)).append(trim(found.beside));
    }
    return comments.ours != comments.theirs;
}

void Forks::explore(Fork& fork, bool is_sure, Referee& referee) {
    const auto& [base, ours, theirs] = fork.values;
    if (!fork.has_other_comments) {
        const bool is_derived = follows_from_others(fork);
        if (!is_derived && ours && theirs && is_sure && can_mix_entries(*ours, *theirs)) {
            open(fork, referee);
        } else if (is_derived || (ours && theirs && difference_between(*ours, *theirs) <= Difference::spelling)) {
            fork.kind = Fork::Kind::derived;
        }
    }
    fork.end = forks_.size();
}

void Forks::open(Fork& fork, Referee& referee) {
    const Triple containers{*fork.values.ours, *fork.values.ours, *fork.values.theirs};
    const LazyPath nowhere;
    Candidates candidates = find_candidates(containers, {nowhere}, referee);
    const bool is_reordered = differ_in_order(containers.ours, candidates.entries);
    fork.is_sequence = is_sequence(containers.ours) && is_sequence(containers.theirs);
    // Where elements with no key have moved, it is too uncertain which is which.
    if (candidates.whole_from ||
        (is_reordered && fork.is_sequence && !naming_fields(containers.ours, containers.theirs)))
        return;
    fork.kind = is_reordered ? Fork::Kind::reordered : Fork::Kind::opened;
    fork.candidates = std::move(candidates);

    const auto fields = naming_fields(containers.ours, containers.theirs);
    const Steps our_steps(containers.ours.node(), fields.get(), true);
    const Steps their_steps(containers.theirs.node(), fields.get(), true);
    const Three<std::vector<Index>> sources = sources_in_base(fork);
    for (const Origin& origin : fork.candidates.entries) {
        Fork inner{.outer = &fork, .origin = origin, .number = forks_.size()};
        inner.origin.base = no_index;
        for (const Side side : {Side::theirs, Side::ours}) {
            if (!origin.is_in(side)) continue;
            inner.values[side] = containers[side].child(origin[side]);
            if (sources[side][origin[side]] != no_index) inner.origin.base = sources[side][origin[side]];
        }
        const bool is_shared = inner.values.ours && inner.values.theirs;
        if (is_shared) {
            inner.has_other_comments = differ_in_comments(inner);
            if (!inner.has_other_comments && is_same_text(inner.values.ours->node(), inner.values.theirs->node()))
                continue;
        }
        const Side holder = inner.holder();
        if (inner.origin.is_in(Side::base)) inner.values.base = fork.values.base->child(inner.origin.base);
        inner.step = (holder == Side::ours ? our_steps : their_steps)(origin[holder]);
        if (containers.ours.defines()) inner.entity = numbering_.key_of(holder, containers[holder], origin[holder]);
        const bool is_sure =
            is_shared && !fork.candidates.is_guess(Side::theirs, origin.ours) &&
            !(inner.entity && numbering_.guessed(Side::theirs).contains(*inner.entity)) &&
            !(fork.is_sequence && !is_wrapper(containers.ours.node()) && names_entity_of_one_side(inner, numbering_));
        Fork& added = forks_.emplace_back(std::move(inner));
        fork.inner.push_back(&added);
        explore(added, is_sure, referee);
    }
}

}  // namespace reflectdiff::resolve
