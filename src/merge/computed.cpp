#include "merge/computed.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "reflect/entities.hpp"
#include "reflect/tables.hpp"
#include "syntax/edit/revise.hpp"

namespace reflectdiff {
namespace {

/// A computed number, with the value that its formula gives.
struct Outcome {
    std::string path;
    std::string_view token;
    std::string right;
};

std::string_view token_at(const Node& node, const Path& path) {
    const std::optional<Node> field = find_at(node, path);
    return field ? id_token(unwrapped(*field)) : std::string_view();
}

/// Only a number so small that sums of a few cannot overflow.
std::optional<std::int64_t> small_integer(std::string_view token) {
    const std::optional<std::uint64_t> magnitude = parse_unsigned(token.substr(token.starts_with('-') ? 1 : 0));
    if (!magnitude || *magnitude > INT64_MAX / 8) return std::nullopt;
    return static_cast<std::int64_t>(*magnitude) * (token.starts_with('-') ? -1 : 1);
}

struct Bounds {
    std::int64_t least = INT64_MAX;
    std::int64_t end = INT64_MIN;
};

std::optional<Bounds> bounds_of(const Node& list, const Formula& formula) {
    if (!list.is_list() || list.size() == 0) return std::nullopt;
    Bounds bounds;
    for (const Node& element : list.children()) {
        const std::optional<std::int64_t> start = small_integer(token_at(element, formula.paths[1]));
        const std::optional<std::int64_t> size =
            formula.kind == Formula::Kind::extent ? small_integer(token_at(element, formula.paths[2])) : 1;
        if (!start || !size) return std::nullopt;
        bounds = {std::min(bounds.least, *start), std::max(bounds.end, *start + *size)};
    }
    return bounds;
}

/// For the formulas that are about a list, which is in the nearest map that has it.
void evaluate_bounds(const Value& value, const LazyPath& lazy_path, std::vector<Outcome>& outcomes) {
    const Formula& formula = *value.formula();
    const LazyPath* step = &lazy_path;
    while (step->container && !find_at(step->container->node(), formula.paths[0])) step = step->above;
    if (!step->container) return;
    const Node& holder = step->container->node();
    const std::optional<Bounds> bounds = bounds_of(find_at(holder, formula.paths[0]).value(), formula);
    if (!bounds) return;
    const auto add = [&](std::string_view token, std::int64_t right) {
        outcomes.push_back({to_string(lazy_path.path()), token, std::to_string(right)});
    };
    const std::string_view token = id_token(value.node());
    if (formula.kind == Formula::Kind::least) return add(token, bounds->least);
    if (formula.kind == Formula::Kind::extent) return add(token, bounds->end - bounds->least);
    const std::string_view start_token = token_at(holder, formula.paths[2]);
    const std::optional<std::int64_t> start = small_integer(start_token);
    const std::optional<std::int64_t> length = small_integer(token);
    if (!start || !length) return;
    add(start_token, std::min(*start, bounds->least));
    add(token, std::max(*start + *length, bounds->end) - std::min(*start, bounds->least));
}

/// The counts and bounds of a file. `kinds` gains the kind of every formula that is met.
std::vector<Outcome> evaluate(const Value& root, std::set<Formula::Kind>& kinds) {
    std::vector<Outcome> outcomes;
    std::map<std::string, std::size_t> counts;
    const auto count = [&](const Value& container, const LazyPath& /*lazy_path*/) {
        counts[*container.defines()] += container.size();
    };
    for_each_with(Feature::computed, root, {}, [&](const Value& value, const LazyPath& lazy_path) {
        const Formula* formula = value.formula();
        if (!formula || id_token(value.node()).empty()) return;
        kinds.insert(formula->kind);
        if (formula->kind == Formula::Kind::rank || formula->kind == Formula::Kind::uses) return;
        if (formula->kind != Formula::Kind::count) return evaluate_bounds(value, lazy_path, outcomes);
        if (counts.empty()) for_each_definition(root, count);
        outcomes.push_back(
            {to_string(lazy_path.path()), id_token(value.node()), std::to_string(counts[formula->space])});
    });
    return outcomes;
}

std::vector<Outcome> count_uses(const Table& table) {
    std::vector<std::size_t> uses(table.entries.size());
    for (const TableUse& use : table.uses) {
        if (const std::optional<std::size_t> entry = table.find(use.number)) ++uses[*entry];
    }
    std::vector<Outcome> outcomes;
    for (std::size_t k = 0; k < uses.size(); ++k) {
        const auto add = [&](const Value& value, const LazyPath& /*lazy_path*/) {
            if (value.formula() && value.formula()->kind == Formula::Kind::uses && !id_token(value.node()).empty())
                outcomes.push_back({{}, id_token(value.node()), std::to_string(uses[k])});
        };
        for_each_with(Feature::computed, table.container->child(table.entries[k].index), {}, add);
    }
    return outcomes;
}

}  // namespace

Recomputer::Recomputer(const MergeInputs& files, const Reflector& reflector) : reflector_(reflector) {
    for (const Side side : ours_and_theirs) {
        for (Outcome& outcome : evaluate(reflector.unfiltered_root(files[side].root()), kinds_)) {
            if (outcome.token != outcome.right) paths_that_fail_.insert(std::move(outcome.path));
        }
    }
    for (const Side side : all_files) {
        if (kinds_.contains(Formula::Kind::rank)) families_[side] = find_families(files[side], reflector);
        if (side == Side::base || !kinds_.contains(Formula::Kind::uses)) continue;
        for (const Table& table : find_tables(reflector.unfiltered_root(files[side].root()), TableUses::left_out))
            scopes_of_sides_.insert(hash_bytes(table.scope.node().source()));
    }
}

Document Recomputer::recomputed(const Document& merged) const {
    if (kinds_.empty()) return merged;
    const Value root = reflector_.unfiltered_root(merged.root());
    std::vector<TextEdit> edits;
    const auto write = [&](std::string_view token, const std::string& number) {
        if (token != number) edits.push_back({merged.source().span_of(token), number});
    };
    std::set<Formula::Kind> kinds;
    for (const Outcome& outcome : evaluate(root, kinds)) {
        if (!paths_that_fail_.contains(outcome.path)) write(outcome.token, outcome.right);
    }
    for (const Table& table : kinds.contains(Formula::Kind::uses) ? find_tables(root) : std::vector<Table>()) {
        if (!table.encoded_grids.empty() || scopes_of_sides_.contains(hash_bytes(table.scope.node().source())))
            continue;
        for (const Outcome& outcome : count_uses(table)) write(outcome.token, outcome.right);
    }
    if (kinds.contains(Formula::Kind::rank)) {
        for (const Sibling& sibling : corrected_ranks(find_families(merged, reflector_), families_))
            write(sibling.token, std::to_string(sibling.rank));
    }
    return with_edits(merged, std::move(edits));
}

}  // namespace reflectdiff
