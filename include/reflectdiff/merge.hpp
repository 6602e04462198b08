#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "reflectdiff/error.hpp"
#include "reflectdiff/options.hpp"
#include "reflectdiff/snapshot.hpp"

namespace reflectdiff {

struct Merged {
    std::string bytes;                  ///< With markers around any conflicts.
    std::vector<Diagnostic> conflicts;  ///< Empty if the merge is clean.
    std::vector<Diagnostic> notes;      ///< What was settled: by `prefer`, by keeping a derived value, or by new ids.
};

/// Which side wins where both changed one value.
enum class Prefer { neither, ours, theirs };

/// Splices what `theirs` changed since `base` into the text of `ours`. It finds its schema as `diff` does. A conflict
/// is a result, not an Error. The result owns all its data.
[[nodiscard]] Merged merge(const Snapshot& base, const Snapshot& ours, const Snapshot& theirs,
                           const Options& options = {}, Prefer prefer = Prefer::neither);

/// How conflicts are settled or marked. Later releases add fields only at the end.
struct ConflictOptions {
    Prefer prefer = Prefer::neither;
    std::size_t marker_size = 7;  ///< How many `<` open a conflict; at least 1.
    bool show_base = false;       ///< Between ours and theirs, as git's `diff3` style does.
};

/// All that `rpatch merge` writes and says. Later releases add fields only at the end.
struct MergeOutcome {
    std::string bytes{};  ///< With markers around any conflicts.
    /// In the order in which `rpatch merge` prints them. Those with Severity::error are the open conflicts.
    std::vector<Diagnostic> messages{};

    [[nodiscard]] bool is_clean() const;
};

/// The same merge, with every choice that `rpatch merge` offers.
[[nodiscard]] MergeOutcome merge(const Snapshot& base, const Snapshot& ours, const Snapshot& theirs,
                                 const Options& options, const ConflictOptions& conflict_options);

}  // namespace reflectdiff
