#include "diff/comparison.hpp"

#include "base/parallel.hpp"
#include "diff/entities/matching.hpp"
#include "diff/entities/probe.hpp"
#include "reflect/transcribe.hpp"
#include "schema/validate.hpp"

namespace reflectdiff {
namespace {

void bring_to_one_model(Comparison& comparison, Purpose purpose) {
    Document& before = comparison.before;
    Document& after = comparison.after;
    const bool old_is_ron = before.syntax() == Syntax::ron;
    const bool has_absent = before.root().shape() == Shape::absent || after.root().shape() == Shape::absent;
    if (old_is_ron == (after.syntax() == Syntax::ron) || has_absent) return;
    if (!old_is_ron) {
        after = ron_to_json(after, *comparison.reflector, before.root());
    } else if (purpose == Purpose::report) {
        before = ron_to_json(before, *comparison.reflector, after.root());
    } else {
        after = json_to_ron(after, *comparison.reflector, before.root());
    }
}

bool is_stream(const Document& document) {
    return document.root().form() == Form::stream;
}

/// Returns false if it gave up.
bool run_diff(Comparison& comparison, const DiffLimits& limits) {
    DiffResult result = diff_values(comparison.old_root(), comparison.new_root(), limits);
    comparison.change = std::move(result.change);
    comparison.shortest = result.shortest;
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
    const Renumbering& renumbering = comparison.renumbering;
    run_diff(comparison, {.was_renumbered = [&](std::string_view from, std::string_view to) {
                 return renumbering.turns(from, to);
             }});
    return comparison;
}

bool is_clearly_fewer(std::size_t changes, std::size_t than) {
    return changes + 1 < than && 4 * changes <= 3 * than;
}

}  // namespace

Comparison compare(const Document& before, const Document& after, std::shared_ptr<const Reflector> reflector,
                   Match match, Purpose purpose) {
    const std::size_t bytes = before.source().text().size();
    if (reflector->enforced) run_both(bytes, [&] { enforce(before, *reflector); }, [&] { enforce(after, *reflector); });
    Comparison by_id{before.source(), after.source(), before, after, std::move(reflector)};
    bring_to_one_model(by_id, purpose);
    by_id.as_streams = (is_stream(by_id.before) || is_stream(by_id.after)) && by_id.before.holds_documents() &&
                       by_id.after.holds_documents();
    by_id.ids_are_labels = match == Match::content;
    const Comparison blank = by_id;

    if (match == Match::id || !by_id.old_root().may_hold_definitions()) {
        run_diff(by_id, {});
        return by_id;
    }
    // Where ids are stable, the diff by id is short and shows no sign of renumbering, and that is all the work done.
    const std::size_t patience = 1000 + bytes / 1024;
    const bool finished = run_diff(by_id, {.most_changes = patience});
    if (finished && (!by_id.change || (match == Match::automatic &&
                                       !may_be_renumbered(*by_id.change, by_id.old_root(), by_id.new_root()))))
        return by_id;

    std::optional<Comparison> matched = by_content(blank);
    if (matched && !finished && is_clearly_fewer(matched->changes().total(), patience)) return std::move(*matched);
    if (matched && match == Match::content && (!finished || matched->changes().total() <= by_id.changes().total()))
        return std::move(*matched);
    const bool worth_it = matched && matched->renumbered > 0;
    if (!finished && !run_diff(by_id, worth_it ? DiffLimits{2 * matched->changes().total() + 2} : DiffLimits()))
        return std::move(*matched);
    return worth_it && is_clearly_fewer(matched->changes().total(), by_id.changes().total()) ? std::move(*matched)
                                                                                             : std::move(by_id);
}

}  // namespace reflectdiff
