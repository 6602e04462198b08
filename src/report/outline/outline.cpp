// For a file with objects, an outline is made in these steps:
//
//     touched    finds the entries that came, went or changed, and takes them away from the outline of all else
//     branches   gives each of their objects one place in a tree, and sees which were renamed or reparented
//     objects    fills the branches with the lines of `changes`, `values`, `properties` and `links`
//     groups     takes out what many branches have in common
//
// and this file then turns the branches into entries.
#include "report/outline/outline.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "reflect/entities.hpp"
#include "reflect/steps_into.hpp"
#include "report/outline/groups.hpp"
#include "report/outline/objects.hpp"
#include "report/outline/plan.hpp"
#include "report/outline/whole_file.hpp"

namespace reflectdiff {
namespace {

/// A new subtree with more objects than this shows the values of its root alone.
constexpr std::size_t most_objects_with_values = 40;

bool goes_with_parent(const Branch& branch) {
    return comes_or_goes(branch.entry.mark) && branch.parent && branch.parent->entry.mark == branch.entry.mark;
}

/// The objects that came or went with this one.
void add_followers(const Branch& branch, std::vector<Branch*>& followers) {
    for (Branch* child : branch.children) {
        if (!goes_with_parent(*child)) continue;
        followers.push_back(child);
        add_followers(*child, followers);
    }
}

/// Makes a subtree that came or went read as one thing.
void shorten_subtree(Branch& root) {
    std::vector<Branch*> followers;
    add_followers(root, followers);
    const auto is_value = [](const OutlineEntry& entry) { return entry.mark == Mark::none && entry.entries.empty(); };
    const auto holds_values = [&](const OutlineEntry& part) {
        return part.mark == Mark::none && std::ranges::all_of(part.entries, is_value);
    };
    std::vector<std::string> names;
    for (Branch* follower : followers) {
        names.push_back(follower->entry.name);
        if (root.entry.mark == Mark::inserted && followers.size() <= most_objects_with_values) continue;
        std::erase_if(follower->entry.entries, is_value);
        std::erase_if(follower->parts, holds_values);
        follower->is_in_group = root.entry.mark == Mark::deleted;
    }
    if (root.entry.mark == Mark::deleted && !names.empty())
        root.entry.phrases = {{Ink::plain, fmt::format("with {} below it: ", count_of(names.size(), "object"))},
                              {Ink::red, list_names(names)}};
}

void sort_by_name(std::vector<Branch*>& branches) {
    std::ranges::stable_sort(branches, comes_before,
                             [](const Branch* branch) -> std::string_view { return branch->entry.name; });
}

void add_subtree(Branch& branch, Entries& siblings, bool shorten) {
    if (branch.is_in_group) return;
    OutlineEntry& entry = branch.entry;
    std::ranges::move(branch.parts, std::back_inserter(entry.entries));
    const bool has_own_lines = entry.mark != Mark::none || !entry.entries.empty();
    if (shorten && entry.mark == Mark::inserted) {
        std::vector<Branch*> followers;
        std::ranges::copy_if(branch.children, std::back_inserter(followers),
                             [](const Branch* child) { return goes_with_parent(*child); });
        std::ranges::move(group_alike_objects(followers), std::back_inserter(entry.entries));
    }
    for (Branch* child : branch.children) add_subtree(*child, entry.entries, shorten);
    entry.is_derived = entry.mark == Mark::none && std::ranges::all_of(entry.entries, &OutlineEntry::is_derived);
    if (has_own_lines || entry.entries.size() > 1) return siblings.push_back(std::move(entry));
    if (entry.entries.empty()) return;
    entry.entries[0].name.insert(0, entry.name + '/');
    siblings.push_back(std::move(entry.entries[0]));
}

void add_objects(ReportOutline& outline, Scene& old_scene, Scene& new_scene, TouchedThings& touched,
                 ChangeOutliner& outliner, const OutlineOptions& options) {
    Branches branches(old_scene, new_scene, touched);
    ObjectOutliner(old_scene, new_scene, touched, branches, outliner, options).fill_branches();
    if (options.pictures) draw_plan(outline, branches, old_scene, new_scene);
    sort_by_name(branches.roots());
    std::vector<Branch*> subtrees;
    for (Branch& branch : branches.all()) {
        sort_by_name(branch.children);
        if (comes_or_goes(branch.entry.mark) && !goes_with_parent(branch)) subtrees.push_back(&branch);
    }
    Entries groups;
    const bool sums_up = options.shorten && options.sums_up;
    if (sums_up) {
        groups = group_alike_objects(subtrees);
        std::ranges::move(group_same_changes(branches), std::back_inserter(groups));
        for (Branch* subtree : subtrees) shorten_subtree(*subtree);
    }
    for (Branch* root : branches.roots()) add_subtree(*root, outline.entries, sums_up);
    std::ranges::move(groups, std::back_inserter(outline.entries));
}

/// A long list is told by the labels of its elements, if they have any.
Phrase brief_of_whole(const Value& value, Mark mark) {
    Phrase phrase = lone_value(value.node(), ink_of(mark), false);
    if (!value.node().is_list() || !contains(phrase.text, "...")) return phrase;
    std::vector<std::string> labels;
    for (std::size_t i = 0; i < value.size(); ++i) labels.push_back(label_of(value, i));
    std::erase(labels, "");
    phrase.text = count_of(value.size(), "element") + (labels.empty() ? "" : ": " + list_names(labels));
    return phrase;
}

ReportOutline outline_by_path(const Visit& root, const OutlineOptions& options) {
    const ChangeOutliner outliner(options);
    return {outliner.is_shown(root.change) ? outliner.entries_for(root, false) : Entries()};
}

ReportOutline outline_from_root(const Visit& root, const Comparison& comparison, const OutlineOptions& options) {
    ReportOutline outline;
    if (!root.after->may_hold(Feature::object) && !root.after->get(&Attributes::assets))
        return outline_by_path(root, options);
    Project project(*comparison.reflector, *root.after, {comparison.new_file.name(), comparison.old_file.name()});
    Scene old_scene(root.old_names, project);
    Scene new_scene(root.new_names, project);
    ChangeOutliner outliner(options, &old_scene, &new_scene);
    TouchedThings touched(old_scene, new_scene, outliner);
    touched.find_in_changes(root);
    if (outliner.is_shown(root.change)) outline.entries = outliner.entries_for(root, false);
    add_objects(outline, old_scene, new_scene, touched, outliner, options);
    // What means nothing in the scene, such as the order of the file's entries, is still shown if it is all there is.
    const bool says_nothing =
        std::ranges::all_of(outline.entries, &OutlineEntry::is_derived) && tally(root.change).real() > 0;
    if (says_nothing) return outline_by_path(root, options);
    if (!outline.plan.empty()) add_landmarks(outline, *root.after, new_scene);
    return outline;
}

}  // namespace

ReportOutline outline_of(const Comparison& comparison, const OutlineOptions& options) {
    ReportOutline outline;
    if (comparison.change)
        visit_root(comparison, [&](const Visit& root) { outline = outline_from_root(root, comparison, options); });
    return outline;
}

ReportOutline outline_of_whole_file(const Document& document, const Reflector& reflector, Mark mark,
                                    const OutlineOptions& options) {
    const Value root = reflector.root(document.root());
    if (!options.shorten || !root.may_hold(Feature::object)) return {list_every_value(root, mark, options)};
    Project project(reflector, root, {document.source().name()});
    const Document nothing = Document::parse(Source());
    EntityNames names(root);
    EntityNames no_names(reflector.root(nothing.root()));
    Scene old_scene(mark == Mark::deleted ? names : no_names, project);
    Scene new_scene(mark == Mark::deleted ? no_names : names, project);
    ChangeOutliner outliner(options, &old_scene, &new_scene);
    TouchedThings touched(old_scene, new_scene, outliner);
    Path path;
    if (!touched.find_in_value(root, mark, path, nullptr)) return {list_every_value(root, mark, options)};

    // What stands beside the objects takes a line for each of the root's entries.
    ReportOutline outline;
    std::set<Step> ways_to_objects;
    for (const TouchedThing& thing : touched.all()) ways_to_objects.insert(thing.path[0]);
    const Steps steps = steps_into(root, false);
    for (std::size_t i = 0; i < root.size(); ++i) {
        const Value value = root.child(i);
        if (ways_to_objects.contains(steps(i)) || value.is_hidden() || (value.is_derived() && !options.derived))
            continue;
        outline.entries.push_back({.mark = mark,
                                   .path = {steps(i)},
                                   .phrases = {brief_of_whole(value, mark)},
                                   .is_derived = value.is_derived()});
        spell_lone_value(outline.entries.back(), value.node(), mark, options);
    }
    add_objects(outline, old_scene, new_scene, touched, outliner, options);
    return outline;
}

std::string shown_path(const OutlineEntry& entry) {
    if (entry.path.empty()) return {};
    std::string path = to_string(entry.path);
    if (!entry.starts_at_root && path[0] != '[') path.insert(0, ".");
    return path;
}

std::string whole_path(const std::string& above, const OutlineEntry& entry) {
    if (above.empty() || above == "." || (entry.starts_at_root && !entry.path.empty())) return to_string(entry.path);
    return above + shown_path(entry);
}

bool only_holds_objects(const OutlineEntry& entry) {
    const auto is_object = [](const OutlineEntry& below) { return below.kind == OutlineEntry::Kind::object; };
    return is_object(entry) && entry.mark == Mark::none && std::ranges::all_of(entry.entries, is_object);
}

}  // namespace reflectdiff
