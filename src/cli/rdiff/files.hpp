#pragma once

#include "cli/common/snapshots.hpp"
#include "reflectdiff/format.hpp"

namespace reflectdiff::cli {

struct DiffArguments {
    std::string old_path;
    std::string new_path;
    SnapshotOptions snapshots;
    Format format = Format::text;
    std::string output;
    bool quiet = false;
    bool one_way = false;
    bool exact = false;
    bool all = false;
    bool first = false;

    [[nodiscard]] bool wants_output() const { return !quiet || !output.empty(); }
};

struct FileDiff {
    bool differs = false;
    std::string output;
    std::vector<Diagnostic> warnings;
};

/// Compares two parsed files and writes the result in the format that the arguments name.
[[nodiscard]] FileDiff diff_snapshots(const DiffArguments& arguments, const Settings& settings,
                                      std::span<const Snapshot> snapshots, Palette palette);

[[nodiscard]] Exit diff_files(const DiffArguments& arguments, Console& console);

}  // namespace reflectdiff::cli
