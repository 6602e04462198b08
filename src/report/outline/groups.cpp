#include "report/outline/groups.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/outline/fields.hpp"
#include "report/outline/repeats.hpp"

namespace reflectdiff {
namespace {

constexpr std::size_t fewest_objects_in_a_group = 3;

/// The pattern for what stands at this path in any object.
Path for_any_object(Path path) {
    for (Step& step : path) {
        if (step.kind == Step::Kind::any_depth) return {path.data(), &step};
        if (step.kind == Step::Kind::where || step.kind == Step::Kind::index) step = {Step::Kind::any_index};
        const auto digits = static_cast<std::size_t>(std::ranges::count_if(step.name, is_digit));
        const bool is_id = digits > 0 && (digits == step.name.size() || digits > 3);
        if (step.kind == Step::Kind::key && is_id && &step == &path.back()) step = {Step::Kind::glob, "*"};
    }
    return path;
}

OutlineEntry group_of(std::span<const Branch* const> members) {
    OutlineEntry group{
        .kind = OutlineEntry::Kind::group, .path = for_any_object(members[0]->entry.path), .starts_at_root = true};
    for (const Branch* member : members) group.members.push_back(member->entry.title);
    std::ranges::stable_sort(group.members, comes_before);
    group.title = fmt::format("{}: {}", count_of(members.size(), "object"), list_titles(group.members));
    return group;
}

/// One change of one object.
struct Occurrence {
    Branch* branch;
    OutlineEntry* part;  ///< The heading that it is under, if any.
    OutlineEntry* change;
};

/// The name of the field that a change inserts or deletes, if that is what it does.
std::string_view field_that_comes_or_goes(const OutlineEntry& change) {
    const bool is_field = change.kind == OutlineEntry::Kind::change && comes_or_goes(change.mark) &&
                          change.title.empty() && !change.path.empty() && change.path.back().kind == Step::Kind::key;
    return is_field ? std::string_view(change.path.back().name) : std::string_view();
}

/// An editor that saves an older file adds every field that it has gained since, most of them empty.
bool is_empty_field(const OutlineEntry& change) {
    static const std::set<std::string_view> empty_values{"0", "0.0", "false", "null", "none", "[]", "{}", "\"\""};
    return !field_that_comes_or_goes(change).empty() && empty_values.contains(change.phrases[0].text);
}

bool is_routine_field(const Branch& branch, const OutlineEntry& change) {
    const std::string_view field = field_that_comes_or_goes(change);
    return !field.empty() && branch.after && branch.after->rules && matches_any(branch.after->rules->routine, field);
}

std::vector<std::vector<Occurrence>> find_same_changes(Branches& branches) {
    std::unordered_map<std::string, std::size_t> by_signature;
    std::vector<std::vector<Occurrence>> same;
    const auto add = [&](Branch& branch, OutlineEntry* part, OutlineEntry& change) {
        std::string signature = is_routine_field(branch, change)
                                    ? std::string{static_cast<char>(change.mark), change.is_derived ? 'D' : 'R'}
                                    : signature_of(change);
        if (signature.empty()) return;
        signature.append(part ? part->title : "")
            .append("\n")
            .append(change.title.empty() ? to_string(change.path) : "");
        const auto [found, is_new] = by_signature.try_emplace(std::move(signature), same.size());
        std::vector<Occurrence>& others = is_new ? same.emplace_back() : same[found->second];
        // A second part of the same kind keeps its change, so that the group does not hide it.
        if (others.empty() || others.back().branch != &branch) others.push_back({&branch, part, &change});
    };
    for (Branch& branch : branches.all()) {
        if (comes_or_goes(branch.entry.mark)) continue;
        for (OutlineEntry& change : branch.entry.entries) add(branch, nullptr, change);
        for (OutlineEntry& part : branch.parts) {
            if (part.mark != Mark::none) {
                add(branch, nullptr, part);
                continue;
            }
            for (OutlineEntry& change : part.entries) add(branch, &part, change);
        }
    }
    // Where there are many empty fields, they all go to the end, so that they do not bury what was done on purpose.
    const auto is_empty = [](const std::vector<Occurrence>& of_one) { return is_empty_field(*of_one[0].change); };
    std::set<const Branch*> with_empty_fields;
    for (const std::vector<Occurrence>& of_one : same) {
        for (const Occurrence& occurrence : is_empty(of_one) ? std::span(of_one) : std::span<const Occurrence>())
            with_empty_fields.insert(occurrence.branch);
    }
    std::erase_if(same, [&](const std::vector<Occurrence>& of_one) {
        return of_one.size() < fewest_objects_in_a_group &&
               !(is_empty(of_one) && with_empty_fields.size() >= fewest_to_sum_up);
    });
    std::ranges::stable_partition(same, std::not_fn(is_empty));
    return same;
}

void add_to_group(OutlineEntry& group, std::span<const Occurrence> occurrences) {
    const Occurrence& first = occurrences[0];
    OutlineEntry change = *first.change;
    if (std::ranges::any_of(occurrences,
                            [&](const Occurrence& other) { return other.change->phrases != change.phrases; }) &&
        change.kind == OutlineEntry::Kind::change) {
        change.phrases = {{Ink::plain, "various values"}};
        change.old_value = change.new_value = std::nullopt;
    }
    if (change.starts_at_root || change.kind == OutlineEntry::Kind::part) change.path = for_any_object(change.path);
    if (!first.part) return group.entries.push_back(std::move(change));
    const auto is_its_part = [&](const OutlineEntry& part) {
        return part.kind == first.part->kind && part.mark == Mark::none && part.title == first.part->title;
    };
    auto part = std::ranges::find_if(group.entries, is_its_part);
    if (part == group.entries.end()) {
        part = group.entries.insert(part, {.kind = OutlineEntry::Kind::part,
                                           .path = for_any_object(first.part->path),
                                           .starts_at_root = first.part->starts_at_root,
                                           .title = first.part->title,
                                           .is_derived = true});
    }
    part->is_derived &= change.is_derived;
    part->entries.push_back(std::move(change));
}

/// `Wall (12)` and `Wall_3` as `Wall`.
std::string_view without_number(std::string_view name) {
    return name.substr(0, name.find_last_not_of("0123456789 ()_-.#") + 1);
}

/// Equal for subtrees with the same names and parts. Empty if something in it did not come or go with it.
std::string shape_of_subtree(const Branch& branch) {
    std::vector<std::string> below;
    for (const Branch* child : branch.children) {
        below.push_back(child->entry.mark == branch.entry.mark ? shape_of_subtree(*child) : "");
        if (below.back().empty()) return {};
    }
    const auto is_changed_part = [](const OutlineEntry& part) {
        return part.mark != Mark::none ||
               std::ranges::any_of(part.entries, [](const OutlineEntry& value) { return value.mark != Mark::none; });
    };
    if (std::ranges::any_of(branch.parts, is_changed_part)) return {};
    std::ranges::sort(below);
    return fmt::format("{}{}[{}]({})", static_cast<char>(branch.entry.mark), without_number(branch.entry.name),
                       join(branch.entry.part_names, ","), join(below, ","));
}

/// Calls `visit` with each value of a subtree, and a text that is equal for equal values in the same place.
void visit_values(const Branch& branch, const std::string& place,
                  const std::function<void(const OutlineEntry&, const std::string&)>& visit) {
    for (const OutlineEntry& value : branch.entry.entries)
        visit(value, fmt::format("{}\n{}", place, signature_of(value)));
    for (const OutlineEntry& part : branch.parts) {
        for (const OutlineEntry& value : part.entries)
            visit(value, fmt::format("{}{}\n{}", place, part.title, signature_of(value)));
    }
    for (const Branch* child : branch.children)
        visit_values(*child, fmt::format("{}/{}", place, without_number(child->entry.name)), visit);
}

void add_names_below(const Branch& branch, std::vector<std::string>& names) {
    for (const Branch* child : branch.children) {
        names.push_back(child->entry.name);
        add_names_below(*child, names);
    }
}

OutlineEntry group_of_alike(std::span<const Branch* const> members) {
    std::unordered_map<std::string, std::size_t> counts;
    for (const Branch* member : members)
        visit_values(*member, {}, [&](const OutlineEntry&, const std::string& text) { ++counts[text]; });
    std::set<std::string> differing;
    std::set<const OutlineEntry*> shared;
    for (const Branch* member : members) {
        visit_values(*member, {}, [&](const OutlineEntry& value, const std::string& text) {
            const bool is_shared = counts[text] >= members.size();
            if (is_shared && member == members[0]) shared.insert(&value);
            if (!is_shared && !value.title.empty()) differing.insert(value.title);
        });
    }
    const auto shared_among = [&](const Entries& values) {
        Entries kept;
        std::ranges::copy_if(values, std::back_inserter(kept),
                             [&](const OutlineEntry& value) { return shared.contains(&value); });
        return kept;
    };
    const Branch& first = *members[0];
    OutlineEntry group = group_of(members);
    group.mark = first.entry.mark;
    group.part_names = first.entry.part_names;
    group.entries = shared_among(first.entry.entries);
    std::vector<std::string> below;
    add_names_below(first, below);
    if (!below.empty()) group.phrases = {{Ink::plain, "each with "}, {Ink::cyan, list_names(below)}};
    if (!differing.empty()) {
        const std::vector<std::string> fields(differing.begin(), differing.end());
        group.phrases.push_back(
            {Ink::plain, fmt::format("{}they differ in {}", below.empty() ? "" : "; ", list_names(fields))});
    }
    for (const OutlineEntry& part : first.parts) {
        Entries values = shared_among(part.entries);
        if (values.empty()) continue;
        group.entries.push_back({.kind = part.kind,
                                 .path = for_any_object(part.path),
                                 .starts_at_root = part.starts_at_root,
                                 .title = part.title,
                                 .entries = std::move(values)});
    }
    return group;
}

}  // namespace

Entries group_same_changes(Branches& branches) {
    Entries groups;
    std::map<std::pair<std::vector<const Branch*>, bool>, std::size_t> by_members;
    std::unordered_set<const OutlineEntry*> taken;
    for (const std::vector<Occurrence>& occurrences : find_same_changes(branches)) {
        std::vector<const Branch*> members;
        for (const Occurrence& occurrence : occurrences) {
            members.push_back(occurrence.branch);
            taken.insert(occurrence.change);
        }
        const bool is_derived = occurrences[0].change->is_derived;
        const auto [found, is_new] = by_members.try_emplace({members, is_derived}, groups.size());
        if (is_new) groups.emplace_back(group_of(members)).is_derived = is_derived;
        add_to_group(groups[found->second], occurrences);
    }
    if (groups.empty()) return groups;
    const auto without_taken = [&](Entries& entries) {
        Entries kept;
        for (OutlineEntry& entry : entries) {
            const bool is_emptied =
                entry.kind == OutlineEntry::Kind::part && entry.mark == Mark::none && entry.entries.empty();
            if (!taken.contains(&entry) && !is_emptied) kept.push_back(std::move(entry));
        }
        // The old storage is kept, since a new entry at a freed address would seem to be taken.
        entries.clear();
        std::ranges::move(kept, std::back_inserter(entries));
    };
    for (Branch& branch : branches.all()) {
        without_taken(branch.entry.entries);
        for (OutlineEntry& part : branch.parts) without_taken(part.entries);
        without_taken(branch.parts);
    }
    return groups;
}

Entries group_alike_objects(std::span<Branch* const> branches) {
    Entries groups;
    if (branches.size() < fewest_to_sum_up) return groups;
    std::map<std::string, std::vector<Branch*>> by_shape;
    for (Branch* branch : branches) by_shape[shape_of_subtree(*branch)].push_back(branch);
    for (const auto& [shape, members] : by_shape) {
        if (shape.empty() || members.size() < fewest_to_sum_up) continue;
        groups.push_back(group_of_alike(members));
        for (Branch* member : members) member->is_in_group = true;
    }
    return groups;
}

}  // namespace reflectdiff
