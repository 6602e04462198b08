#pragma once

#include <span>

#include "base/source.hpp"
#include "cli/common/program.hpp"
#include "reflectdiff/settings.hpp"
#include "reflectdiff/snapshot.hpp"

namespace reflectdiff::cli {

/// Adds `--syntax`. `what` is the files that it is for.
void declare_syntax(Command& command, std::string& syntax, const std::string& what);

/// The options that say how snapshots are read and compared.
struct SnapshotOptions {
    Options options;
    std::string syntax;
    std::string match;
    std::string project;

    void declare(Command& command);
    /// Adds `--project`, for a command that writes reports.
    void declare_project(Command& command);

    /// The options, completed from the `.rdiff.yaml` that is nearest to the first of `files` to have an entry in one.
    [[nodiscard]] Settings settings_for(std::span<const std::string> files) const;
};

/// Opens and parses the files, at once if they are large. `name` stands in for the names of git's temporary files.
[[nodiscard]] std::vector<Snapshot> load_snapshots(std::span<const std::string> files, std::optional<Syntax> syntax,
                                                   const std::string& name = {});

}  // namespace reflectdiff::cli
