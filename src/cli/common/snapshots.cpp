#include "cli/common/snapshots.hpp"

#include "api/sources.hpp"
#include "base/paths.hpp"
#include "cli/common/inputs.hpp"
#include "syntax/registry.hpp"

namespace reflectdiff::cli {
namespace {

std::optional<Match> match_named(std::string_view name) {
    if (name == "auto") return Match::automatic;
    if (name == "id") return Match::id;
    return name == "content" ? std::optional(Match::content) : std::nullopt;
}

}  // namespace

void declare_syntax(Command& command, std::string& syntax, const std::string& what) {
    command.choice("--syntax", syntax_names(), syntax, "Read " + what + " in this syntax (default: by content)");
}

void SnapshotOptions::declare(Command& command) {
    command
        .option("--schema", "FILE|PRESET|none", options.schema,
                "The types to read the files through (default: recognise a preset)")
        .option("--type", "NAME", options.type, "The type of the whole file, in place of the schema's root")
        .option("--key", "PATH=FIELD[,FIELD]", options.keys, "Match the elements of these lists by these fields")
        .option("--unordered", "PATH", options.unordered, "Order means nothing in these lists")
        .option("--ignore", "PATH", options.ignore, "Leave these values out")
        .option("--only", "PATH", options.only, "Leave all other values out")
        .option("--tolerance", "X", options.tolerance, "Numbers that differ by X or less are equal")
        .choice("--match", {"auto", "id", "content"}, match, "How to pair entities (default: auto)");
    declare_syntax(command, syntax, "the files");
}

void SnapshotOptions::declare_project(Command& command) {
    command.option("--project", "DIR", project, "Where to look up the names of assets (default: around the files)");
}

Settings SnapshotOptions::settings_for(std::span<const std::string> files) const {
    Settings settings{options, syntax_named(syntax)};
    settings.options.match = match_named(match);
    settings.options.project = path_from(project);
    if (!project.empty() && !is_folder(path_from(project)))
        throw Error("--project: there is no folder '" + project + "'");
    for (const std::string& file : files) {
        if (!file.empty() && apply_project_settings(settings, path_from(file))) break;
    }
    return settings;
}

std::vector<Snapshot> load_snapshots(std::span<const std::string> files, std::optional<Syntax> syntax,
                                     const std::string& name) {
    std::vector<Source> sources;
    for (const std::string& file : files)
        sources.push_back(name.empty() ? open_input(file) : open_input(file).with_name(name));
    return parse_snapshots(sources, syntax);
}

}  // namespace reflectdiff::cli
