#include "report/outline/links.hpp"

#include <algorithm>

#include "report/outline/fields.hpp"

namespace reflectdiff {

Entries LinkChanges::account_for(const Visit& visit, const ObjectRules& rules) {
    Entries reordered;
    mark_names_and_parents(visit.change);
    if (!rules.lists.empty()) find_lists(visit, rules, reordered);
    return reordered;
}

void LinkChanges::mark_names_and_parents(const Change& change) {
    for (const Change& child : change.children) mark_names_and_parents(child);
    if (change.op == Change::Op::descend || change.op == Change::Op::move) return;
    const auto is_told = [&](const Node* node) {
        while (node && node->size() == 1) node = &node->value(0);
        return node && !node->is_container() && branches_.tells_of(*node);
    };
    if (is_told(change.before) || is_told(change.after)) outliner_.mark_as_told(change);
}

void LinkChanges::find_lists(const Visit& visit, const ObjectRules& rules, Entries& reordered) {
    const Change& change = visit.change;
    if (change.op != Change::Op::descend || !change.before->is_map()) return;
    const auto is_list = [&](const Change& child) {
        const Node& key = child.after ? change.after->key(child.new_index) : change.before->key(child.old_index);
        return matches_any(rules.lists, key.text());
    };
    const auto may_lead_to_list = [&](const Change& child) {
        return outliner_.is_shown(child) &&
               (is_list(child) || (child.op == Change::Op::descend && child.before->is_map()));
    };
    visit_children(
        visit,
        [&](const Visit& child) {
            is_list(child.change) ? account_for_list(child, reordered) : find_lists(child, rules, reordered);
        },
        may_lead_to_list);
}

void LinkChanges::add_members(const Value& value, Scene& scene, Members& members) {
    for (std::size_t i = 0; i < value.size(); ++i) add_members(value.child(i), scene, members);
    if (value.node().is_container() || !value.refers() || value.refers_to_none()) return;
    if (Thing* thing = scene.named_by(value)) {
        members.things.push_back(thing);
    } else {
        members.unknown_ids.push_back(value.node().text());
    }
}

void LinkChanges::add_members_in_question(const Visit& list, Members& before, Members& after) {
    // A scene's roots may be thousands. Where some only came and others only went, the rest need not be looked up.
    const std::vector<Change>& edits = list.change.children;
    const auto only_comes_or_goes = [](const Change& edit) { return !edit.before || !edit.after; };
    if (!edits.empty() && std::ranges::all_of(edits, only_comes_or_goes)) {
        for (const Change& edit : edits) {
            edit.after ? add_members(list.after->child(edit.new_index), new_scene_, after)
                       : add_members(list.before->child(edit.old_index), old_scene_, before);
        }
        const auto is_new = [&](Thing* thing) { return !touched_.in_old_file(*thing); };
        if (before.things.empty() || std::ranges::all_of(after.things, is_new)) return;
        before = after = {};
    }
    if (list.before) add_members(*list.before, old_scene_, before);
    if (list.after) add_members(*list.after, new_scene_, after);
}

bool LinkChanges::has_own_entry(Thing& thing, Scene& scene) {
    const bool is_old = &scene == &old_scene_;
    if (!(is_old ? touched_.in_new_file(thing) : touched_.in_old_file(thing))) return true;
    Branch& branch = is_old ? branches_.of_old(scene.object_of(thing)) : branches_.of_new(scene.object_of(thing));
    branches_.compare(branch);
    return branch.entry.mark == Mark::moved;
}

void LinkChanges::account_for_list(const Visit& list, Entries& reordered) {
    Members before;
    Members after;
    add_members_in_question(list, before, after);
    bool is_accounted_for = before.unknown_ids == after.unknown_ids;

    const std::unordered_set<Thing*> listed_now(after.things.begin(), after.things.end());
    std::vector<Thing*> old_order;
    for (Thing* thing : before.things) {
        Thing* now = touched_.in_new_file(*thing);
        listed_now.contains(now) ? old_order.push_back(now)
                                 : void(is_accounted_for &= has_own_entry(*thing, old_scene_));
    }
    const std::unordered_set<Thing*> stayed(old_order.begin(), old_order.end());
    std::vector<Thing*> new_order;
    for (Thing* thing : after.things)
        stayed.contains(thing) ? new_order.push_back(thing)
                               : void(is_accounted_for &= has_own_entry(*thing, new_scene_));

    const bool has_same_members = old_order.size() == before.things.size() && new_order.size() == after.things.size();
    if (!is_accounted_for || old_order.size() != new_order.size() || (has_same_members && old_order == new_order))
        return;
    outliner_.mark_as_told(list.change);
    if (old_order == new_order) return;
    const auto names_of = [&](std::span<Thing* const> things) {
        std::vector<std::string> names;
        for (Thing* thing : things) {
            const bool is_listed_as_part =
                new_scene_.is_part(*thing) && !matches_any(thing->rules->implied, new_scene_.kind_of(*thing));
            names.push_back(is_listed_as_part ? new_scene_.kind_of(*thing)
                                              : new_scene_.name_of(new_scene_.object_of(*thing)));
        }
        return list_names(names);
    };
    // Only the stretch in which the two orders differ is named.
    const auto first = std::ranges::mismatch(old_order, new_order).in2;
    const auto last = std::mismatch(old_order.rbegin(), old_order.rend(), new_order.rbegin()).second.base();
    reordered.push_back({.mark = Mark::moved,
                         .path = list.path,
                         .phrases = {{Ink::plain, "reordered to "}, {Ink::cyan, names_of({first, last})}}});
}

}  // namespace reflectdiff
