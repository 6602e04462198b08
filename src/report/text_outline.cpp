// A flat list of paths repeats each entity's id on every line, and buries one edit under a thousand moved elements.
// So the text report is an outline, with a heading for each entity and one line for a run of like changes:
//
//     units[id=7] (Goblin)
//       ~ .hp: 10 -> 7
//       ~ .target: 3 (Elf) -> 4 (Dwarf)
//
//     > queue: 12 of 40 elements moved
//
// It is built from the leaves up. Each change gives lines whose paths start below it, and its parent either puts its
// own step before those paths or makes them the body of a heading.
#include "report/text_outline.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include <fmt/core.h>

#include "base/text.hpp"
#include "diff/walk.hpp"
#include "report/grid_lines.hpp"
#include "report/preview.hpp"
#include "diff/number_runs.hpp"

namespace reflectdiff {
namespace {

using Op = Change::Op;
using Lines = std::vector<ReportLine>;

/// From this many on, moves, grid cells and repeats of one change take one line.
constexpr std::size_t fewest_to_sum_up = 6;
/// A list of scalars with more changes than this shows only its first few.
constexpr std::size_t most_bare_lines = 200;

/// Whether several parts of a short vector changed, which reads best as one line: `(x: 1, y: 2) -> (x: 3, y: 4)`.
bool is_vector_edit(const Change& change) {
    const auto is_part = [](const Change& part) { return part.op == Op::modify && part.weight == Weight::real; };
    const auto is_numeric = [](const Node& node) {
        for (std::size_t i = 0; i < node.size(); ++i) {
            if (node.value(i).shape() != Shape::number) return false;
        }
        return true;
    };
    return change.children.size() > 1 && change.before->size() <= 4 &&
           preview(*change.before, side_width).size() <= side_width && std::ranges::all_of(change.children, is_part) &&
           is_numeric(*change.before) && (change.before->is_list() || change.before->key(0).text().size() == 1);
}

class TextReport {
public:
    explicit TextReport(bool everything) : everything_(everything) {}

    /// The lines for one change, with paths that start below it.
    Lines lines_for(const Visit& visit, bool in_entity) {
        const Change& change = visit.change;
        if (change.op == Op::modify) {
            if (auto cells =
                    lines_for_encoded_grids(*visit.before, *visit.after, everything_ ? SIZE_MAX : fewest_to_sum_up))
                return std::move(*cells);
        }
        if (change.has_runs) return {runs_line(change)};
        if (change.op != Op::descend) return {leaf_line(visit)};
        if (!everything_ && is_vector_edit(change))
            return {{.mark = '~', .phrases = contrast_values(*change.before, *change.after, true)}};
        if (visit.before->get(&Attributes::grid) && !everything_ && tally(change).real() >= fewest_to_sum_up)
            return {grid_line(visit)};

        const auto moves = static_cast<std::size_t>(std::ranges::count_if(
            change.children, [&](const Change& child) { return child.op == Op::move && is_shown(child); }));
        const bool sums_moves = !everything_ && moves >= fewest_to_sum_up;
        Lines lines;
        if (sums_moves)
            lines.push_back({.mark = '>',
                             .phrases = {{Ink::plain, fmt::format("{} of {} moved", with_commas(moves),
                                                                  count_of(change.after->size(), "element"))}}});
        visit_children(
            visit, [&](const Visit& child) { add_child(lines, child, in_entity); },
            [&](const Change& child) { return is_shown(child) && !(sums_moves && child.op == Op::move); });
        if (!everything_ && change.before->is_list()) shorten(lines);
        return lines;
    }

