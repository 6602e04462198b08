#include "merge/resolve/grouping.hpp"

#include <algorithm>
#include <numeric>

#include "merge/resolve/prober.hpp"
#include "reflect/entities.hpp"

namespace reflectdiff::resolve {
namespace {

/// Sets of parts, which can be joined.
class Ties {
public:
    explicit Ties(const Forks& forks) : forks_(forks), leaders_(forks.all().size()) {
        std::iota(leaders_.begin(), leaders_.end(), std::size_t{0});
    }

    void join(const Fork& a, const Fork& b) { leaders_[leader_of(a.number)] = leader_of(b.number); }

    [[nodiscard]] std::vector<Group> groups() {
        std::vector<Group> groups;
        std::map<std::size_t, std::size_t> places;
        for (const Fork& fork : forks_.all()) {
            if (!fork.is_part()) continue;
            const auto [place, is_new] = places.try_emplace(leader_of(fork.number), groups.size());
            if (is_new) groups.emplace_back();
            groups[place->second].push_back(&fork);
        }
        return groups;
    }

private:
    std::size_t leader_of(std::size_t number) {
        while (leaders_[number] != number) number = leaders_[number] = leaders_[leaders_[number]];
        return number;
    }

    const Forks& forks_;
    std::vector<std::size_t> leaders_;
};

/// What one side's value says of the fate of entities: that one exists, where it is listed, or who its parent is. Each
/// statement is the entity, with any detail.
using Statements = std::set<std::pair<EntityKey, std::string>>;

Statements statements_of(const Fork& fork, Side side, const CommonNumbering& numbering) {
    Statements statements;
    if (!fork.values[side]) return statements;
    if (fork.entity) statements.emplace(*fork.entity, name_of(side));
    for_each_definition(*fork.values[side], [&](const Value& container, const LazyPath& /*lazy_path*/) {
        for (std::size_t i = 0; i < container.size(); ++i)
            statements.emplace(numbering.key_of(side, container, i), "exists");
    });
    for_each_sure_reference(*fork.values[side], [&](const Reference& reference) {
        const EntityKey target{reference.space, reference.id()};
        const Attributes* relation = reference.is_key ? nullptr : reference.value.relation();
        if (relation && relation->parent) {
            const std::optional<EntityKey> inner = entity_around(reference.lazy_path, side, numbering);
            if (const EntityKey* child = inner ? &*inner : fork.enclosing_entity())
                statements.emplace(*child, "has the parent " + target.id);
        }
        if (!numbering.is_in(side, target)) return;
        const bool is_listed = relation && !relation->parent;
        if (is_listed || !numbering.is_in(opposite(side), target) || numbering.guessed(Side::theirs).contains(target))
            statements.emplace(target, is_listed ? "is listed" : "is named");
    });
    return statements;
}

/// The objects that some mix of the two hierarchies would put above this one.
std::set<EntityKey> possible_ancestors(const EntityKey& object, const BothObjectPaths& paths) {
    std::set<EntityKey> found;
    for (std::vector waiting{object}; !waiting.empty();) {
        const EntityKey current = std::move(waiting.back());
        waiting.pop_back();
        for (const Side side : ours_and_theirs) {
            const std::optional<EntityKey> parent = paths[side]->parent_of(current);
            if (parent && found.insert(*parent).second) waiting.push_back(*parent);
        }
    }
    return found;
}

/// Objects that could each end up above the other get their parents from one side. `parts` has one for each entity
/// whose fate differs.
void tie_possible_cycles(const std::map<EntityKey, const Fork*>& parts, const BothObjectPaths& paths, Ties& ties) {
    std::map<EntityKey, std::pair<const Fork*, std::set<EntityKey>>> reparented;
    for (const auto& [entity, part] : parts) {
        if (paths.ours->parent_of(entity) == paths.theirs->parent_of(entity)) continue;
        const EntityKey object = paths.ours->object_of(entity);
        reparented.try_emplace(object, part, possible_ancestors(object, paths));
    }
    for (const auto& [object, own] : reparented) {
        for (const EntityKey& ancestor : own.second) {
            const auto other = reparented.find(ancestor);
            if (other != reparented.end() && other->second.second.contains(object))
                ties.join(*own.first, *other->second.first);
        }
    }
}

/// Gives the parts that concern the fate of some entity.
std::set<const Fork*> tie_by_entities(const Forks& forks, const BothObjectPaths& paths, Ties& ties) {
    std::set<const Fork*> tied;
    std::map<EntityKey, const Fork*> first_about;
    for (const Fork& fork : forks.all()) {
        if (fork.kind != Fork::Kind::whole) continue;
        std::vector<Statements::value_type> disputed;
        std::ranges::set_symmetric_difference(statements_of(fork, Side::ours, forks.numbering()),
                                              statements_of(fork, Side::theirs, forks.numbering()),
                                              std::back_inserter(disputed));
        for (const auto& statement : disputed)
            ties.join(fork, *first_about.try_emplace(statement.first, &fork).first->second);
        if (!disputed.empty()) tied.insert(&fork);
    }
    tie_possible_cycles(first_about, paths, ties);
    return tied;
}

/// In a list with no key, the elements that the sides have in one gap may be rival versions of one thing. And a list
/// that may not be empty needs the elements of one side or the other.
void tie_rival_elements(const Fork& list, Ties& ties) {
    const std::vector<Origin>& entries = list.candidates.entries;
    const auto is_shared = [](const Origin& entry) { return entry.is_in(Side::ours) && entry.is_in(Side::theirs); };
    const bool may_run_empty = list.values.ours->get(&Attributes::nonempty) && std::ranges::none_of(entries, is_shared);
    if (!list.is_sequence && !may_run_empty) return;
    auto inner = list.inner.begin();
    const Fork* rival = nullptr;
    for (const Origin& entry : entries) {
        const bool differs =
            inner != list.inner.end() && (*inner)->origin.ours == entry.ours && (*inner)->origin.theirs == entry.theirs;
        const Fork* fork = differs ? *inner++ : nullptr;
        if (is_shared(entry)) fork = nullptr;
        if (fork && rival) ties.join(*fork, *rival);
        rival = fork;
    }
}

/// The innermost entity or element that a part is inside. Null if there is none.
const Fork* thing_around(const Fork& part) {
    const Fork* thing = part.outer;
    while (thing && !thing->entity && !(thing->outer && thing->outer->is_sequence)) thing = thing->outer;
    return thing;
}

/// A value that only one side changed is no conflict by itself. If it differs all the same, the merge did not dare to
/// mix the two versions of the thing that it is in, and so those values of one thing go together.
void tie_one_sided_changes(const Forks& forks, const std::set<const Fork*>& explained, Ties& ties) {
    std::map<const Fork*, const Fork*> first_in;
    for (const Fork& fork : forks.all()) {
        if (fork.kind != Fork::Kind::whole || explained.contains(&fork) || !fork.sole_changer()) continue;
        if (const Fork* thing = thing_around(fork); thing && thing->values.base)
            ties.join(fork, *first_in.try_emplace(thing, &fork).first->second);
    }
}

/// The size of a grid is repeated in places that no schema ties to it, such as the head of a tile map.
bool is_resized_grid(const Fork& fork) {
    const auto& [base, ours, theirs] = fork.values;
    return fork.kind == Fork::Kind::whole && ours && theirs && ours->grid_width() &&
           (ours->grid_width() != theirs->grid_width() || ours->grid_height() != theirs->grid_height());
}

}  // namespace

std::vector<Group> group_parts(const Forks& forks, const BothObjectPaths& paths, const Mixer& mixer) {
    Ties ties(forks);
    tie_one_sided_changes(forks, tie_by_entities(forks, paths, ties), ties);
    const bool is_one_choice = std::ranges::any_of(forks.all(), is_resized_grid);
    for (const Fork& fork : forks.all()) {
        if (fork.is_open()) tie_rival_elements(fork, ties);
        if (is_one_choice) ties.join(fork, forks.root());
    }
    Prober prober(forks, mixer);
    while (true) {
        const std::vector<const Fork*> parts = prober.find_dependency(ties.groups());
        if (parts.empty()) return ties.groups();
        for (const Fork* part : parts) ties.join(*part, *parts.front());
    }
}

}  // namespace reflectdiff::resolve
