#include "cli/rdiff/revision_files.hpp"

#include <unordered_set>

#include "base/text.hpp"
#include "cli/common/git.hpp"

namespace reflectdiff::cli {
namespace {

/// A line `?ID` for each object of the two revisions that this clone lacks.
std::string missing_objects(const RevisionRange& range) {
    const bool is_partial = run_git({"config", "--get-regexp", R"(\.(promisor|partialclone)$)"}, 1).status == 0;
    if (!is_partial) return {};
    return run_git(
               {"rev-list", "--objects", "--quiet", "--missing=print", "--no-walk", range.before.id, range.after.id})
        .output;
}

}  // namespace

std::vector<std::string> RevisionFiles::list() {
    const std::string missing_lines = missing_objects(range_);
    std::unordered_set<std::string_view> missing;
    for (const std::string_view line : split(missing_lines, '\n')) {
        if (line.starts_with('?')) missing.insert(line.substr(1));
    }
    const auto tree_of = [](const Revision& revision) {
        return run_git({"ls-tree", "-r", "-z", "--full-tree", revision.id}).output;
    };
    const std::string listing = tree_of(range_.after) + tree_of(range_.before);
    std::vector<std::string> names;
    blobs_.clear();
    std::unordered_set<std::string_view> met;
    // Each entry is `MODE TYPE ID`, a tab and the path.
    for (const std::string_view entry : split(listing, '\0')) {
        if (!entry.starts_with("100") || !met.insert(entry).second) continue;
        const std::size_t tab = entry.find('\t');
        const std::string_view blob = split(entry.substr(0, tab), ' ').at(2);
        if (missing.contains(blob)) continue;
        names.emplace_back(entry.substr(tab + 1));
        blobs_.emplace_back(blob);
    }
    return names;
}

std::vector<std::string> RevisionFiles::read(std::span<const std::size_t> indices) {
    std::string request;
    for (const std::size_t index : indices) request.append(blobs_.at(index)).append("\n");
    const std::string answers = run_git_with_input({"cat-file", "--batch=%(objectsize)", "--buffer"}, request).output;
    // Each answer is a line with the size, the bytes and a line feed; or else one line `ID missing`.
    std::vector<std::string> files(indices.size());
    std::string_view rest = answers;
    for (std::string& file : files) {
        const std::string_view head = rest.substr(0, rest.find('\n'));
        rest = rest.substr(head.size() + 1);
        if (const std::optional<std::uint64_t> size = parse_unsigned(head)) {
            file = rest.substr(0, *size);
            rest = rest.substr(*size + 1);
        }
    }
    return files;
}

}  // namespace reflectdiff::cli