    [[nodiscard]] bool is_shown(const Change& change) const {
        if (change.op == Op::descend)
            return std::ranges::any_of(change.children, [&](const Change& child) { return is_shown(child); });
        return change.weight == Weight::real || (everything_ && change.weight == Weight::derived);
    }

private:
    /// Under an entity, a component with several changes gets a heading of its own, at the place where they part.
    static bool deserves_heading(const Visit& visit, const Lines& lines) {
        const auto is_heading = [](const ReportLine& line) { return line.mark == ' '; };
        const auto parts_here = [&](const ReportLine& line) {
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

    void add_child(Lines& lines, const Visit& child, bool in_entity) {
        const Visit& parent = *child.parent;
        const Step& step = child.path.back();
        std::string name = child.name();
        const auto is_the_name = [&](const Condition& key) { return key.value == json_string(name); };
        if (std::ranges::any_of(step.where, is_the_name)) name.clear();  // The path shows it already.
        const bool is_entity = parent.before->defines() || !name.empty() ||
                               (parent.before->get(&Attributes::label) && step.kind == Step::Kind::where);
        Lines own = lines_for(child, in_entity || is_entity);
        const bool is_component = in_entity && deserves_heading(child, own);
        if (child.change.op == Op::descend && (is_entity || is_component)) {
            own = {{.name = std::move(name), .lines = std::move(own)}};
        } else if (!name.empty()) {
            own[0].name = std::move(name);
        }
        for (ReportLine& line : own) {
            if (!is_wrapper(*parent.change.before)) line.path.insert(line.path.begin(), step);
            lines.push_back(std::move(line));
        }
    }

    [[nodiscard]] ReportLine leaf_line(const Visit& visit) const {
        const Change& change = visit.change;
        const auto named = [](const std::string& name) {
            return Phrase{Ink::cyan, name.empty() ? "" : " (" + abbreviate(name, side_width) + ')'};
        };
        if (change.op == Op::move)
            return {.mark = '>',
                    .phrases = {{Ink::plain, fmt::format("moved from {} to {}", change.old_index, change.new_index)}}};
        if (change.op == Op::insert)
            return {.mark = '+',
                    .phrases = {lone_value(*change.after, Ink::green, everything_), named(visit.new_target_name())}};
        if (change.op == Op::remove)
            return {.mark = '-',
                    .phrases = {lone_value(*change.before, Ink::red, everything_), named(visit.old_target_name())}};
        std::vector<Phrase> phrases = contrast_values(*change.before, *change.after, everything_);
        phrases.insert(std::ranges::find(phrases, " -> ", &Phrase::text), named(visit.old_target_name()));
        phrases.push_back(named(visit.new_target_name()));
        return {.mark = '~', .phrases = std::move(phrases)};
    }

    static ReportLine runs_line(const Change& change) {
        const std::vector<NumberRun> runs = runs_between(*change.before, *change.after);
        const std::size_t size = change.before->size();
        const std::string becoming = size == change.after->size() ? "" : ", which become " + with_commas(change.after->size());
        return {.mark = '~',
                .phrases = {{Ink::plain, fmt::format("{} changed, from index {} to {} of {}{}", count_of(runs.size(), "run of numbers", "runs of numbers"),
                                                     with_commas(runs.front().at), with_commas(runs.back().at + runs.back().old_count - 1), count_of(size, "number"), becoming)}}};
    }

    static ReportLine grid_line(const Visit& visit) {
        const Change& change = visit.change;
        GridChange grid{change.before->size(), change.after->size(), visit.after->grid_width().value_or(0)};
        for (const Change& cell : change.children) grid.changed_cells.push_back(cell.position());
        return sum_up_grid(grid);
    }

    /// Sums up one change made to many elements, and cuts a very long run of changes to bare scalars.
    static void shorten(Lines& lines) {
        if (lines.size() < fewest_to_sum_up) return;
        using Signature = std::tuple<char, Path, std::vector<Phrase>>;
        const auto signature = [](const ReportLine& line) {
            return Signature(line.mark, Path(line.path.begin() + 1, line.path.end()), line.phrases);
        };
        const auto may_repeat = [](const ReportLine& line) { return line.mark != ' ' && line.path.size() > 1; };
        std::map<Signature, std::size_t> counts;
        for (const ReportLine& line : lines) {
            if (may_repeat(line)) ++counts[signature(line)];
        }
        Lines kept;
        for (ReportLine& line : lines) {
            std::size_t* const count = may_repeat(line) ? &counts[signature(line)] : nullptr;
            if (count && *count == 0) continue;
            if (count && *count >= fewest_to_sum_up) {
                line.path[0] = {Step::Kind::any_index};
                line.phrases.push_back(
                    {Ink::faint, fmt::format("  (in {} elements)", with_commas(std::exchange(*count, 0)))});
            }
            kept.push_back(std::move(line));
        }
        const auto is_bare = [](const ReportLine& line) {
            return line.mark != ' ' && line.name.empty() && line.path.size() <= 1;
        };
        if (kept.size() > most_bare_lines && std::ranges::all_of(kept, is_bare)) {
            const std::size_t more = kept.size() - fewest_to_sum_up;
            kept.resize(fewest_to_sum_up);
            kept.push_back(
                {.mark = '~',
                 .phrases = {{Ink::faint, fmt::format("and {} more changes to its elements (--all lists them)",
                                                      with_commas(more))}}});
        }
        lines = std::move(kept);
    }

    bool everything_;
};

}  // namespace

std::vector<ReportLine> outline_changes(const Comparison& comparison, bool everything) {
    TextReport report(everything);
    Lines lines;
    if (comparison.change && report.is_shown(*comparison.change))
        visit_root(comparison, [&](const Visit& root) { lines = report.lines_for(root, false); });
    return lines;
}

}  // namespace reflectdiff
