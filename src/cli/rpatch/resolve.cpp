#include "reflectdiff/resolve.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "api/sources.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "cli/common/progress.hpp"
#include "cli/common/snapshots.hpp"
#include "cli/rpatch/commands.hpp"
#include "cli/rpatch/conflict_list.hpp"
#include "cli/rpatch/resolve_dialog.hpp"
#include "cli/rpatch/unmerged_file.hpp"
#include "merge/resolve/marked_text.hpp"

namespace reflectdiff::cli {
namespace {

struct ResolveArguments {
    std::string file;
    std::string take;
    std::vector<std::string> set;  ///< At most one, which may be empty.
    std::vector<std::string> at;
    std::string base;
    std::string format;
    SnapshotOptions snapshots;
    bool list = false;

    [[nodiscard]] bool has_choice() const { return !take.empty() || !set.empty(); }
};

void check_resolve_arguments(const ResolveArguments& arguments) {
    if (!arguments.take.empty() && !arguments.set.empty()) throw Error("--take and --set exclude each other");
    if (arguments.set.size() > 1) throw Error("--set takes one value", "run the command once for each");
    if (!arguments.set.empty() && arguments.at.empty()) throw Error("--set needs --at");
    if (!arguments.at.empty() && !arguments.has_choice()) throw Error("--at needs --take or --set");
    if (arguments.file == "-" || is_device_or_pipe(path_from(arguments.file)))
        throw Error("resolve works in place, so it needs a file, not a pipe or a device");
}

/// FILE, with what is known of the merge that left it.
class FileToResolve {
public:
    explicit FileToResolve(const ResolveArguments& arguments)
        : working_(Source::open(path_from(arguments.file))),
          settings_(arguments.snapshots.settings_for(std::array{arguments.file})) {
        const std::optional<UnmergedFile> unmerged = UnmergedFile::find(path_from(arguments.file));
        const std::optional<std::size_t> marker_size = resolve::find_marker_size(working_.text());
        is_in_index_ = unmerged.has_value();
        merges_anew_ = unmerged && unmerged->is_untouched_line_merge(working_);
        is_marked_ = marker_size || merges_anew_;
        if (unmerged) read_versions(*unmerged);
        if (!arguments.base.empty())
            versions_.base = parse_snapshot(Source::open(path_from(arguments.base)), settings_.syntax);
        bytes_ = working_.bytes();
        if (!merges_anew_) return;
        const ConflictOptions how{.marker_size = marker_size.value_or(ConflictOptions().marker_size),
                                  .show_base = contains(working_.text(), "\n|||")};
        bytes_ = merge(*versions_.base, *versions_.ours, *versions_.theirs, settings_.options, how).bytes;
    }

    [[nodiscard]] ConflictedFile conflicted() const { return with_bytes(bytes_); }
    [[nodiscard]] ConflictedFile with_bytes(std::string bytes) const {
        return ConflictedFile::parse(std::move(bytes), working_.name(), settings_, versions_);
    }
    /// Whether the file as it is stored still needs resolving, even if only lines clash, and no values.
    [[nodiscard]] bool is_marked() const { return is_marked_; }
    [[nodiscard]] bool is_in_index() const { return is_in_index_; }

private:
    void read_versions(const UnmergedFile& unmerged) {
        const auto read = [&](const Source& source) -> std::optional<Snapshot> {
            try {
                return parse_snapshot(source.with_name(working_.name()), settings_.syntax);
            } catch (const Error& error) {
                if (!merges_anew_) return std::nullopt;  // The markers are enough.
                Diagnostic cause = error.diagnostics().front();
                cause.place.file = source.name();
                cause.hint =
                    "this version is in git's index, and cannot be merged by value; settle the markers by hand";
                throw Error(cause);
            }
        };
        versions_ = {read(unmerged.base), read(unmerged.ours), read(unmerged.theirs)};
    }

