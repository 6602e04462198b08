#pragma once

#include "cli/common/snapshots.hpp"

namespace reflectdiff::cli {

struct DiffArguments {
    std::string old_path;
    std::string new_path;
    SnapshotOptions snapshots;
    std::string format;
    std::string output;
    bool quiet = false;
    bool one_way = false;
    bool all = false;

    [[nodiscard]] bool wants_rfc_patch() const { return format.ends_with("-patch"); }
    [[nodiscard]] bool wants_patch() const { return wants_rfc_patch() || format == "patch" || format == "binary"; }
    [[nodiscard]] bool wants_output() const { return !quiet || !output.empty(); }
};

struct FileDiff {
    bool differs = false;
    std::string output;
    std::vector<Diagnostic> warnings;
};

/// Compares two parsed files and writes the result in the format that the arguments name.
[[nodiscard]] FileDiff diff_documents(const DiffArguments& arguments, const Settings& settings,
                                      std::span<const Document> documents, Palette palette);

[[nodiscard]] Exit diff_files(const DiffArguments& arguments, Console& console);
[[nodiscard]] Exit diff_folders(const DiffArguments& arguments, Console& console);

}  // namespace reflectdiff::cli
