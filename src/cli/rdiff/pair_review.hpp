#pragma once

#include "cli/rdiff/file_set.hpp"
#include "reflectdiff/review.hpp"

namespace reflectdiff::cli {

/// What came of comparing one pair of a FileSet.
struct PairReview {
    std::optional<ReviewedFile> difference{};
    std::vector<Diagnostic> messages{};
    bool was_compared = false;  ///< By value.
    bool is_foreign = false;    ///< It changed in a revision, and is no state file.

    [[nodiscard]] bool is(FileStatus status) const { return difference && difference->status == status; }
};

/// Trouble with the file is part of the result, and is not thrown. May be called from any thread.
[[nodiscard]] PairReview review_pair(const DiffArguments& arguments, const FileSet& files, const FilePair& pair,
                                     Palette palette);

/// The versions that the pair has, and how to read them.
[[nodiscard]] std::vector<Source> open_versions(const FilePair& pair);
[[nodiscard]] Settings settings_of(const DiffArguments& arguments, const FilePair& pair);

}  // namespace reflectdiff::cli
