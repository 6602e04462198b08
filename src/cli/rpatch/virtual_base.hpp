#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

/// When two branches have merged each other (a criss-cross), they have several common ancestors. Git merges those
/// first, and uses the result as the base even if it has conflicts. Its markers are then longer than the usual ones:
///
///     <<<<<<<<< ours
///     hp: 2
///     =========
///     hp: 3
///     >>>>>>>>> theirs
///
/// Neither 2 nor 3 can stand for that base: a branch that kept the same number would seem not to have changed it, and
/// would lose to the other without a conflict. So a merge is made against each of the two, and counts only if the two
/// results agree.
namespace reflectdiff::cli {

/// Whether a line of `text` opens a conflict, with a marker of at least `shortest` characters.
[[nodiscard]] bool has_conflict_markers(std::string_view text, std::size_t shortest);

/// `text` with the first side of every such conflict, and with the second. Nothing if the markers are nested or
/// unpaired.
[[nodiscard]] std::optional<std::array<std::string, 2>> sides_of_conflicts(std::string_view text, std::size_t shortest);

}  // namespace reflectdiff::cli
