#include "diff/comparison.hpp"

#include "base/parallel.hpp"
#include "diff/entities/matching.hpp"
#include "diff/entities/probe.hpp"
#include "reflect/transcribe.hpp"
#include "schema/validate.hpp"

namespace reflectdiff {
namespace {

/// Returns false if it gave up.
bool run_diff(Comparison& comparison, DiffLimits limits) {
    limits.joins_runs = comparison.runs == Runs::joined;
    DiffResult result = diff_values(comparison.old_root(), comparison.new_root(), limits);
    comparison.change = std::move(result.change);
    comparison.shortest = result.shortest;
    comparison.has_runs = result.has_runs;
    return !result.abandoned;
}

/// The comparison with the old file's entities under the ids of their matches; nothing if no id would change.
std::optional<Comparison> by_content(Comparison comparison) {
    const EntityMatch match = match_entities(comparison.old_root(), comparison.new_root());
    if (match.renumbered == 0 && !match.has_reused_ids) return std::nullopt;
    Renumbered renumbered =
        plan_renumbering(comparison.before, comparison.as_streams, match, comparison.after.source());
    comparison.before = std::move(renumbered.document);
    comparison.renumbering = std::move(renumbered.renumbering);
    comparison.renumbered = match.renumbered;
    run_diff(comparison, {.was_renumbered = true});
    return comparison;
}

bool is_clearly_fewer(std::size_t changes, std::size_t than) {
    return changes + 1 < than && 4 * changes <= 3 * than;
}

/// Diffs by id and, if that looks like a renumbering, by content too, and picks one. A diff by id that is going to lose
/// is given up early, since among renumbered entities it finds changes without end.
Comparison best_matching(const Comparison& blank, Match match) {
    Comparison by_id = blank;
    const std::size_t patience = 1000 + blank.old_file.text().size() / 1024;
    const bool finished = run_diff(by_id, {.most_changes = patience});
    if (finished && !by_id.change) return by_id;
    // Where ids are stable, the diff by id is short and shows no sign of renumbering, and that is all the work done.
    if (finished && match == Match::automatic && !may_be_renumbered(*by_id.change, by_id.old_root(), by_id.new_root()))
        return by_id;

    std::optional<Comparison> matched = by_content(blank);
    const std::size_t changes = matched ? matched->changes().total() : 0;
    if (matched && !finished && is_clearly_fewer(changes, patience)) return std::move(*matched);
    if (matched && match == Match::content && (!finished || changes <= by_id.changes().total()))
        return std::move(*matched);
    if (!matched || matched->renumbered == 0) {
        if (!finished) run_diff(by_id, {});
        return by_id;
    }
    const bool by_id_is_known = finished || run_diff(by_id, {.most_changes = 2 * changes + 2});
    if (!by_id_is_known || is_clearly_fewer(changes, by_id.changes().total())) return std::move(*matched);
    return by_id;
}

}  // namespace

Comparison compare(const Document& before, const Document& after, std::shared_ptr<const Reflector> reflector,
                   Match match, Purpose purpose, Runs runs) {
    if (reflector->enforced) {
        run_both(
            before.source().text().size(), [&] { enforce(before, *reflector); }, [&] { enforce(after, *reflector); });
    }
    Comparison comparison{before.source(), after.source(), before, after, std::move(reflector)};
    if (purpose == Purpose::report) comparison.before = without_type_names(before, after, *comparison.reflector);
    comparison.after = in_data_model_of(after, comparison.before, *comparison.reflector);
    comparison.as_streams = compare_as_streams(comparison.before, comparison.after);
    comparison.runs = runs;
    comparison.ids_are_labels = match == Match::content;
    const bool trusts_ids =
        match == Match::id || (match == Match::automatic && comparison.reflector->has_only_stable_ids());
    if (!trusts_ids && comparison.old_root().may_hold_definitions()) return best_matching(comparison, match);
    run_diff(comparison, {});
    return comparison;
}

}  // namespace reflectdiff
