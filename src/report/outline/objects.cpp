#include "report/outline/objects.hpp"

#include <algorithm>

#include "reflect/steps_into.hpp"
#include "report/outline/fields.hpp"

namespace reflectdiff {
namespace {

constexpr OutlineEntry::Kind part_kind = OutlineEntry::Kind::part;

bool has_wrapper(const Thing& thing) {
    return &thing.entry->fields.node() != &thing.entry->container.node().value(thing.entry->index);
}

Path path_to_fields(const Thing& thing, Path path) {
    if (has_wrapper(thing)) path.push_back(key_step(thing.entry->container.node().value(thing.entry->index).key(0)));
    return path;
}

std::string kind_of_part(const Value& part, const Step& step, const ObjectRules& rules) {
    if (const Node* kind = first_text(part, rules.part_kind)) return short_type_name(kind->text());
    return step.kind == Step::Kind::key ? short_type_name(step.name) : to_string({step});
}

/// Calls `visit` for the change at the end of a path of keys, if there is one.
void visit_change_at(const Visit& from, std::span<const Step> path, const std::function<void(const Visit&)>& visit) {
    if (path.empty()) return visit(from);
    const Change& change = from.change;
    if (change.op != Change::Op::descend || !change.before->is_map()) return;
    const auto is_on_the_way = [&](const Change& child) {
        return (child.after ? change.after->key(child.new_index) : change.before->key(child.old_index)).text() ==
               path[0].name;
    };
    visit_children(from, [&](const Visit& child) { visit_change_at(child, path.subspan(1), visit); }, is_on_the_way);
}

bool has_objects_inside(const Value& fields) {
    for (std::size_t i = 0; i < fields.size(); ++i) {
        const Value field = fields.child(i);
        if (field.size() > 0 && field.may_hold(Feature::object) && field.child(0).has(Feature::object)) return true;
    }
    return false;
}

void append(Entries& entries, Entries more) {
    std::ranges::move(more, std::back_inserter(entries));
}

}  // namespace

Branch& ObjectOutliner::branch_of(const TouchedThing& touched) {
    return touched.after ? branches_.of_new(new_scene_.object_of(*touched.after))
                         : branches_.of_old(old_scene_.object_of(*touched.before));
}

void ObjectOutliner::fill_branches() {
    // Every object's fate comes first, since it decides how its parts and the lists that name it are shown.
    for (const TouchedThing& touched : touched_.all()) {
        Branch& branch = branch_of(touched);
        Thing* thing = touched.after ? touched.after : touched.before;
        if (touched.before && touched.after) branches_.compare(branch);
        if (thing != (touched.after ? branch.after : branch.before)) continue;
        if (!touched.before || !touched.after) branch.entry.mark = touched.after ? Mark::inserted : Mark::deleted;
        branch.entry.path = touched.change ? touched.path : path_to_fields(*thing, touched.path);
    }
    for (const TouchedThing& touched : touched_.all()) {
        if (!touched.before || !touched.after) add_whole(touched);
        if (!touched.change) continue;
        const Visit visit = touched_.visit_of(touched);
        const std::vector<Change>& inner = touched.change->children;
        if (has_wrapper(*touched.after) && inner.size() == 1 && inner[0].op == Change::Op::descend) {
            visit_children(visit, [&](const Visit& fields) {
                TouchedThing unwrapped = touched;
                unwrapped.path.push_back(fields.path.back());
                add_changes(unwrapped, {fields.change, nullptr, visit.path, fields.before, fields.after,
                                        visit.old_names, visit.new_names});
            });
        } else {
            add_changes(touched, visit);
        }
    }
    for (Branch& branch : branches_.all()) put_parts_in_order(branch);
}

void ObjectOutliner::add_whole(const TouchedThing& touched) {
    const Mark mark = touched.after ? Mark::inserted : Mark::deleted;
    Scene& scene = touched.after ? new_scene_ : old_scene_;
    Thing& thing = touched.after ? *touched.after : *touched.before;
    const ObjectRules& rules = *thing.rules;
    const Value& fields = thing.entry->fields;
    Branch& branch = branch_of(touched);
    const std::string kind = scene.kind_of(thing);
    const Path path = path_to_fields(thing, touched.path);
    if (&scene.object_of(thing) != &thing) {
        const bool is_placeholder = scene.is_placeholder(thing);
        if (is_placeholder && options_.shorten) return;
        OutlineEntry part{.kind = part_kind,
                          .mark = mark,
                          .path = path,
                          .starts_at_root = true,
                          .title = kind,
                          .is_derived = is_placeholder};
        return add_whole_part(branch, std::move(part), fields, rules, branch.entry.mark == mark);
    }

    if (const std::optional<Value> source = Scene::source_of(thing)) {
        branch.entry.part_names.push_back(
            scene.name_of_reference(source->node()).value_or(std::string(source->node().text())));
    } else if (!kind.empty() && kind != branch.entry.name && !matches_any(rules.implied, kind)) {
        branch.entry.part_names.push_back(kind);
    }
    if (const Node* holder = rules.parts.empty() ? nullptr : fields.node().find(rules.parts);
        holder && holder->is_container()) {
        const Path to_parts{{.name = rules.parts}};
        const Value parts = field_at(fields, to_parts).value();
        const Steps steps = steps_into(parts, false);
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const Value value = parts.child(i);
            if (value.is_hidden() || (options_.shorten && value.is_derived())) continue;
            OutlineEntry part{.kind = part_kind,
                              .mark = mark,
                              .path = {to_parts[0], steps(i)},
                              .title = kind_of_part(value, steps(i), rules),
                              .is_derived = value.is_derived()};
            add_whole_part(branch, std::move(part), value, rules, true);
        }
    }
    if (options_.spell_value && !has_objects_inside(fields))
        spell_lone_value(branch.entry, fields.node(), mark, options_);
    if (mark == Mark::deleted && options_.shorten) return;
    append(branch.entry.entries,
           ValueLister(scene, rules, mark, options_).values_of(fields, kind, scene.parent_of(thing)));
    if (rules.properties && options_.shorten) properties_.add_values(thing, path);
    cut_values(branch.entry.entries);
}

