#include "cli/rpatch/past_merges.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/common/git.hpp"

namespace reflectdiff::cli {
namespace {

std::vector<std::string> nonempty_parts(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (const std::string_view part : split(text, separator)) {
        if (!part.empty()) parts.emplace_back(part);
    }
    return parts;
}

struct ChangedBlob {
    std::string path;
    std::string before;  ///< Empty if the file was added.
    std::string after;
};

/// To find a file that was both renamed and edited, git reads it, and fails if a partial clone lacks it. Exact renames
/// need only ids.
std::string raw_changes(const std::string& from, const std::string& to) {
    const auto list = [&](const std::string& renames, int worst_status) {
        return run_git({"diff-tree", "-r", "-z", "--raw", "--no-abbrev", renames, "--diff-filter=AMR", from, to},
                       worst_status);
    };
    constexpr int fatal = 128;
    const GitResult changes = list("-M", fatal);
    return changes.status == 0 ? changes.output : list("-M100%", 0).output;
}

/// The regular files that were added, edited or renamed between two commits, by their old paths.
std::map<std::string, ChangedBlob> changed_blobs(const std::string& from, const std::string& to) {
    // Each change is `:OLD-MODE NEW-MODE OLD-ID NEW-ID STATUS`, then a path, and for a rename a second one.
    const std::vector<std::string> fields = nonempty_parts(raw_changes(from, to), '\0');
    std::map<std::string, ChangedBlob> changes;
    for (std::size_t at = 0; at < fields.size();) {
        const std::vector<std::string> words = nonempty_parts(fields.at(at++), ' ');
        const char status = words.at(4).front();
        const std::string& old_path = fields.at(at++);
        const std::string& new_path = status == 'R' ? fields.at(at++) : old_path;
        if (words[1].starts_with("100")) changes[old_path] = {new_path, status == 'A' ? "" : words[2], words[3]};
    }
    return changes;
}

std::string blob_at(const std::string& commit, const std::string& path) {
    return std::string(trim(run_git({"rev-parse", "--quiet", "--verify", commit + ':' + path}, 1).output));
}

}  // namespace

std::vector<PastMerge> list_merges(const std::string& range) {
    constexpr int fatal = 129;
    const auto [status, listing] = run_git(
        {"rev-list", "--merges", "--date=short", "--format=%P%n%ad%n%s", "--end-of-options", range, "--"}, fatal);
    if (status != 0) {
        throw Error(fmt::format("git cannot list the commits of '{}'", range),
                    "run this in a clone, with a range such as 'main' or 'v1.0..main'");
    }
    // The three lines of the format follow a line `commit ID`.
    const std::vector<std::string_view> lines = split(listing, '\n');
    std::vector<PastMerge> merges;
    for (std::size_t at = 0; at + 3 < lines.size(); at += 4) {
        merges.push_back({.commit = std::string(lines[at].substr(lines[at].find(' ') + 1)),
                          .parents = nonempty_parts(lines[at + 1], ' '),
                          .date = std::string(lines[at + 2]),
                          .subject = std::string(lines[at + 3])});
    }
    return merges;
}

std::vector<ContestedFile> contested_files(const PastMerge& merge) {
    std::vector<std::string> bases =
        nonempty_parts(run_git({"merge-base", "--all", merge.parents.at(0), merge.parents.at(1)}, 1).output, '\n');
    // Unrelated histories start from the empty tree. Without -w, git only works out its id.
    if (bases.empty()) bases.emplace_back(trim(run_git({"hash-object", "-t", "tree", "/dev/null"}).output));
    std::map<std::string, ContestedFile> by_old_path;
    for (const std::string& base : bases) {
        const auto our_changes = changed_blobs(base, merge.parents[0]);
        if (our_changes.empty()) continue;
        for (const auto& [old_path, theirs] : changed_blobs(base, merge.parents[1])) {
            const auto found = our_changes.find(old_path);
            if (found == our_changes.end()) continue;
            const ChangedBlob& ours = found->second;
            if (ours.after == theirs.after || ours.after == ours.before || theirs.after == theirs.before) continue;
            const std::string& path = ours.path == old_path ? theirs.path : ours.path;
            by_old_path.try_emplace(
                old_path, ContestedFile{path, ours.before, ours.after, theirs.after, blob_at(merge.commit, path)});
        }
    }
    std::vector<ContestedFile> files;
    for (auto& [old_path, file] : by_old_path) {
        for (const std::string& base : bases)
            file.has_one_base = file.has_one_base && (bases.size() == 1 || blob_at(base, old_path) == file.base);
        files.push_back(std::move(file));
    }
    return files;
}

std::string read_blob(const std::string& id) {
    return id.empty() ? "" : run_git({"cat-file", "blob", id}).output;
}

}  // namespace reflectdiff::cli
