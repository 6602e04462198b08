#include "merge/resolve/describer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "merge/difference.hpp"
#include "merge/wording.hpp"
#include "reflect/entities.hpp"
#include "syntax/edit/fragment.hpp"

namespace reflectdiff::resolve {
namespace {

/// The text of a value, with the margin of its later lines taken off.
std::string without_margin(const Node& node) {
    const std::vector<std::string_view> lines = split(trim(node.source()), '\n');
    std::size_t margin = node.form() == Form::block ? node.column() : std::string_view::npos;
    for (std::size_t i = 1; i < lines.size(); ++i) {
        if (!trim(lines[i]).empty()) margin = std::min(margin, lines[i].find_first_not_of(" \t"));
    }
    std::string text;
    for (std::size_t i = 0; i < lines.size(); ++i) {
        std::string_view line = lines[i].substr(i == 0 ? 0 : std::min(margin, lines[i].size()));
        if (line.ends_with('\r')) line.remove_suffix(1);
        text.append(i == 0 ? "" : "\n").append(line);
    }
    return text;
}

std::string on_one_line(const Node& node) {
    const std::string_view text = trim(node.source());
    if (!contains(text, '\n')) return std::string(text);
    return print_fragment(node, node.dialect().has_type_names ? node.syntax() : Syntax::json);
}

/// The one key of an object of a stream, which says what kind of thing it is.
std::string kind_of(const Node& node) {
    return !node.identity().empty() && node.is_map() && node.size() == 1 ? std::string(node.key(0).text()) : "";
}

/// Whether one side deleted it, and the other changed it.
bool is_changed_and_deleted(const Fork* fork) {
    const auto& [base, ours, theirs] = fork->values;
    return base && !(ours && theirs) && really_differ(*base, *fork->values[fork->holder()]);
}

std::string summary_of_deletion(const Group& group) {
    const Side keeper = group.front()->holder();
    const auto changed = std::ranges::find_if(group, is_changed_and_deleted);
    if (changed != group.end() && (*changed)->holder() == keeper)
        return say_changed_and_deleted(keeper, *(*changed)->values.base, *(*changed)->values[keeper], "deleted");
    return fmt::format("{} deleted this, and {} {}", name_of(opposite(keeper)), name_of(keeper),
                       group.size() > 1 ? "still uses it" : "kept it");
}

std::string below(const std::string& outer, const std::string& name) {
    return outer.empty() ? name : outer + '/' + name;
}

}  // namespace

void Describer::name(const Fork& fork, ConflictPart& part) const {
    std::vector<const Fork*> way;
    for (const Fork* step = &fork; step->outer; step = step->outer) way.push_back(step);
    std::ranges::reverse(way);
    Path property;
    std::vector<EntryOnTheWay> entries;
    for (const Fork* step : way) {
        const Side side = step->holder();
        const Value& container = *step->outer->values[side];
        entries.push_back({container, step->origin[side]});
        const bool may_be_named = step->entity || container.node().is_list() || container.get(&Attributes::label);
        const std::string label = may_be_named ? label_of(container, step->origin[side]) : "";
        if (step->outer->entity && !kind_of(container.node()).empty()) continue;
        property.push_back(step->step);
        if (step->entity) {
            const std::string path = paths_[side]->path_of(*step->entity);
            const bool is_part = paths_[side]->object_of(*step->entity) != *step->entity;
            const std::string kind = kind_of(step->values[side]->node());
            part.object = below(part.object, path.empty() ? to_string(property) : path);
            part.component = !kind.empty() ? kind : is_part ? label : "";
        } else if (label.empty() || !part.component.empty()) {
            continue;
        } else if (step->enclosing_entity()) {
            part.component = label;
        } else {
            part.object = below(part.object, label);
        }
        property.clear();
    }
    if (!property.empty()) part.property = to_string(property);
    if (namer_) namer_(entries, part);
}

std::string Describer::target_of(const Value& value, Side side) {
    if (value.node().is_container()) return value.size() == 1 ? target_of(value.child(0), side) : "";
    if (!value.refers()) return {};
    if (side != Side::base) return paths_[side]->path_of({*value.refers(), std::string(value.referred_id())});
    if (!names_.base) names_.base.emplace(*forks_.root().values.base);
    return names_.base->of_target(value);
}

ConflictValue Describer::value_of(const Fork& fork, Side side) {
    const Value& value = *fork.values[side];
    if (fork.kind == Fork::Kind::reordered) {
        std::vector<std::string> elements;
        for (std::size_t i = 0; value.node().is_list() && i < value.size(); ++i) {
            constexpr std::size_t longest = 60;
            std::string label = label_of(value, i);
            if (label.empty()) label = target_of(value.child(i), side);
            elements.push_back(label.empty() ? abbreviate(on_one_line(value.node().value(i)), longest) : label);
        }
        return {join(elements, "\n"), join(elements, ", ")};
    }
    ConflictValue shown{without_margin(value.node()), on_one_line(value.node()), target_of(value, side)};
    if (fork.has_other_comments && side != Side::base) {
        const EntryComments comments = comments_at(forks_.files()[side].source().text(), fork.entry(side));
        if (!trim(comments.above).empty()) shown.text.insert(0, std::string(trim(comments.above)) + '\n');
        if (!trim(comments.beside).empty()) shown.text.append("  ").append(trim(comments.beside));
    }
    return shown;
}

ConflictPart Describer::part_for(const Fork& fork) {
    ConflictPart part{.path = to_string(fork.path())};
    name(fork, part);
    if (fork.values.base) part.base = value_of(fork, Side::base);
    if (fork.values.ours) part.ours = value_of(fork, Side::ours);
    if (fork.values.theirs) part.theirs = value_of(fork, Side::theirs);
    for (const auto* side : {&part.theirs, &part.ours}) {
        if (part.base && *side && (*side)->text == part.base->text) part.base->target = (*side)->target;
    }
    return part;
}

std::string Describer::summary_of(const Group& group) const {
    const Fork& fork = *group.front();
    const auto& [base, ours, theirs] = fork.values;
    if (fork.kind == Fork::Kind::reordered) return "the sides have these in different orders";
    if (!ours || !theirs)
        return base ? summary_of_deletion(group) : fmt::format("only {} has this", name_of(fork.holder()));
    if (difference_between(*ours, *theirs) <= Difference::spelling) return "the sides differ in comments or layout";
    if (!base) return knows_base_ ? "both sides wrote this" : "the sides differ";
    if (const std::optional<Side> changer = fork.sole_changer())
        return fmt::format("only {} changed this, but that did not merge with the changes of {}", name_of(*changer),
                           name_of(opposite(*changer)));
    return "both sides changed this";
}

bool Describer::is_editable(const Fork& fork) const {
    if (fork.kind != Fork::Kind::whole || !fork.values.ours || !fork.values.theirs) return false;
    const Value& value = *fork.values.ours;
    if (!value.node().identity().empty() || value.node().form() == Form::stream) return false;
    // A number that is typed would be taken for one of the working form, which the user cannot know.
    bool holds_numbers = false;
    for_each_reference(value, {}, [&](const Reference&) { holds_numbers = true; });
    const bool is_renumbered = std::ranges::any_of(ours_and_theirs, [&](Side side) {
        return forks_.numbering().inputs()[side].source().text().data() !=
               forks_.originals()[side].source().text().data();
    });
    return !(holds_numbers && is_renumbered) && !(forks_.form().tables() && value.get(&Attributes::entry_of));
}

MarkedConflict Describer::describe(Group group) {
    // First the topmost object that comes or goes, then the parts of objects, then values that both sides have.
    const auto rank = [&](const Fork* fork) {
        const ObjectPaths& paths = *paths_[fork->holder()];
        const bool is_shared = fork->values.ours && fork->values.theirs;
        if (!fork->entity) return std::pair<int, std::size_t>(is_shared ? 2 : 3, 0);
        return std::pair(paths.object_of(*fork->entity) == *fork->entity ? 0 : 1, paths.depth_of(*fork->entity));
    };
    const auto first = std::ranges::min_element(group, {}, rank);
    std::rotate(group.begin(), first, first + 1);
    std::stable_partition(group.begin() + 1, group.end(), is_changed_and_deleted);
    MarkedConflict conflict{.summary = summary_of(group),
                            .is_editable = group.size() == 1 && is_editable(*group.front())};
    for (const Fork* fork : group) conflict.parts.push_back(part_for(*fork));
    return conflict;
}

}  // namespace reflectdiff::resolve