    Source working_;
    Settings settings_;
    MergeVersions versions_;
    std::string bytes_;
    bool is_in_index_ = false;
    bool merges_anew_ = false;
    bool is_marked_ = false;
};

std::vector<ConflictChoice> choices_from_flags(const ResolveArguments& arguments, const ConflictedFile& file) {
    ConflictChoice choice{arguments.take == "ours" ? Prefer::ours : Prefer::theirs};
    if (!arguments.set.empty()) choice = {.value = arguments.set.front()};
    std::vector<ConflictChoice> choices(file.conflicts().size(), arguments.at.empty() ? choice : ConflictChoice());
    for (const std::string& place : arguments.at) {
        const std::vector<std::size_t> found = file.find(place);
        for (const std::size_t index : found) choices[index] = choice;
        if (!found.empty()) continue;
        std::vector<std::string> places;
        for (const MarkedConflict& conflict : file.conflicts())
            places.insert(places.end(), {conflict.parts.front().path, conflict.parts.front().name()});
        const std::string guess = did_you_mean(place, places);
        throw Error(Diagnostic{.message = fmt::format("--at: there is no conflict at '{}'", place),
                               .place = {.file = arguments.file},
                               .hint = guess.empty() ? "--list shows the conflicts, with their paths" : guess});
    }
    return choices;
}

std::string list_of_conflicts(const ResolveArguments& arguments, const ConflictedFile& file, Palette palette) {
    return arguments.format == "json" ? conflicts_as_json(file, arguments.file) : conflicts_as_text(file, palette);
}

Exit carry_out(const ResolveArguments& arguments, const FileToResolve& input, const ConflictedFile& file,
               const std::vector<ConflictChoice>& choices, Console& console) {
    const MergeOutcome outcome = file.settle(choices);
    const std::string list =
        arguments.list ? list_of_conflicts(arguments, input.with_bytes(outcome.bytes), console.palette()) : "";
    if (input.is_marked()) console.write(arguments.file, outcome.bytes);
    const auto open = static_cast<std::size_t>(std::ranges::count_if(choices, &ConflictChoice::is_open));
    for (const Diagnostic& message : outcome.messages) {
        if (message.severity != Severity::error) console.report(message);
    }
    if (arguments.list) {
        console.confirm(list);
    } else {
        const std::string done = !choices.empty()    ? "settled " + count_of(choices.size() - open, "conflict")
                                 : input.is_marked() ? "merged by value, with no conflict"
                                                     : "no conflicts";
        const std::string rest = open > 0              ? fmt::format("; {} still marked", with_commas(open))
                                 : input.is_in_index() ? "; ready for 'git add'"
                                                       : "";
        console.confirm(fmt::format("{}: {}{}\n", printable(arguments.file), done, rest));
    }
    return open == 0 ? Exit::clean : Exit::different;
}

Exit run_resolve(ResolveArguments arguments, Console& console) {
    check_resolve_arguments(arguments);
    arguments.list |= !arguments.format.empty();
    const bool only_lists = arguments.list && !arguments.has_choice();
    if (!only_lists) console.lock_if_input(arguments.file, {arguments.file});
    std::optional<Progress> progress(std::in_place, "reading the conflicts");
    const FileToResolve input(arguments);
    const ConflictedFile file = input.conflicted();
    progress.reset();

    if (arguments.has_choice()) return carry_out(arguments, input, file, choices_from_flags(arguments, file), console);
    if (!only_lists && file.conflicts().empty()) return carry_out(arguments, input, file, {}, console);
    if (only_lists || !platform::is_terminal(platform::StandardStream::input) ||
        !is_capable_terminal(platform::StandardStream::output)) {
        console.print(list_of_conflicts(arguments, file, console.palette()));
        if (!only_lists) console.note("there is no terminal to ask on; --take and --set settle conflicts without one");
        if (input.is_marked() && file.conflicts().empty())
            console.note(
                "git's merge of lines failed, but the values merge; run this without --list to write the result");
        return input.is_marked() ? Exit::different : Exit::clean;
    }
    require_writable(path_from(arguments.file));
    if (const auto choices = ask_for_choices(file, arguments.file, console.palette()))
        return carry_out(arguments, input, file, *choices, console);
    console.confirm(printable(arguments.file) + ": not changed\n");
    return Exit::different;
}

}  // namespace

void add_resolve_command(Command& program) {
    const auto arguments = std::make_shared<ResolveArguments>();
    Command& command = program.subcommand("resolve", "Settle the conflicts of a merged file, one by one");
    command.argument("FILE", arguments->file, "A file with conflict markers, from rpatch merge or from git")
        .flag("--list", arguments->list, "Show the conflicts that remain, and ask nothing")
        .choice("--take", {"ours", "theirs"}, arguments->take, "Settle the conflicts for this side")
        .option("--set", "VALUE", arguments->set, "Settle them with this value, in the file's own syntax")
        .option("--at", "PATH", arguments->at, "Only the conflicts at or inside this path, or this object")
        .option("--base", "FILE", arguments->base, "The version that both started from (default: from git's index)")
        .choice("--format", {"text", "json"}, arguments->format, "The form of the list; implies --list")
        .examples({"rpatch resolve Town.unity", "rpatch resolve Town.unity --list",
                   "rpatch resolve Town.unity --take theirs --at Gate/Guard",
                   "rpatch resolve save.json --set 12 --at 'units[id=4].hp'"})
        .action([arguments](Console& console) { return run_resolve(*arguments, console); });
    arguments->snapshots.declare(command);
}

}  // namespace reflectdiff::cli
