#include "report/outline/touched.hpp"

#include <algorithm>

#include "reflect/entities.hpp"
#include "reflect/steps_into.hpp"

namespace reflectdiff {
namespace {

/// Whether a value has nothing but its objects and the key that its path shows, as `{kind: Wall, objects: [...]}` does.
bool is_only_a_wrapper(const Node& node, const Step& step) {
    return node.is_list() || node.size() <= step.where.size() + 1;
}

}  // namespace

void TouchedThings::find_in_changes(const Visit& root) {
    if (root.change.op == Change::Op::descend) find_below(root, nullptr, nullptr);
    rejoin_moved();
}

void TouchedThings::find_below(const Visit& visit, Thing* old_holder, Thing* new_holder) {
    const auto on_child = [&](const Visit& child) {
        const Change& change = child.change;
        if (!child.either().may_hold(Feature::object)) return;
        Thing* before = child.before ? old_scene_.thing_at(*visit.before, change.old_index) : nullptr;
        Thing* after = child.after ? new_scene_.thing_at(*visit.after, change.new_index) : nullptr;
        if (!child.before || !child.after) {
            const Mark mark = child.after ? Mark::inserted : Mark::deleted;
            Thing* holder = child.after ? new_holder : old_holder;
            Path path = child.path;
            if (Thing* thing = child.after ? after : before) {
                add_whole(*thing, mark, path, holder);
                outliner_.leave_out(change);
            } else if (find_in_value(child.either(), mark, path, holder) &&
                       is_only_a_wrapper(child.either().node(), path.back())) {
                outliner_.leave_out(change);
            }
            return;
        }
        const bool is_thing = before && after;
        if (is_thing) {
            before->holder = old_holder;
            after->holder = new_holder;
            counterparts_[before] = after;
            counterparts_[after] = before;
            touched_.push_back({before, after, &change, child.path});
            outliner_.leave_out(change);
        }
        if (change.op == Change::Op::descend)
            find_below(child, is_thing ? before : old_holder, is_thing ? after : new_holder);
    };
    // Where objects are tied by references, their order in the file is not that of the scene.
    for (const Change& child : visit.change.children) {
        if (child.op != Change::Op::move) continue;
        const ObjectRules* rules = visit.before->child(child.old_index).get(&Attributes::object).get();
        if (rules && (!rules->parent.empty() || rules->children)) outliner_.mark_as_told(child);
    }
    visit_children(visit, on_child, [&](const Change& child) {
        return child.op != Change::Op::move && (child.before ? child.before : child.after)->is_container() &&
               outliner_.is_shown(child);
    });
}

void TouchedThings::add_whole(Thing& thing, Mark mark, Path& path, Thing* holder) {
    thing.holder = holder;
    counterparts_[&thing] = nullptr;
    touched_.push_back(mark == Mark::inserted ? TouchedThing{.after = &thing, .path = path}
                                              : TouchedThing{.before = &thing, .path = path});
    find_in_value(thing.entry->container.child(thing.entry->index), mark, path, &thing);
}

bool TouchedThings::find_in_value(const Value& value, Mark mark, Path& path, Thing* holder) {
    const std::size_t found_before = touched_.size();
    const Steps steps = steps_into(value, false);
    for (std::size_t i = 0; i < value.size(); ++i) {
        if (!value.node().value(i).is_container()) continue;
        const Value entry = value.child(i);
        if (!entry.may_hold(Feature::object) || entry.is_hidden()) continue;
        path.push_back(steps(i));
        if (Thing* thing = (mark == Mark::inserted ? new_scene_ : old_scene_).thing_at(value, i)) {
            add_whole(*thing, mark, path, holder);
        } else {
            find_in_value(entry, mark, path, holder);
        }
        path.pop_back();
    }
    return touched_.size() > found_before;
}

void TouchedThings::rejoin_moved() {
    const auto lasting_id = [](const Thing& thing) {
        const Value& container = thing.entry->container;
        const bool has_one =
            container.defines() && container.get(&Attributes::stable) && !is_numbered_by_index(container);
        return has_one ? *container.defines() + '\n' + id_of(container, thing.entry->index).text : "";
    };
    std::unordered_map<std::string, Thing*> gone;
    for (const TouchedThing& touched : touched_) {
        if (!touched.after) gone.try_emplace(lasting_id(*touched.before), touched.before);
    }
    gone.erase("");
    for (TouchedThing& touched : touched_) {
        const auto found = touched.before || gone.empty() ? gone.end() : gone.find(lasting_id(*touched.after));
        if (found == gone.end()) continue;
        touched.before = found->second;
        gone.erase(found);
        counterparts_[touched.before] = touched.after;
        counterparts_[touched.after] = touched.before;
        const auto value_of = [](const Thing* thing) { return thing->entry->container.child(thing->entry->index); };
        if (std::optional<Change> change = diff_values(value_of(touched.before), value_of(touched.after)).change) {
            touched.change = &changes_of_rejoined_.emplace_back(std::move(*change));
            leave_out_objects(visit_of(touched));
        }
    }
    std::erase_if(touched_,
                  [&](const TouchedThing& touched) { return !touched.after && counterparts_.at(touched.before); });
}

void TouchedThings::leave_out_objects(const Visit& visit) {
    if (visit.change.op != Change::Op::descend) return;
    visit_children(visit, [&](const Visit& child) {
        const bool is_object = child.either().has(Feature::object) && child.change.op != Change::Op::move;
        is_object ? outliner_.leave_out(child.change) : leave_out_objects(child);
    });
}

Visit TouchedThings::visit_of(const TouchedThing& touched) const {
    static const Path here;
    const Thing::Entry& before = *touched.before->entry;
    const Thing::Entry& after = *touched.after->entry;
    return {*touched.change,
            nullptr,
            here,
            before.container.child(before.index),
            after.container.child(after.index),
            old_scene_.names(),
            new_scene_.names()};
}

Thing* TouchedThings::counterpart(Thing& thing, Scene& own, Scene& other) {
    if (const auto known = counterparts_.find(&thing); known != counterparts_.end()) return known->second;
    Thing* found = nullptr;
    if (!thing.entry) {
        Thing* holder = thing.holder ? counterpart(*thing.holder, own, other) : nullptr;
        if (holder || !thing.holder) found = &other.implied(holder, own.name_of(thing));
    } else if (const Value& container = thing.entry->container; container.defines()) {
        found = other.with_id(*container.defines(), own.names().id_in_references(container, thing.entry->index));
        // An id may have been given to another thing.
        const auto taken = found ? counterparts_.find(found) : counterparts_.end();
        if (taken != counterparts_.end() && taken->second != &thing) found = nullptr;
    }
    return counterparts_[&thing] = found;
}

Thing* TouchedThings::in_new_file(Thing& old_thing) {
    return counterpart(old_thing, old_scene_, new_scene_);
}

Thing* TouchedThings::in_old_file(Thing& new_thing) {
    return counterpart(new_thing, new_scene_, old_scene_);
}

}  // namespace reflectdiff
