#pragma once

#include "reflect/value.hpp"
#include "reflectdiff/options.hpp"

namespace reflectdiff {

enum class Side { ours, theirs };

struct MergeInputs {
    Document base;
    Document ours;
    Document theirs;
};

/// What stands between conflict markers. The names are those of git's `merge.conflictStyle`.
enum class ConflictStyle {
    merge,  ///< Ours and theirs.
    diff3,  ///< Ours, the base and theirs.
};

struct MergeOptions {
    std::optional<Side> prefer{};  ///< Settles conflicts instead of marking them.
    Match match = Match::automatic;
    std::size_t marker_size = 7;
    ConflictStyle conflict_style = ConflictStyle::merge;
};

struct MergeResult {
    /// Ours' text with theirs' changes spliced in, in ours' encoding. Keeping either side of every conflict marker
    /// gives a valid file.
    std::string bytes;
    /// Errors are conflicts that are still open; notes say what was settled, and which entities got other ids.
    std::vector<Diagnostic> messages{};

    [[nodiscard]] bool is_clean() const;
};

[[nodiscard]] MergeResult merge(const MergeInputs& inputs, const std::shared_ptr<const Reflector>& reflector,
                                const MergeOptions& options = {});

}  // namespace reflectdiff
