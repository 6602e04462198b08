#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/rpatch/past_merges.hpp"
#include "report/terminal.hpp"

namespace reflectdiff::cli {

/// How the merge by value of one file compares with git's merge of its lines.
enum class ReplayOutcome {
    same_as_git,  ///< Both are clean, with the same bytes.
    settled,      ///< Only git has conflicts.
    both_conflict,
    new_conflict,    ///< Only the merge by value has conflicts.
    other_than_git,  ///< Both are clean, with different bytes.
    left_to_git,     ///< The file cannot be read by value.
    skipped,
};

/// How a clean merge by value compares with the file in the merge commit.
enum class CommittedFile { same_bytes, same_values, other_values, unreadable, deleted };

struct ReplayedFile {
    std::string path;
    ReplayOutcome outcome = ReplayOutcome::skipped;
    std::optional<CommittedFile> committed{};
    std::size_t conflicts = 0;  ///< Of the merge by value.
    std::string detail{};       ///< The first conflict, or why the file was not merged by value.

    /// Whether the driver would have stopped where git did not, or changed the values that ended up in the commit.
    [[nodiscard]] bool needs_review() const;
};

struct ReplayedMerge {
    PastMerge merge;
    std::vector<ReplayedFile> files;
};

struct Replay {
    std::size_t merge_count = 0;
    std::size_t octopus_count = 0;      ///< Those of them with more than two parents, which are not replayed.
    std::vector<ReplayedMerge> merges;  ///< Those of them in which the driver would have had a file.

    [[nodiscard]] std::size_t files_to_review() const;
};

[[nodiscard]] std::string replay_as_text(const Replay& replay, Palette palette);
[[nodiscard]] std::string replay_as_json(const Replay& replay);

}  // namespace reflectdiff::cli
