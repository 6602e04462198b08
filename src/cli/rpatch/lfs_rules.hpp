#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace reflectdiff::cli {

/// A line of an attributes file that puts files in Git LFS. Git holds only pointers to those, so our drivers must not
/// take them.
struct LfsRule {
    std::string pattern;     ///< As it would be written at the top of the working tree, quotes included.
    std::string drivers;     ///< The line's own `diff` and `merge` attributes, as in `diff=lfs merge=lfs`.
    bool is_at_top = false;  ///< Whether it is in the top `.gitattributes`. The other files override that one.

    /// False only if no name can match both this pattern and `glob`.
    [[nodiscard]] bool may_overlap(std::string_view glob) const;
};

/// The rules of every `.gitattributes` in the working tree at `top`, and of the clone's own `local_attributes`.
[[nodiscard]] std::vector<LfsRule> find_lfs_rules(const std::filesystem::path& top,
                                                  const std::filesystem::path& local_attributes);

}  // namespace reflectdiff::cli
