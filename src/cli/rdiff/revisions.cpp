#include "cli/rdiff/revisions.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "cli/common/git.hpp"
#include "reflectdiff/syntax.hpp"

namespace reflectdiff::cli {
namespace {

constexpr int git_fatal = 128;
constexpr std::string_view shallow_hint = "this clone is shallow; 'git fetch --unshallow' brings the rest";

/// The one line that git answers; empty if it says no.
std::string ask_git(std::vector<std::string> arguments) {
    const GitResult answer = run_git(std::move(arguments), git_fatal);
    return answer.status == 0 ? answer.output.substr(0, answer.output.rfind('\n')) : "";
}

bool is_shallow_clone() {
    return ask_git({"rev-parse", "--is-shallow-repository"}) == "true";
}

std::string commit_id(const std::string& name) {
    // The name is resolved first, because a suffix would become a part of one such as `:/fix the door`.
    const std::string object = ask_git({"rev-parse", "--quiet", "--verify", "--end-of-options", name});
    if (object.empty() || object.starts_with('^')) return {};
    return ask_git({"rev-parse", "--quiet", "--verify", object + "^{commit}"});
}

/// A whole id is shortened for reports, as git would.
Revision revision_named(const std::string& typed) {
    const std::string name = typed.empty() ? "HEAD" : typed;
    const std::string id = commit_id(name);
    if (id.empty()) {
        throw Error(fmt::format("--rev: git knows no commit '{}'", name),
                    std::string(is_shallow_clone() ? shallow_hint : "expected A..B, A...B or one commit"));
    }
    return {name.starts_with(id) ? ask_git({"rev-parse", "--short", id}) : name, id};
}

/// The tree without files, whose id depends on the hash function of the repository.
Revision empty_revision() {
    return {"nothing", ask_git({"hash-object", "-t", "tree", "/dev/null"})};
}

Revision parent_of(const Revision& commit) {
    if (std::string id = commit_id(commit.id + '^'); !id.empty()) return {commit.name + '^', std::move(id)};
    // The edge of a shallow clone seems to have no parent, but its own text still names one.
    const std::string text = run_git({"cat-file", "commit", commit.id}).output;
    if (contains(text.substr(0, text.find("\n\n")), "\nparent "))
        throw Error(fmt::format("--rev: the parent of '{}' is missing", commit.name), std::string(shallow_hint));
    return empty_revision();
}

Revision common_ancestor(const Revision& a, const Revision& b) {
    const std::string id = ask_git({"merge-base", a.id, b.id});
    if (id.empty()) {
        throw Error(fmt::format("--rev: '{}' and '{}' have no common ancestor", a.name, b.name),
                    std::string(is_shallow_clone() ? shallow_hint : "two dots compare them as they are"));
    }
    return id == a.id ? a : revision_named(id);
}

std::string raw_differences(const RevisionRange& range, std::span<const std::string> paths, std::string renames,
                            int worst_status) {
    std::vector<std::string> arguments{
        "diff-tree", "-r", "-z", "--raw", "--no-abbrev", std::move(renames), range.before.id, range.after.id, "--"};
    arguments.insert(arguments.end(), paths.begin(), paths.end());
    GitResult result = run_git(std::move(arguments), worst_status);
    // To find a file that was both renamed and edited, git reads it, and fails if a partial clone lacks it.
    return result.status == 0 ? std::move(result.output) : raw_differences(range, paths, "-M100%", 0);
}

/// A mistyped path would otherwise look like a commit that changed nothing.
void warn_of_unknown_paths(const RevisionRange& range, std::span<const std::string> paths, Console& console) {
    const Revision nothing = empty_revision();
    for (const std::string& path : paths) {
        const auto has_path = [&](const Revision& revision) {
            return !raw_differences({nothing, revision}, {&path, 1}, "--no-renames", 0).empty();
        };
        if (has_path(range.after) || has_path(range.before)) continue;
        console.report(
            {.message = fmt::format("'{}' matches no file in either revision", path), .severity = Severity::warning});
    }
}

Source read_revision_file(const std::string& name, const std::string& blob) {
    GitResult bytes = run_git({"cat-file", "blob", blob}, git_fatal);
    if (bytes.status != 0) throw Error(Diagnostic{.message = "git cannot read the file", .place = {.file = name}});
    return {name, std::move(bytes.output)};
}

std::string without_extension(const std::string& name) {
    return path_text(path_from(name).replace_extension());
}

/// Files that describe others are so much alike that git takes any two for one that was renamed. So such a rename holds
/// only if the files that they describe were renamed alike. The other pairs are parted.
void part_false_renames(std::vector<FilePair>& pairs, std::span<const std::size_t> renamed_with_edits) {
    std::set<std::string> touched;  // With the folders on the way.
    std::set<std::pair<std::string, std::string>> renames;
    for (const FilePair& pair : pairs) {
        if (pair.before && pair.after) renames.emplace(pair.before->name, pair.after->name);
        for (const auto* side : {&pair.before, &pair.after}) {
            std::filesystem::path path = path_from(*side ? (*side)->name : "");
            while (!path.empty() && touched.insert(path_text(path)).second) path = path.parent_path();
        }
    }
    for (const std::size_t i : renamed_with_edits) {
        const std::string old_subject = without_extension(pairs[i].before->name);
        const std::string new_subject = without_extension(pairs[i].after->name);
        const bool describes_another = touched.contains(old_subject) || touched.contains(new_subject);
        if (!describes_another || old_subject == new_subject || renames.contains({old_subject, new_subject})) continue;
        pairs.push_back({.before = std::exchange(pairs[i].before, std::nullopt)});
    }
}

void mark_companions(std::vector<FilePair>& pairs) {
    std::set<std::string> lone_files;
    for (const FilePair& pair : pairs) {
        if (!pair.before || !pair.after) lone_files.insert(pair.name());
    }
    std::set<std::filesystem::path> companion_extensions;
    for (FilePair& pair : pairs) {
        const std::string subject = without_extension(pair.name());
        pair.is_companion = subject != pair.name() && lone_files.contains(subject);
        if (pair.is_companion && !syntax_of_extension(pair.name()))
            companion_extensions.insert(path_from(pair.name()).extension());
    }
    // Folders have such files too, and git lists no folders.
    for (FilePair& pair : pairs) {
        const bool is_for_folder = !path_from(without_extension(pair.name())).has_extension();
        pair.is_companion |= is_for_folder && lone_files.contains(pair.name()) &&
                             companion_extensions.contains(path_from(pair.name()).extension());
    }
}

}  // namespace

RevisionRange resolve_range(const std::string& range) {
    if (ask_git({"rev-parse", "--git-dir"}).empty()) throw Error("--rev needs a git repository, and this is none");
    const std::size_t dots = range.find("..");
    if (dots == std::string::npos) {
        const Revision commit = revision_named(range.ends_with("^!") ? range.substr(0, range.size() - 2) : range);
        return {parent_of(commit), commit};
    }
    const bool has_three_dots = range.substr(dots).starts_with("...");
    const Revision before = revision_named(range.substr(0, dots));
    const Revision after = revision_named(range.substr(dots + (has_three_dots ? 3 : 2)));
    return {has_three_dots ? common_ancestor(before, after) : before, after};
}

FileSet files_of_revisions(const RevisionRange& range, std::span<const std::string> paths, Console& console) {
    const std::string way_to_top = ask_git({"rev-parse", "--show-cdup"});
    const auto version = [&](const Revision& revision, std::string_view mode, std::string_view blob,
                             std::string_view name) -> std::optional<FileVersion> {
        if (!mode.starts_with("100")) return std::nullopt;  // Absent, a link or a submodule.
        return FileVersion{std::string(name), way_to_top + std::string(name),
                           [shown = fmt::format("{}:{}", revision.name, name), id = std::string(blob)] {
                               return read_revision_file(shown, id);
                           }};
    };
    FileSet files{.old_name = range.before.name, .new_name = range.after.name, .is_from_git = true};
    // Each change is `:OLD-MODE NEW-MODE OLD-ID NEW-ID STATUS`, then a path, and for a rename a second one.
    const std::string listing = raw_differences(range, paths, "-M", git_fatal);
    const std::vector<std::string_view> fields = split(listing, '\0');
    std::vector<std::size_t> renamed_with_edits;
    for (std::size_t at = 0; at + 1 < fields.size();) {
        const std::vector<std::string_view> words = split(fields[at++].substr(1), ' ');
        const std::string_view old_name = fields.at(at++);
        const std::string_view new_name = words.at(4).starts_with('R') ? fields.at(at++) : old_name;
        FilePair pair{version(range.before, words[0], words[2], old_name),
                      version(range.after, words[1], words[3], new_name)};
        if (pair.before && pair.after && old_name != new_name && words[2] != words[3])
            renamed_with_edits.push_back(files.pairs.size());
        if (pair.before || pair.after) files.pairs.push_back(std::move(pair));
    }
    part_false_renames(files.pairs, renamed_with_edits);
    mark_companions(files.pairs);
    std::ranges::stable_sort(files.pairs, {}, &FilePair::name);
    if (files.pairs.empty()) warn_of_unknown_paths(range, paths, console);
    return files;
}

}  // namespace reflectdiff::cli
