// Git stops at the first driver that exits with anything but 0, and shows nothing of a file besides what its driver
// prints. So every change to a file must leave a trace here, and what cannot be shown by value is shown as text.
#include "cli/rdiff/git_driver.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "api/sources.hpp"
#include "base/platform/environment.hpp"
#include "base/platform/streams.hpp"
#include "base/text.hpp"
#include "cli/common/git.hpp"
#include "cli/common/inputs.hpp"
#include "cli/rdiff/files.hpp"
#include "reflectdiff/diff.hpp"

namespace reflectdiff::cli {
namespace {

struct GitSide {
    std::string path;  ///< In the repository.
    std::string file;  ///< Where its bytes are now.
    std::string hash;
    std::string mode;  ///< `.` if there is no such file.

    [[nodiscard]] bool exists() const { return mode != "."; }
    [[nodiscard]] bool is_regular() const { return mode.starts_with("100"); }
};

struct GitArguments {
    GitSide before;
    GitSide after;
    std::string rename_header;
    DiffArguments diff;
};

/// Under git's pager our output is a pipe, but git would colour its own.
bool git_would_color() {
    const auto is_set = [](const char* name) { return !platform::environment_variable(name).value_or("").empty(); };
    if (is_set("NO_COLOR")) return false;
    const bool is_watched = is_set("GIT_PAGER_IN_USE") || platform::is_terminal(platform::StandardStream::output);
    return trim(run_git({"config", "--get-colorbool", "color.diff", is_watched ? "true" : "false"}).output) == "true";
}

std::string git_header(const GitArguments& arguments, Palette palette) {
    const auto& [before, after] = std::tie(arguments.before, arguments.after);
    std::vector<std::string> lines{fmt::format("diff --rdiff a/{} b/{}", before.path, after.path)};
    if (!before.exists()) {
        lines.push_back("new file mode " + after.mode);
    } else if (!after.exists()) {
        lines.push_back("deleted file mode " + before.mode);
    } else if (before.mode != after.mode) {
        lines.insert(lines.end(), {"old mode " + before.mode, "new mode " + after.mode});
    }
    for (const std::string_view line : split(arguments.rename_header, '\n')) {
        if (!line.empty() && !line.starts_with("index ")) lines.emplace_back(line);
    }
    std::string out;
    for (const std::string& line : lines) out += palette(Ink::bold, line) + '\n';
    return out;
}

/// Git's own hunks, under the real names of the files.
std::string git_text_diff(const GitArguments& arguments, Palette palette) {
    const auto& [before, after] = std::tie(arguments.before, arguments.after);
    const std::string diff =
        run_git({"diff", "--no-index", "--no-ext-diff", "--no-textconv", "--no-color", "--", before.file, after.file},
                1)
            .output;
    const std::size_t hunks = diff.find("\n@@ ");
    if (hunks == std::string::npos) return contains(diff, "\nBinary files ") ? "Binary files differ\n" : "";
    std::string out = palette(Ink::bold, before.exists() ? "--- a/" + before.path : "--- /dev/null") + '\n' +
                      palette(Ink::bold, after.exists() ? "+++ b/" + after.path : "+++ /dev/null") + '\n';
    for (const std::string_view line : split(std::string_view(diff).substr(hunks + 1, diff.size() - hunks - 2), '\n')) {
        const Ink ink = line.starts_with('+')   ? Ink::green
                        : line.starts_with('-') ? Ink::red
                        : line.starts_with('@') ? Ink::cyan
                                                : Ink::plain;
        std::vector<std::string> between_tabs;
        for (const std::string_view part : split(line, '\t')) between_tabs.push_back(palette(ink, part));
        out += join(between_tabs, "\t") + '\n';
    }
    return out;
}

/// Nothing if the two differ only in ways that no value shows.
std::optional<std::string> git_value_diff(const GitArguments& arguments, Console& console) {
    const auto& [before, after] = std::tie(arguments.before, arguments.after);
    const std::array sources{open_input(before.file).with_name("a/" + before.path),
                             open_input(after.file).with_name("b/" + after.path)};
    if (sources[0].text() == sources[1].text() && sources[0].encoding() == sources[1].encoding()) return "";
    const Settings settings = arguments.diff.snapshots.settings_for(std::array{after.path, before.path});
    const std::vector<Snapshot> snapshots = parse_snapshots(sources, settings.syntax);
    const Palette palette = console.palette();
    FileDiff shown = diff_snapshots(arguments.diff, settings, snapshots, palette);
    console.report(shown.warnings);
    if (!shown.differs) {
        const Options every_value{.schema = "none", .match = Match::id};
        if (diff(snapshots[0], snapshots[1], every_value, Format::patch).empty()) return {};
        shown.output += palette(Ink::faint, "the files differ only in what the schema and options leave out") + '\n';
    }
    return shown.output + comments_report(snapshots[0], snapshots[1], {.color = palette.colored}) + '\n';
}

/// For a file that was added or deleted. Nothing if it holds no list or map.
std::optional<std::string> git_whole_file(const GitArguments& arguments, Palette palette) {
    const bool is_added = arguments.after.exists();
    const GitSide& side = is_added ? arguments.after : arguments.before;
    const Settings settings = arguments.diff.snapshots.settings_for({&side.path, 1});
    const Snapshot snapshot =
        parse_snapshot(open_input(side.file).with_name((is_added ? "b/" : "a/") + side.path), settings.syntax);
    const WriteOptions colors{.color = palette.colored, .all = arguments.diff.all};
    // This comes first, so that a file which does not fit its schema is reported whatever it holds.
    const std::string report = is_added ? added_file_report(snapshot, settings.options, colors)
                                        : deleted_file_report(snapshot, settings.options, colors);
    if (!snapshot.holds_container()) return std::nullopt;
    return report + '\n';
}

Exit show_for_git(GitArguments arguments, Console& console) {
    const std::string& path = arguments.before.path;
    if (arguments.before.file.empty()) {
        console.print("* Unmerged path " + printable(path) + '\n');
        return Exit::clean;
    }
    if (arguments.after.mode.empty()) throw Error("expected the 1, 7 or 9 arguments that git gives a diff driver");
    if (arguments.after.path.empty()) arguments.after.path = path;
    console.print(git_header(arguments, console.palette()));
    const auto notice = [&](const std::string& reason) {
        console.report({.message = reason + ", so this is a text diff",
                        .place = {.file = arguments.after.path},
                        .severity = Severity::note});
    };
    std::optional<std::string> shown;
    try {
        if (arguments.before.is_regular() && arguments.after.is_regular()) {
            shown = git_value_diff(arguments, console);
            if (!shown) notice("no value changed");
        } else if (arguments.before.exists() && arguments.after.exists()) {
            notice("it is not a regular file");
        } else if (arguments.before.is_regular() || arguments.after.is_regular()) {
            shown = git_whole_file(arguments, console.palette());
        }
    } catch (const Error& error) {
        report_fallback(console, error, arguments.after.path, "it cannot be read by value, so this is a text diff");
    }
    console.print(shown ? *shown : git_text_diff(arguments, console.palette()));
    return Exit::clean;
}

}  // namespace

int run_git_driver(std::span<const std::string> words) {
    GitArguments arguments;
    std::string format = "text";
    const bool has_color_option = std::ranges::any_of(
        words, [](std::string_view word) { return word == "--color" || word.starts_with("--color="); });
    Program program("rdiff --git", "Show one file's changes for git. 'rpatch git-setup' makes git call this.");
    constexpr auto optional = Command::Need::optional;
    Command& command = program.command();
    command.argument("PATH", arguments.before.path, "The file's name in the repository")
        .argument("OLD", arguments.before.file, "A file with the old bytes", optional)
        .argument("OLD-HASH", arguments.before.hash, "Not used", optional)
        .argument("OLD-MODE", arguments.before.mode, "Its mode, or . if it was added", optional)
        .argument("NEW", arguments.after.file, "A file with the new bytes", optional)
        .argument("NEW-HASH", arguments.after.hash, "Not used", optional)
        .argument("NEW-MODE", arguments.after.mode, "Its mode, or . if it was deleted", optional)
        .argument("NEW-PATH", arguments.after.path, "Its name after a rename", optional)
        .argument("HEADER", arguments.rename_header, "Git's lines about the rename", optional)
        .choice("--format", {"text", "stat", "tree"}, format, "What to write (default: text)")
        .flag("-a,--all", arguments.diff.all, "Show derived changes too, and cut or sum up nothing");
    arguments.diff.snapshots.declare(command);
    arguments.diff.snapshots.declare_project(command);
    command.examples({"GIT_EXTERNAL_DIFF='rdiff --git --' git diff"}).action([&](Console& console) {
        if (!has_color_option) console.set_color(git_would_color() ? "always" : "never");
        arguments.diff.format = format_named(format).value();
        return show_for_git(arguments, console);
    });
    return program.run(words);
}

}  // namespace reflectdiff::cli
