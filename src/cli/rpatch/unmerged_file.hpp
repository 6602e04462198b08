#pragma once

#include <filesystem>
#include <optional>

#include "base/source.hpp"

namespace reflectdiff::cli {

/// A file for which git's index holds the three versions of a merge that is not finished.
class UnmergedFile {
public:
    /// Nothing if the file is in no working tree, or is merged. Throws if one side deleted it.
    [[nodiscard]] static std::optional<UnmergedFile> find(const std::filesystem::path& file);

    /// Whether `working` is still what a merge of lines left, so that no work is lost by merging anew.
    [[nodiscard]] bool is_untouched_line_merge(const Source& working) const;

    // As they would be checked out, so with the working tree's line ends.
    Source base;  ///< Empty if both sides added the file.
    Source ours;
    Source theirs;

private:
    std::optional<std::string> as_git_left_it_;
};

}  // namespace reflectdiff::cli
