#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "reflect/value.hpp"
#include "reflectdiff/options.hpp"

namespace reflectdiff {

/// One of the three files of a merge.
enum class Side : std::uint8_t { base, ours, theirs };

/// One thing for each of the three files.
template <typename T>
struct Three {
    T base;
    T ours;
    T theirs;

    [[nodiscard]] T& operator[](Side side) { return side == Side::base ? base : side == Side::ours ? ours : theirs; }
    [[nodiscard]] const T& operator[](Side side) const {
        return side == Side::base ? base : side == Side::ours ? ours : theirs;
    }
};

using MergeInputs = Three<Document>;

/// What stands between conflict markers. The names are those of git's `merge.conflictStyle`.
enum class ConflictStyle {
    merge,  ///< Ours and theirs.
    diff3,  ///< Ours, the base and theirs.
};

struct MergeOptions {
    std::optional<Side> prefer{};  ///< Ours or theirs. Settles conflicts instead of marking them.
    Match match = Match::automatic;
    std::size_t marker_size = 7;
    ConflictStyle conflict_style = ConflictStyle::merge;
    bool may_abridge = true;  ///< See merge/abridgement.hpp. The result is the same, and tests hold it to that.
};

struct MergeResult {
    /// Ours' text with theirs' changes spliced in, in ours' encoding. Keeping ours' side of every conflict, or theirs'
    /// side of every conflict, gives a file with no Defect that neither side had.
    std::string bytes;
    /// Errors are conflicts that are still open; notes say what was settled, and which entities got other ids.
    std::vector<Diagnostic> messages{};
    bool had_conflicts = false;  ///< Also if `prefer` settled them.

    [[nodiscard]] bool is_clean() const;
};

[[nodiscard]] MergeResult merge(const MergeInputs& inputs, const std::shared_ptr<const Reflector>& reflector,
                                const MergeOptions& options = {});

}  // namespace reflectdiff
