// Redoes a clone's past merges in memory, to show what the merge driver would have done with them.
#include <algorithm>

#include "api/sources.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "cli/common/git.hpp"
#include "cli/common/progress.hpp"
#include "cli/common/snapshots.hpp"
#include "cli/rpatch/attributes_file.hpp"
#include "cli/rpatch/commands.hpp"
#include "cli/rpatch/replay_report.hpp"
#include "reflectdiff/diff.hpp"
#include "reflectdiff/merge.hpp"

namespace reflectdiff::cli {
namespace {

struct ReplayArguments {
    std::string range = "HEAD";
    std::string format;
};

/// The top of the working tree; nothing in a bare repository.
using WorkTree = std::optional<std::filesystem::path>;

WorkTree find_work_tree() {
    if (run_git({"rev-parse", "--is-inside-work-tree"}).output != "true\n") return std::nullopt;
    const std::string top = run_git({"rev-parse", "--show-toplevel"}).output;
    return path_from(top.substr(0, top.size() - 1));
}

/// Whether `git-setup` would take the file by default, or today's attributes give it to the driver.
bool is_for_driver(const std::string& path, const WorkTree& top) {
    const auto matches = [&](std::string_view glob) {
        return path.ends_with(glob.substr(1));
    };  // Each is `*.extension`.
    if (std::ranges::any_of(split(usual_globs, ' '), matches)) return true;
    return top &&
           run_git({"-C", path_text(*top), "check-attr", "merge", "--", path}).output.ends_with(": reflectdiff\n");
}

std::string one_line(const Diagnostic& diagnostic) {
    constexpr std::string_view label = "conflict: ";  // The report has a column for that.
    const std::string message = diagnostic.message.substr(diagnostic.message.starts_with(label) ? label.size() : 0);
    return diagnostic.path.empty() ? message : diagnostic.path + ": " + message;
}

CommittedFile compare_with_commit(const ContestedFile& file, const std::string& merged, const Settings& settings) {
    if (file.committed.empty()) return CommittedFile::deleted;
    try {
        std::string committed = read_blob(file.committed);
        if (committed == merged) return CommittedFile::same_bytes;
        const Snapshot result = Snapshot::parse(merged, file.path, settings.syntax);
        const Snapshot in_commit = Snapshot::parse(std::move(committed), file.path, settings.syntax);
        const bool is_equal = diff(result, in_commit, settings.options, Format::patch).empty();
        return is_equal ? CommittedFile::same_values : CommittedFile::other_values;
    } catch (const Error&) {
        return CommittedFile::unreadable;
    }
}

/// `versions` are the base, ours and theirs. Throws if they cannot be merged by value.
ReplayedFile replay_versions(const ContestedFile& file, const std::array<std::string, 3>& versions,
                             const Settings& settings) {
    const std::array sources{Source(file.path, versions[0]), Source(file.path, versions[1]),
                             Source(file.path, versions[2])};
    const std::vector<Snapshot> snapshots = parse_snapshots(sources, settings.syntax);
    const MergeOutcome by_value = merge(snapshots[0], snapshots[1], snapshots[2], settings.options, ConflictOptions());
    const std::optional<std::string> by_line = clean_line_merge(versions[0], versions[1], versions[2]);
    ReplayedFile replayed{file.path};
    if (by_value.is_clean()) {
        replayed.outcome = !by_line                     ? ReplayOutcome::settled
                           : *by_line == by_value.bytes ? ReplayOutcome::same_as_git
                                                        : ReplayOutcome::other_than_git;
        replayed.committed = compare_with_commit(file, by_value.bytes, settings);
        return replayed;
    }
    replayed.outcome = by_line ? ReplayOutcome::new_conflict : ReplayOutcome::both_conflict;
    for (const Diagnostic& message : by_value.messages) {
        if (message.severity == Severity::error && ++replayed.conflicts == 1) replayed.detail = one_line(message);
    }
    return replayed;
}

ReplayedFile replay_file(const ContestedFile& file, const WorkTree& top) {
    if (!file.has_one_base)
        return {.path = file.path, .detail = "a criss-cross merge, whose bases differ in this file"};
    std::array<std::string, 3> versions;
    try {
        versions = {read_blob(file.base), read_blob(file.ours), read_blob(file.theirs)};
    } catch (const Error&) {
        return {.path = file.path, .detail = "this clone lacks a version of the file"};
    }
    const Settings settings =
        top ? SnapshotOptions().settings_for(std::array{path_text(*top / path_from(file.path))}) : Settings();
    try {
        return replay_versions(file, versions, settings);
    } catch (const Error& error) {
        return {.path = file.path, .outcome = ReplayOutcome::left_to_git, .detail = one_line(error.diagnostics()[0])};
    }
}

Replay replay_history(const std::string& range) {
    forbid_git_downloads();
    Progress progress("listing merges");
    const std::vector<PastMerge> merges = list_merges(range);
    const WorkTree top = find_work_tree();
    Replay replay;
    for (const PastMerge& past : merges) {
        progress.set_stage("merge " + with_commas(++replay.merge_count) + " of " + with_commas(merges.size()));
        if (past.parents.size() != 2) {
            ++replay.octopus_count;
            continue;
        }
        std::vector<ReplayedFile> files;
        for (const ContestedFile& file : contested_files(past)) {
            if (is_for_driver(file.path, top)) files.push_back(replay_file(file, top));
        }
        if (!files.empty()) replay.merges.push_back({past, std::move(files)});
    }
    return replay;
}

}  // namespace

void add_git_replay_command(Command& program) {
    const auto arguments = std::make_shared<ReplayArguments>();
    program.subcommand("git-replay", "Show what the merge driver would have done in past merges; changes nothing")
        .argument("RANGE", arguments->range, "The commits, as for git log (default: HEAD)", Command::Need::optional)
        .choice("--format", {"text", "json"}, arguments->format, "What to write (default: text)")
        .examples({"rpatch git-replay", "rpatch git-replay v1.0..main --format json"})
        .action([arguments](Console& console) {
            const Replay replay = replay_history(arguments->range);
            console.print(arguments->format == "json" ? replay_as_json(replay)
                                                      : replay_as_text(replay, console.palette()));
            return replay.files_to_review() == 0 ? Exit::clean : Exit::different;
        });
}

}  // namespace reflectdiff::cli