void ObjectOutliner::add_whole_part(Branch& branch, OutlineEntry part, const Value& value, const ObjectRules& rules,
                                    bool is_with_object) {
    const Mark mark = part.mark;
    const bool is_brief = options_.shorten && is_with_object;
    const bool is_routine = matches_any(rules.routine, part.title);
    if (is_brief && is_routine) return;
    if (!is_brief || mark == Mark::inserted) {
        part.entries = ValueLister(mark == Mark::inserted ? new_scene_ : old_scene_, rules, mark, options_)
                           .values_of(value, part.title);
        cut_values(part.entries);
    }
    // A part that is written inside its object is spelled with that.
    if (!is_with_object || part.starts_at_root) spell_lone_value(part, value.node(), mark, options_);
    if (part.is_derived) mark_as_derived(part);
    if (is_with_object && !is_routine && !part.is_derived && !matches_any(rules.implied, part.title))
        branch.entry.part_names.push_back(part.title);
    if (is_brief) part.mark = Mark::none;
    if (!is_brief || !part.entries.empty() || part.old_value || part.new_value) branch.parts.push_back(std::move(part));
}

void ObjectOutliner::add_changes(const TouchedThing& touched, const Visit& fields) {
    Thing& thing = *touched.after;
    const ObjectRules& rules = *thing.rules;
    Branch& branch = branch_of(touched);
    const bool is_object = branch.after == &thing;
    outliner_.use_rules(rules);
    Entries entries = links_.account_for(fields, rules);
    if (is_object && rules.properties) {
        visit_change_at(fields, rules.properties->list,
                        [&](const Visit& list) { properties_.add_changes(thing, touched.path, list); });
    }
    if (is_object && !rules.parts.empty()) {
        visit_change_at(fields, Path{{.name = rules.parts}},
                        [&](const Visit& parts) { add_changes_of_parts(branch, parts, rules); });
    }
    const auto is_shown = [&](const Change& child) { return outliner_.is_shown(child); };
    if (fields.change.op != Change::Op::descend || std::ranges::any_of(fields.change.children, is_shown))
        append(entries, outliner_.entries_for(fields, false));

    if (is_object) {
        branch.entry.path = touched.path;
        return append(branch.entry.entries, std::move(entries));
    }
    // An object is found by the part that names its parent, if nothing else of it changed.
    if (branch.entry.path.empty() && branch.entry.mark == Mark::moved && branch.entry.entries.empty())
        branch.entry.path = touched.path;
    if (entries.empty()) return;
    const bool is_derived = std::ranges::all_of(entries, &OutlineEntry::is_derived);
    branch.parts.push_back({.kind = part_kind,
                            .path = touched.path,
                            .starts_at_root = true,
                            .title = new_scene_.kind_of(thing),
                            .is_derived = is_derived,
                            .entries = std::move(entries)});
}

void ObjectOutliner::add_changes_of_parts(Branch& branch, const Visit& parts, const ObjectRules& rules) {
    if (parts.change.op != Change::Op::descend) return;
    const auto add_part = [&](const Visit& visit) {
        const Change& change = visit.change;
        OutlineEntry part{
            .kind = part_kind, .path = visit.path, .title = kind_of_part(visit.either(), visit.path.back(), rules)};
        if (change.before && change.after) {
            part.entries = outliner_.entries_for(visit, false);
            part.is_derived = std::ranges::all_of(part.entries, &OutlineEntry::is_derived);
            branch.parts.push_back(std::move(part));
        } else {
            part.mark = change.after ? Mark::inserted : Mark::deleted;
            part.is_derived = outliner_.is_derived(change);
            add_whole_part(branch, std::move(part), visit.either(), rules, false);
        }
        outliner_.leave_out(change);
    };
    visit_children(parts, add_part,
                   [&](const Change& part) { return part.op != Change::Op::move && outliner_.is_shown(part); });
}

/// Parts that are entries of their own stand in the file in the order of their ids, which is no order to a reader.
void ObjectOutliner::put_parts_in_order(Branch& branch) {
    Thing* object = branch.after ? branch.after : branch.before;
    if (branch.parts.size() < 2 && branch.entry.part_names.size() < 2) return;
    Scene& scene = branch.after ? new_scene_ : old_scene_;
    std::unordered_map<std::string, std::size_t> ranks;
    for (Thing* part : scene.listed_parts(*object)) ranks.try_emplace(scene.kind_of(*part), ranks.size());
    const auto rank_of = [&](const std::string& kind) { return ranks.contains(kind) ? ranks.at(kind) : ranks.size(); };
    std::ranges::stable_sort(branch.entry.part_names, {}, rank_of);
    std::ranges::stable_sort(branch.parts, {}, [&](const OutlineEntry& part) { return rank_of(part.title); });
}

}  // namespace reflectdiff
