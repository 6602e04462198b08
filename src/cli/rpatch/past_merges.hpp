#pragma once

#include <string>
#include <vector>

/// Reads the merges in a clone's history. It only asks git questions, and writes nothing.
namespace reflectdiff::cli {

struct PastMerge {
    std::string commit;
    std::vector<std::string> parents;
    std::string date;  ///< `2021-01-31`
    std::string subject;
};

/// A regular file that both parents of a merge changed, in different ways: one that git hands to a merge driver.
/// Each version is the id of a blob, and is empty where there is no such file.
struct ContestedFile {
    std::string path;  ///< From the top of the tree, after any rename.
    std::string base;
    std::string ours;
    std::string theirs;
    std::string committed;
    bool has_one_base = true;  ///< False if the parents' common ancestors differ in this file.
};

/// The merge commits in a revision range, newest first.
[[nodiscard]] std::vector<PastMerge> list_merges(const std::string& range);

/// For a merge of two parents. Files are followed through renames.
[[nodiscard]] std::vector<ContestedFile> contested_files(const PastMerge& merge);

/// The bytes of a blob; none for an empty id. Throws if this clone lacks it.
[[nodiscard]] std::string read_blob(const std::string& id);

}  // namespace reflectdiff::cli
