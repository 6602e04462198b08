#include "reflectdiff/merge.hpp"

#include <algorithm>
#include <array>

#include "api/internals.hpp"
#include "merge/merge.hpp"
#include "schema/settings.hpp"
#include "syntax/leniency.hpp"

namespace reflectdiff {

bool MergeOutcome::is_clean() const {
    return std::ranges::find(messages, Severity::error, &Diagnostic::severity) == messages.end();
}

MergeOutcome merge(const Snapshot& base, const Snapshot& ours, const Snapshot& theirs, const Options& options,
                   const ConflictOptions& conflict_options) {
    if (conflict_options.marker_size == 0) throw Error("marker_size: expected 1 or more, found 0");
    MergeOptions how{.match = options.match.value_or(Match::automatic),
                     .marker_size = conflict_options.marker_size,
                     .conflict_style = conflict_options.show_base ? ConflictStyle::diff3 : ConflictStyle::merge};
    if (conflict_options.prefer != Prefer::neither)
        how.prefer = conflict_options.prefer == Prefer::ours ? Side::ours : Side::theirs;
    const std::array documents{Internals::of(base), Internals::of(ours), Internals::of(theirs)};
    MergeResult result = merge({documents[0], documents[1], documents[2]}, make_reflector({options}, documents), how);
    if (const std::optional<Diagnostic> note = leniency_note(documents))
        result.messages.insert(result.messages.begin(), *note);
    return {std::move(result.bytes), std::move(result.messages)};
}

Merged merge(const Snapshot& base, const Snapshot& ours, const Snapshot& theirs, const Options& options,
             Prefer prefer) {
    MergeOutcome outcome = merge(base, ours, theirs, options, ConflictOptions{.prefer = prefer});
    Merged merged{std::move(outcome.bytes), {}, {}};
    for (Diagnostic& message : outcome.messages)
        (message.severity == Severity::error ? merged.conflicts : merged.notes).push_back(std::move(message));
    return merged;
}

}  // namespace reflectdiff
