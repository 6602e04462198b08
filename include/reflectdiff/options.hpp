#pragma once

#include <optional>
#include <string>
#include <vector>

namespace reflectdiff {

/// How the entities of two snapshots are paired.
enum class Match {
    automatic,  ///< By content where that explains the files in clearly fewer changes, else by id.
    id,
    content,  ///< Ids are arbitrary labels: a world that was only renumbered is equal.
};

/// What a comparison takes into account. Each field is the `rdiff` option of its name, with the same syntax.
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
};

}  // namespace reflectdiff
