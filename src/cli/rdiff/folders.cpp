#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "api/sources.hpp"
#include "base/json_writer.hpp"
#include "base/parallel.hpp"
#include "base/text.hpp"
#include "cli/common/inputs.hpp"
#include "cli/common/progress.hpp"
#include "cli/rdiff/files.hpp"
#include "reflectdiff/pattern_check.hpp"

namespace reflectdiff::cli {
namespace {

namespace fs = std::filesystem;

struct FolderEntry {
    enum class Status { same, modified, added, deleted, other, failed };

    std::string name;
    Status status = Status::same;
    FileDiff diff{};
    bool was_compared = false;  ///< By value.
};
using Status = FolderEntry::Status;

void list_files(const fs::path& top, const fs::path& inner, std::set<std::string>& names) {
    for (const fs::directory_entry& entry : fs::directory_iterator(top / inner)) {
        const fs::path name = inner / entry.path().filename();
        if (name.filename() == ".git") continue;
        std::error_code broken_link;
        if (entry.is_regular_file(broken_link)) {
            names.insert(name.string());
        } else if (!entry.is_symlink() && entry.is_directory()) {
            list_files(top, name, names);
        }
    }
}

/// A folder holds images and scripts too. A file is ours if its name or the options say so, or if it parses to a
/// container.
std::optional<std::array<Snapshot, 2>> parse_if_ours(const std::array<Source, 2>& sources, const Settings& settings) {
    const bool must_parse = settings.syntax || syntax_of_extension(sources[0].name());
    try {
        const std::vector<Snapshot> snapshots = parse_snapshots(sources, settings.syntax);
        if (must_parse || snapshots[0].holds_container() || snapshots[1].holds_container()) return std::array{snapshots[0], snapshots[1]};
    } catch (const Error&) {
        if (must_parse) throw;
    }
    return std::nullopt;
}

void compare_entry(const DiffArguments& arguments, Palette palette, FolderEntry& entry) {
    const std::array<std::string, 2> paths{fs::path(arguments.old_path) / entry.name,
                                           fs::path(arguments.new_path) / entry.name};
    if (!fs::is_regular_file(paths[0]) || !fs::is_regular_file(paths[1])) {
        entry.status = fs::is_regular_file(paths[0]) ? Status::deleted : Status::added;
        return;
    }
    try {
        const std::array sources{open_input(paths[0]), open_input(paths[1])};
        if (sources[0].text() == sources[1].text()) return;
        const Settings settings = arguments.snapshots.settings_for(std::array{paths[1], paths[0]});
        const auto snapshots = parse_if_ours(sources, settings);
        if (snapshots) entry.diff = diff_snapshots(arguments, settings, *snapshots, palette);
        entry.was_compared = snapshots.has_value();
        entry.status = !snapshots ? Status::other : entry.diff.differs ? Status::modified : Status::same;
    } catch (const Error& error) {
        entry.status = Status::failed;
        entry.diff.warnings = error.diagnostics();
    }
}

/// Warns of the patterns that match in no file of either folder. The search mostly ends in the first file compared.
std::vector<Diagnostic> folder_pattern_warnings(const DiffArguments& arguments, std::span<const FolderEntry> entries) {
    if (arguments.quiet || std::ranges::none_of(entries, &FolderEntry::was_compared)) return {};
    PatternCheck patterns(arguments.snapshots.options);
    for (const bool compared : {true, false}) {
        for (const FolderEntry& entry : entries) {
            if (patterns.unmatched() == 0) return {};
            if (entry.was_compared != compared || (!compared && !syntax_of_extension(entry.name))) continue;
            std::vector<std::string> paths;
            for (const fs::path folder : {arguments.new_path, arguments.old_path}) {
                if (fs::is_regular_file(folder / entry.name)) paths.push_back(folder / entry.name);
            }
            try {
                if (!paths.empty())
                    patterns.look_in(load_snapshots(paths, arguments.snapshots.settings_for(paths).syntax));
            } catch (const Error&) {
                continue;  // A damaged file matters only if it had to be compared, and is then reported already.
            }
        }
    }
    return patterns.warnings("any file");
}

/// The file's name and status, followed in the same object by the members of its own report, if it has one.
std::string entry_as_json(const FolderEntry& entry) {
    constexpr std::array<std::string_view, 6> words{"same", "modified", "added", "deleted", "differs", "error"};
    JsonWriter json(JsonLayout::compact);
    json.begin_object().key("file").string(entry.name);
    json.key("status").string(words.at(static_cast<std::size_t>(entry.status)));
    if (entry.status != Status::modified) return printable_json(json.end_object().take());
    // The report is a finished object. It takes the place of our closing brace, without its opening one.
    return printable_json(json.take()) + ',' + std::string(trim(entry.diff.output).substr(1));
}

std::string folder_as_json(std::span<const std::string> entries) {
    JsonWriter json(JsonLayout::compact);
    json.begin_object().key("files").begin_array();
    for (const std::string& entry : entries) json.new_line().raw(entry);
    if (entries.empty()) json.new_line();
    return json.new_line().end_array().end_object().take_file();
}

std::string entry_as_text(const DiffArguments& arguments, const FolderEntry& entry, Palette palette) {
    switch (entry.status) {
        case Status::added:
            return palette(Ink::green, fmt::format("only in {}: {}", arguments.new_path, entry.name)) + '\n';
        case Status::deleted:
            return palette(Ink::red, fmt::format("only in {}: {}", arguments.old_path, entry.name)) + '\n';
        case Status::other: return palette(Ink::yellow, entry.name + " differs, and is not JSON, YAML or RON") + '\n';
        case Status::failed: return palette(Ink::bold_red, entry.name + " could not be compared") + '\n';
        default:
            return (arguments.format == Format::tree ? palette(Ink::bold, entry.name) + '\n' : "") + entry.diff.output;
    }
}

}  // namespace

Exit diff_folders(const DiffArguments& arguments, Console& console) {
    const Format format = arguments.format;
    if (format != Format::text && format != Format::stat && format != Format::tree && format != Format::json) {
        throw Error(fmt::format("--format {} is for one pair of files", name_of(format)),
                    "folders can be shown as text, stat, tree or json");
    }
    std::set<std::string> names;
    list_files(arguments.old_path, {}, names);
    list_files(arguments.new_path, {}, names);
    std::vector<FolderEntry> entries;
    entries.reserve(names.size());
    for (const std::string& name : names) entries.push_back({name});
    const Palette palette = console.palette(arguments.output);
    {
        const Progress progress("comparing " + count_of(entries.size(), "file"));
        run_in_parallel(entries.size(), [&](std::size_t i) { compare_entry(arguments, palette, entries[i]); });
    }

    std::vector<std::string> parts;
    bool failed = false;
    for (const FolderEntry& entry : entries) {
        console.report(entry.diff.warnings);
        failed |= entry.status == Status::failed;
        if (entry.status != Status::same)
            parts.push_back(format == Format::json ? entry_as_json(entry) : entry_as_text(arguments, entry, palette));
    }
    console.report(folder_pattern_warnings(arguments, entries));
    const std::string total =
        palette(Ink::bold, fmt::format("{} of {} {}", with_commas(parts.size()), count_of(entries.size(), "file"),
                                       parts.size() == 1 ? "differs" : "differ"));
    const std::string output = format == Format::json ? folder_as_json(parts)
                               : parts.empty()        ? ""
                                                      : join(parts, "\n") + '\n' + total + '\n';
    // What could be compared is printed even after a failure, but only a whole result replaces a file.
    if (arguments.wants_output() && (!failed || arguments.output.empty())) console.write(arguments.output, output);
    return failed ? Exit::trouble : parts.empty() ? Exit::clean : Exit::different;
}

}  // namespace reflectdiff::cli
