#pragma once

#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "schema/config.hpp"

/// Schemas and manifests may include other files, which may include more. A file that is reached twice must count
/// once, a file must be able to refine what it includes, and a cycle must be an error and not a hang:
///
///     game.yaml:   include: [units.yaml, items.yaml]
///     units.yaml:  include: common.yaml                  read in the order common, units, items, game
///     items.yaml:  include: common.yaml
///
/// So the walk is depth first, lists each file after those that it includes, and knows a file by its canonical path.
namespace reflectdiff {

/// The file that an entry of an `include` list stands for.
struct IncludeTarget {
    std::filesystem::path path;
    std::function<Config()> read;  ///< Called only if the walk has not been there yet.
};

/// What differs from one kind of file to another. The first two may throw an Error.
struct IncludeRules {
    /// Checks a file's top level, and gives the entries of its `include` list.
    std::span<const Config> (*includes_of)(const Config& file);
    IncludeTarget (*locate)(const Config& name);
    /// The message for a `name` that closes a cycle. `paths` goes round the cycle, and ends where it began.
    std::string (*describe_cycle)(const Config& name, std::span<const std::string> paths);
};

/// All the files that `root` includes, directly or not, each after those that it includes. `root` is not among them.
[[nodiscard]] std::vector<Config> read_included_files(const Config& root, const IncludeRules& rules);

}  // namespace reflectdiff
