#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace reflectdiff {

struct LoadedSchema;
class ProjectFiles;

/// How the entities of two snapshots are paired.
enum class Match {
    automatic,  ///< By content where that explains the files in clearly fewer changes, else by id.
    id,
    content,  ///< Ids are arbitrary labels: a world that was only renumbered is equal.
};

/// What a comparison takes into account. Up to `match`, each field is the `rdiff` option of its name, with the same
/// syntax. Later releases add fields only at the end.
struct Options {
    /// A schema file, a preset's name or `none`. When empty, a preset is recognised from the content.
    std::string schema{};
    std::string type{};
    std::vector<std::string> keys{};  ///< `PATH=FIELD[,FIELD]`
    std::vector<std::string> unordered{};
    std::vector<std::string> ignore{};
    std::vector<std::string> only{};
    std::string tolerance{};
    std::optional<Match> match{};

    /// Preset files that recognition tries before any others, like `presets` in `.rdiff.yaml`.
    std::vector<std::filesystem::path> presets{};
    /// Whether to read the presets in $REFLECTDIFF_PRESETS and in the user's configuration folder, as the programs
    /// do. With false, a result depends only on the snapshots, these options, the files that they name and `project`.
    bool user_presets = true;
    /// Takes the place of `schema`, and reads no file. `reflect::Schema::options` sets it.
    std::shared_ptr<const LoadedSchema> loaded_schema{};
    /// Where reports look up the names of assets, like `rdiff --project`. When empty, they look for a project around
    /// the files that the snapshots are named after.
    std::filesystem::path project{};
    /// A project that is not on disk, such as a git revision. It is searched first, unless `project` is set.
    std::shared_ptr<ProjectFiles> project_files{};
};

}  // namespace reflectdiff
