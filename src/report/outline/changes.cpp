// A flat list of paths repeats each entity's id on every line, and buries one edit under a thousand moved elements.
// So an outline has a heading for each entity and one line for a run of like changes:
//
//     units[id=7] (Goblin)
//       ~ .hp: 10 -> 7
//       ~ .target: 3 (Elf) -> 4 (Dwarf)
//
//     > queue: 12 of 40 elements moved
//
// It is built from the leaves up. Each change gives lines whose paths start below it, and its parent either puts its
// own step before those paths or makes them the body of a heading.
#include "report/outline/changes.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "diff/number_runs.hpp"
#include "report/outline/fields.hpp"
#include "report/outline/grids.hpp"
#include "report/outline/long_text.hpp"
#include "report/outline/repeats.hpp"
#include "report/outline/values.hpp"

namespace reflectdiff {
namespace {

using Op = Change::Op;

/// Under an entity, a component with several changes gets a heading of its own, at the place where they part.
bool deserves_heading(const Visit& visit, const Entries& lines) {
    const auto is_heading = [](const OutlineEntry& line) { return line.kind == OutlineEntry::Kind::section; };
    const auto parts_here = [&](const OutlineEntry& line) {
        return line.path.empty() || line.path[0] != lines[0].path[0];
    };
    // A full type path would push the values off the screen.
    constexpr std::size_t long_name = 32;
    if (visit.parent->before->is(TypeKind::type_map) && visit.path.back().name.size() > long_name) return true;
    if (lines.size() < 2 || std::ranges::any_of(lines, is_heading) || !std::ranges::any_of(lines, parts_here))
        return false;
    const bool holds_components = visit.before->is(TypeKind::type_map) || visit.change.fields;
    const bool is_component = visit.parent->before->is(TypeKind::type_map) || visit.parent->change.fields;
    return !holds_components && (is_component || lines.size() > 2);
}

OutlineEntry runs_line(const Change& change) {
    const std::vector<NumberRun> runs = runs_between(*change.before, *change.after);
    const std::size_t size = change.before->size();
    const std::string becoming =
        size == change.after->size() ? "" : ", which become " + with_commas(change.after->size());
    return {.mark = Mark::modified,
            .phrases = {{Ink::plain, fmt::format("{} changed, from index {} to {} of {}{}",
                                                 count_of(runs.size(), "run of numbers", "runs of numbers"),
                                                 with_commas(runs.front().at),
                                                 with_commas(runs.back().at + runs.back().old_count - 1),
                                                 count_of(size, "number"), becoming)}}};
}

/// For an element whose key is a map, such as `[target={"node":4}]`: the name of what a field of that refers to.
std::string name_of_target_in_key(const Visit& element) {
    const std::vector<Condition>& conditions = element.path.back().where;
    if (conditions.size() != 1 || !conditions[0].value.starts_with('{')) return {};
    const std::optional<Value> key = field_at(element.either(), parse_key_field(conditions[0].field));
    std::string name;
    for (std::size_t i = 0; key && i < key->size() && name.empty(); ++i)
        name = (element.after ? element.new_names : element.old_names).of_target(key->child(i));
    return name;
}

Phrase name_beside_id(const std::string& name) {
    return {Ink::cyan, name.empty() ? "" : " (" + abbreviate(name, side_width) + ')'};
}

}  // namespace

void mark_as_derived(OutlineEntry& entry) {
    entry.is_derived = true;
    for (OutlineEntry& below : entry.entries) mark_as_derived(below);
}

ChangeOutliner::ChangeOutliner(const OutlineOptions& options, Scene* old_scene, Scene* new_scene)
    : options_(options), old_scene_(old_scene), new_scene_(new_scene) {
    if (!old_scene || !options.shorten) return;
    old_namer_ = [old_scene](const Node& node) { return old_scene->name_of_reference(node); };
    new_namer_ = [new_scene](const Node& node) { return new_scene->name_of_reference(node); };
}

bool ChangeOutliner::is_shown(const Change& change) const {
    if (left_out_.contains(&change) || (!options_.derived && told_.contains(&change))) return false;
    if (change.op == Op::descend)
        return std::ranges::any_of(change.children, [&](const Change& child) { return is_shown(child); });
    return change.weight == Weight::real || (options_.derived && change.weight == Weight::derived);
}

Entries ChangeOutliner::entries_for(const Visit& visit, bool in_entity) const {
    Entries entries = entries_by_kind(visit, in_entity);
    const std::function<bool(const Change&)> has_only_derived = [&](const Change& change) {
        if (change.op != Op::descend || told_.contains(&change))
            return is_derived(change) || change.weight != Weight::real;
        return std::ranges::all_of(change.children, has_only_derived);
    };
    if (options_.derived && has_only_derived(visit.change)) std::ranges::for_each(entries, mark_as_derived);
    return entries;
}

Entries ChangeOutliner::entries_by_kind(const Visit& visit, bool in_entity) const {
    const Change& change = visit.change;
    const auto only = [](OutlineEntry line) {
        Entries entries;
        entries.push_back(std::move(line));
        return entries;
    };
    if (std::optional<Entries> cells = entries_for_grid(visit)) return std::move(*cells);
    if (change.has_runs) return only(runs_line(change));
    if (std::optional<OutlineEntry> line = reference_line(visit)) return only(with_values(std::move(*line), change));
    if (change.op != Op::descend) return only(with_values(leaf_line(visit), change));
    if (!is_vector_edit(change)) return entries_for_children(visit, in_entity);
    return only(
        with_values({.mark = Mark::modified, .phrases = contrast_values(*change.before, *change.after, true)}, change));
}

Entries ChangeOutliner::entries_for_children(const Visit& visit, bool in_entity) const {
    const Change& change = visit.change;
    const auto is_move = [&](const Change& child) { return child.op == Op::move && is_shown(child); };
    const auto moves = static_cast<std::size_t>(std::ranges::count_if(change.children, is_move));
    const bool sums_moves = options_.shorten && options_.sums_up && moves >= fewest_to_sum_up;
    Entries entries;
    if (sums_moves) {
        const auto is_real_move = [&](const Change& child) { return is_move(child) && !is_derived(child); };
        const std::string elements = count_of(change.after->size(), "element");
        entries.push_back({.mark = Mark::moved,
                           .phrases = {{Ink::plain, fmt::format("{} of {} moved", with_commas(moves), elements)}},
                           .is_derived = std::ranges::none_of(change.children, is_real_move),
                           .times = moves});
    }
    visit_children(
        visit, [&](const Visit& child) { add_child(entries, child, in_entity); },
        [&](const Change& child) { return is_shown(child) && !(sums_moves && child.op == Op::move); });
    if (options_.shorten && options_.sums_up && change.before->is_list()) {
        fold_repeats(entries);
        if (old_scene_) count_by_field(entries);
        cut_bare_run(entries);
    }
    return entries;
}

std::optional<Entries> ChangeOutliner::entries_for_grid(const Visit& visit) const {
    const Change& change = visit.change;
    if (!visit.before || !visit.after || !visit.before->get(&Attributes::grid)) return std::nullopt;
    const std::size_t fewest_cells = options_.shorten ? fewest_to_sum_up : SIZE_MAX;
    std::optional<Entries> entries;
    if (change.has_runs) {
        entries = {runs_line(change)};
    } else if (change.op == Op::modify) {
        entries = lines_for_encoded_grids(*visit.before, *visit.after, fewest_cells);
    } else if (const Tally cells = tally(change);
               change.op == Op::descend && (options_.derived ? cells.total() : cells.real()) >= fewest_cells) {
        GridChange grid{change.before->size(), change.after->size(), visit.after->grid_width().value_or(0)};
        for (const Change& cell : change.children) grid.changed_cells.push_back(cell.position());
        entries = {sum_up_grid(grid)};
    }
    return entries;
}

/// A reference of several fields is one value to a reader: `Wood.mat -> Stone.mat`.
std::optional<OutlineEntry> ChangeOutliner::reference_line(const Visit& visit) const {
    const Change& change = visit.change;
    if (!old_namer_ || change.op != Op::descend) return std::nullopt;
    std::optional<std::string> before = old_namer_(*change.before);
    std::optional<std::string> after = before ? new_namer_(*change.after) : std::nullopt;
    if (!after) return std::nullopt;
    if (before == after) {
        const Project& project = old_scene_->project();
        if (project.local_id(*change.before) == project.local_id(*change.after)) return std::nullopt;
        before = fmt::format("{} #{}", *before, project.local_id(*change.before));
        after = fmt::format("{} #{}", *after, project.local_id(*change.after));
    }
    return OutlineEntry{.mark = Mark::modified,
                        .phrases = {{Ink::red, *before}, {Ink::faint, " -> "}, {Ink::green, *after}}};
}

/// Whether several parts of a short vector changed, which reads best as one line: `(x: 1, y: 2) -> (x: 3, y: 4)`.
bool ChangeOutliner::is_vector_edit(const Change& change) const {
    if (!options_.shorten || change.children.size() < 2 || change.before->size() > 4) return false;
    const auto is_part = [&](const Change& part) { return part.op == Op::modify && !is_derived(part); };
    const Node& vector = *change.before;
    for (std::size_t i = 0; i < vector.size(); ++i) {
        if (vector.value(i).shape() != Shape::number) return false;
    }
    // An editor's floats have all their digits.
    const std::size_t width = old_scene_ ? lone_width : side_width;
    return std::ranges::all_of(change.children, is_part) && preview(vector, width).size() <= width &&
           (vector.is_list() || vector.key(0).text().size() == 1);
}

void ChangeOutliner::add_child(Entries& entries, const Visit& child, bool in_entity) const {
    const Visit& parent = *child.parent;
    const Step& step = child.path.back();
    std::string name = child.name();
    if (name.empty() && !(child.before && child.after)) name = name_of_target_in_key(child);
    const auto is_the_name = [&](const Condition& key) { return key.value == json_string(name); };
    if (std::ranges::any_of(step.where, is_the_name)) name.clear();  // The path shows it already.
    const bool is_entity = parent.before->defines() || !name.empty() ||
                           (parent.before->get(&Attributes::label) && step.kind == Step::Kind::where);
    Entries own = entries_for(child, in_entity || is_entity);
    const bool is_component = in_entity && deserves_heading(child, own);
    if (child.change.op == Op::descend && (is_entity || is_component)) {
        const bool is_derived = std::ranges::all_of(own, &OutlineEntry::is_derived);
        OutlineEntry section{.kind = OutlineEntry::Kind::section, .name = std::move(name), .is_derived = is_derived};
        section.entries.swap(own);
        own.push_back(std::move(section));
    } else if (!name.empty()) {
        own[0].name = std::move(name);
    }
    for (OutlineEntry& entry : own) {
        if (!is_wrapper(*parent.change.before)) entry.path.insert(entry.path.begin(), step);
        entries.push_back(std::move(entry));
    }
}

Phrase ChangeOutliner::lone_phrase(const Value& value, Mark mark) const {
    const bool is_new = mark == Mark::inserted;
    Phrase phrase = lone_value(value.node(), ink_of(mark), !options_.shorten, is_new ? new_namer_ : old_namer_);
    if (!rules_ || !options_.shorten || !value.node().is_container() || !contains(phrase.text, "...")) return phrase;
    // Where it has to be cut, what matters in it says more than its first fields.
    std::string gist = ValueLister(is_new ? *new_scene_ : *old_scene_, *rules_, mark, options_).gist(value, {});
    if (gist.starts_with('{') || gist.starts_with('[')) phrase.text = std::move(gist);
    return phrase;
}

OutlineEntry ChangeOutliner::leaf_line(const Visit& visit) const {
    const Change& change = visit.change;
    const bool whole = !options_.shorten;
    if (change.op == Op::move) {
        return {.mark = Mark::moved,
                .phrases = {{Ink::plain, fmt::format("moved from {} to {}", change.old_index, change.new_index)}}};
    }
    // A namer shows the name in place of the id.
    const bool was_named = change.before && old_namer_ && old_namer_(*change.before);
    const bool is_named = change.after && new_namer_ && new_namer_(*change.after);
    const Phrase old_name = name_beside_id(was_named ? "" : visit.old_target_name());
    const Phrase new_name = name_beside_id(is_named ? "" : visit.new_target_name());
    if (change.op == Op::insert)
        return {.mark = Mark::inserted, .phrases = {lone_phrase(*visit.after, Mark::inserted), new_name}};
    if (change.op == Op::remove)
        return {.mark = Mark::deleted, .phrases = {lone_phrase(*visit.before, Mark::deleted), old_name}};
    if (std::optional<OutlineEntry> text = compare_by_line(*change.before, *change.after)) return std::move(*text);
    std::vector<Phrase> phrases = contrast_values(*change.before, *change.after, whole, old_namer_, new_namer_);
    phrases.insert(std::ranges::find(phrases, " -> ", &Phrase::text), old_name);
    phrases.push_back(new_name);
    return {.mark = Mark::modified, .phrases = std::move(phrases)};
}

OutlineEntry ChangeOutliner::with_values(OutlineEntry line, const Change& change) const {
    if (change.op == Op::move) return line;
    if (change.before) spell_lone_value(line, *change.before, Mark::deleted, options_);
    if (change.after) spell_lone_value(line, *change.after, Mark::inserted, options_);
    return line;
}

}  // namespace reflectdiff
