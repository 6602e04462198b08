#pragma once

#include <functional>

#include "cli/rdiff/files.hpp"

/// Comparing many files at once, whether they come from two folders or from two revisions.
namespace reflectdiff::cli {

/// One version of a file, not yet read.
struct FileVersion {
    std::string name;  ///< From the top of its folder or repository.
    std::string path;  ///< Where it is on disk, or would be. Settings are looked up by this.
    std::function<Source()> open;
};

/// At least one of the two is there.
struct FilePair {
    std::optional<FileVersion> before{};
    std::optional<FileVersion> after{};
    /// It came or went with the file after which it is named, as `Door.png.meta` does with `Door.png`. What it holds is
    /// then shown only with `--all`.
    bool is_companion = false;

    [[nodiscard]] const std::string& name() const { return (after ? after : before)->name; }
};

struct FileSet {
    std::string old_name;
    std::string new_name;
    std::vector<FilePair> pairs{};
    /// A commit mostly changes code and images too. Those are then only counted, and make no difference.
    bool is_from_git = false;
};

/// Pairs the files by name, at any depth.
[[nodiscard]] FileSet files_of_folders(const std::string& old_folder, const std::string& new_folder);

/// Compares the pairs on all cores, and writes one report.
[[nodiscard]] Exit diff_file_set(const DiffArguments& arguments, FileSet files, Console& console);

}  // namespace reflectdiff::cli
