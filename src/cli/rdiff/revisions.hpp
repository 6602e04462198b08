#pragma once

#include "cli/rdiff/file_set.hpp"

/// Two revisions of the git repository around the current folder. Git is only asked questions, and nothing is written.
namespace reflectdiff::cli {

struct Revision {
    std::string name;  ///< As git would take it, and as near as can be to what the user typed.
    std::string id;    ///< Of a commit or a tree.
};

struct RevisionRange {
    Revision before;
    Revision after;
};

/// `A..B` is A and B. `A...B` is their common ancestor and B. A lone `C` is its first parent and C.
[[nodiscard]] RevisionRange resolve_range(const std::string& range);

/// The regular files that changed, followed through renames. `paths` are git's pathspecs; none means all.
[[nodiscard]] FileSet files_of_revisions(const RevisionRange& range, std::span<const std::string> paths,
                                         Console& console);

}  // namespace reflectdiff::cli
