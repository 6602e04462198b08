#include "report/outline/properties.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/text.hpp"
#include "reflect/steps_into.hpp"
#include "report/outline/fields.hpp"

namespace reflectdiff {
namespace {

Path joined(Path path, std::span<const Step> more) {
    path.insert(path.end(), more.begin(), more.end());
    return path;
}

/// `/Entities/7/Parts/Part_3/speed` as `Entities/7/Parts/Part_3` and `speed`, if `part_step` is `Part_*`.
std::pair<std::string_view, std::string_view> split_at_part(std::string_view pointer, const std::string& part_step) {
    for (const std::string_view step : part_step.empty() ? std::vector<std::string_view>() : split(pointer, '/')) {
        const auto end = static_cast<std::size_t>(step.data() + step.size() - pointer.data());
        if (matches_glob(part_step, step) && end < pointer.size())
            return {pointer.substr(1, end - 1), pointer.substr(end + 1)};
    }
    return {{}, pointer};
}

std::string words_in(const OutlineEntry& line, Ink ink) {
    std::string words;
    for (const Phrase& phrase : line.phrases) words += phrase.ink == ink ? phrase.text : "";
    return words;
}

/// One line for `position.x`, `position.y` and `position.z`. Its path is that of the first.
OutlineEntry vector_line(std::span<OutlineEntry> axes) {
    const auto rank = [](const OutlineEntry& axis) {
        return std::string_view("xyzwrgba0123").find(split_axis(axis.title).axis);
    };
    std::ranges::stable_sort(axes, {}, rank);
    OutlineEntry line = axes[0];
    line.title = split_axis(axes[0].title).vector;
    const auto side = [&](Ink ink) {
        std::vector<std::string> parts;
        for (const OutlineEntry& axis : axes)
            parts.push_back(fmt::format("{}: {}", split_axis(axis.title).axis, words_in(axis, ink)));
        return words_in(axes[0], ink).empty() ? "" : '{' + join(parts, ", ") + '}';
    };
    const std::string before = side(Ink::red);
    const std::string after = side(Ink::green);
    line.phrases = {
        {Ink::red, before}, {Ink::faint, before.empty() || after.empty() ? "" : " -> "}, {Ink::green, after}};
    if (line.old_value) line.old_value = before;
    if (line.new_value) line.new_value = after;
    return line;
}

void join_axes(Entries& lines) {
    Entries joined_lines;
    for (auto first = lines.begin(); first != lines.end();) {
        const auto is_same_vector = [&](const OutlineEntry& line) {
            const auto [vector, axis] = split_axis(line.title);
            return !axis.empty() && vector == split_axis(first->title).vector && line.mark == first->mark &&
                   line.is_derived == first->is_derived && line.changed_lines.empty() && line.entries.empty();
        };
        const auto last = std::max(first + 1, std::find_if_not(first, lines.end(), is_same_vector));
        joined_lines.push_back(last - first > 1 ? vector_line({first, last}) : std::move(*first));
        first = last;
    }
    lines = std::move(joined_lines);
}

}  // namespace

std::optional<Value> PropertyOutliner::value_of(const Value& element, const ObjectRules& rules, Scene& scene) const {
    const ValueLister lister(scene, rules, Mark::inserted, options_);
    for (const Path& path : rules.properties->value) {
        if (std::optional<Value> value = field_at(element, path); value && !lister.is_blank(value->node()))
            return value;
    }
    return first_field(element, rules.properties->value);
}

void PropertyOutliner::add_line(Batches& batches, const Value& element, const Path& path, OutlineEntry line) {
    const PropertyRules& rules = *batches.rules.properties;
    const auto [part, name] = split_at_part(property_name(element, rules), rules.part_step);
    const std::optional<Value> target = rules.target ? field_at(element, *rules.target) : std::nullopt;
    Project& project = new_scene_.project();
    const std::string key =
        target ? fmt::format("{} {}", project.file_id(target->node()), project.local_id(target->node()))
               : std::string(part);
    const auto [entry, is_new] = batches.by_target.try_emplace(key);
    Batch& batch = entry->second;
    if (is_new) {
        batch.title = part;
        batch.path = joined(batches.path, rules.list);
    }
    if (is_new && target) {
        batch.original = project.original(target->node());
        const std::string file =
            project.file_name(target->node()).value_or(std::string(project.file_id(target->node())));
        batch.title =
            batch.original ? batch.original->kind : fmt::format("{} #{}", file, project.local_id(target->node()));
        // The shortest pattern that selects this target's properties.
        if (const Step& step = path.back(); !step.where.empty() && !batches.path.empty())
            batch.path = {
                batches.path[0], {Step::Kind::any_depth}, {.kind = Step::Kind::where, .where = {step.where[0]}}};
    }
    const auto starts_path = [&](const Path& value) {
        return std::ranges::mismatch(value, line.path).in1 == value.end();
    };
    const auto value = std::ranges::find_if(rules.value, starts_path);
    line.title = name;
    for (const Step& step : std::span(line.path).subspan(value == rules.value.end() ? 0 : value->size()))
        append_step(line.title, step);
    line.path = joined(joined(batches.path, path), line.path);
    line.starts_at_root = true;
    batch.lines.push_back(std::move(line));
}

void PropertyOutliner::add_whole_element(Batches& batches, const Value& element, const Path& path, Mark mark,
                                         bool is_derived) {
    Scene& scene = mark == Mark::inserted ? new_scene_ : old_scene_;
    const Value value = value_of(element, batches.rules, scene).value_or(element);
    is_derived |= value.is_derived() || (!value.node().is_container() && branches_.tells_of(value.node()));
    if (element.is_hidden() || (is_derived && !options_.derived)) return;
    const ValueLister lister(scene, batches.rules, mark, options_);
    OutlineEntry line = lister.entry_for(value, lister.spell(options_.shorten ? value : element));
    line.mark = mark;
    line.is_derived = is_derived;
    add_line(batches, element, path, std::move(line));
}

void PropertyOutliner::add_element_change(Batches& batches, const Visit& element) {
    const Change& change = element.change;
    if (!change.before || !change.after) {
        return add_whole_element(batches, element.either(), element.path, change.after ? Mark::inserted : Mark::deleted,
                                 outliner_.is_derived(change));
    }
    for (OutlineEntry& line : outliner_.entries_for(element, false))
        add_line(batches, *element.after, element.path, std::move(line));
}

void PropertyOutliner::add_changes(Thing& object, const Path& path, const Visit& list) {
    Batches batches{*object.rules, path};
    const Change& change = list.change;
    if (change.op == Change::Op::descend) {
        const auto is_wanted = [&](const Change& element) {
            return element.op != Change::Op::move && outliner_.is_shown(element);
        };
        visit_children(
            list,
            [&](const Visit& element) {
                add_element_change(batches, element);
                outliner_.leave_out(element.change);
            },
            is_wanted);
        sum_up_moves(branches_.of_new(object), list);
    } else if (const Value& whole = list.either();
               !(change.before && change.after) && whole.size() > 0 && whole.node().is_list()) {
        const Steps steps = steps_into(whole, true);
        for (std::size_t i = 0; i < whole.size(); ++i) {
            add_whole_element(batches, whole.child(i), joined(list.path, Path{steps(i)}),
                              change.after ? Mark::inserted : Mark::deleted, outliner_.is_derived(change));
        }
        outliner_.leave_out(change);
    }
    place(object, batches, false);
}

void PropertyOutliner::sum_up_moves(Branch& branch, const Visit& list) {
    std::size_t moves = 0;
    for (const Change& element : list.change.children) {
        if (element.op != Change::Op::move || !options_.shorten || element.weight != Weight::real) continue;
        outliner_.leave_out(element);
        ++moves;
    }
    if (moves == 0) return;
    const std::string words =
        fmt::format("{} of {} moved", with_commas(moves), count_of(list.after->size(), "element"));
    branch.entry.entries.push_back({.mark = Mark::moved, .path = list.path, .phrases = {{Ink::plain, words}}});
}

void PropertyOutliner::add_values(Thing& object, const Path& path) {
    const ObjectRules& rules = *object.rules;
    const std::optional<Value> list = field_at(object.entry->fields, rules.properties->list);
    if (!list || !list->node().is_list()) return;
    const ValueLister lister(new_scene_, rules, Mark::inserted, options_);
    std::vector<std::pair<std::size_t, Value>> values;
    std::set<std::pair<std::string_view, std::string_view>> unusual_vectors;
    const auto name_at = [&](std::size_t i) {
        return split_at_part(property_name(list->child(i), *rules.properties), rules.properties->part_step).second;
    };
    const auto vector_at = [&](std::size_t i) {
        const std::optional<Path>& to_target = rules.properties->target;
        const std::optional<Value> target = to_target ? field_at(list->child(i), *to_target) : std::nullopt;
        return std::pair(target ? new_scene_.project().local_id(target->node()) : "", split_axis(name_at(i)).vector);
    };
    for (std::size_t i = 0; i < list->size(); ++i) {
        const std::optional<Value> value = value_of(list->child(i), rules, new_scene_);
        if (!value || value->is_derived() || value->is_hidden() || lister.is_blank(value->node())) continue;
        const char* written_at = value->node().source().data();
        const bool is_in_title = written_at == object.name_written_at || written_at == object.parent_written_at;
        if (is_in_title || matches_any(rules.routine, split_axis(name_at(i)).vector)) continue;
        values.emplace_back(i, *value);
        if (!lister.is_usual(name_at(i), value->node())) unusual_vectors.insert(vector_at(i));
    }
    Batches batches{rules, path};
    const auto& key = list->get(&Attributes::key);
    const Steps steps(list->node(), key ? &*key : nullptr, false);
    for (const auto& [i, value] : values) {
        if (!unusual_vectors.contains(vector_at(i))) continue;
        add_line(batches, list->child(i), joined(rules.properties->list, Path{steps(i)}),
                 lister.entry_for(value, lister.spell(value)));
    }
    place(object, batches, true);
}

void PropertyOutliner::place(Thing& object, Batches& batches, bool is_new) {
    for (auto& [target, batch] : batches.by_target) {
        if (options_.shorten) join_axes(batch.lines);
        Branch& branch = branches_.of_new(batch.original ? new_scene_.copy_of(object, *batch.original) : object);
        // What an instance implies is as new as the instance.
        for (Branch* above = &branch; is_new && above && above->after != &object; above = above->parent)
            above->entry.mark = Mark::inserted;
        if (batch.title.empty() || (is_new && !(batch.original && batch.original->is_part))) {
            std::ranges::move(batch.lines, std::back_inserter(branch.entry.entries));
            continue;
        }
        if (is_new) cut_values(batch.lines);
        const bool is_derived = std::ranges::all_of(batch.lines, &OutlineEntry::is_derived);
        branch.parts.push_back({.kind = OutlineEntry::Kind::part,
                                .path = std::move(batch.path),
                                .starts_at_root = true,
                                .title = std::move(batch.title),
                                .is_derived = is_derived,
                                .entries = std::move(batch.lines)});
    }
}

}  // namespace reflectdiff
