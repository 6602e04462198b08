#include "cli/rpatch/unmerged_file.hpp"

#include <fmt/format.h>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "cli/common/git.hpp"
#include "merge/resolve/marked_text.hpp"

namespace reflectdiff::cli {
namespace {

/// Asks git about one file, wherever that is.
class GitQuestions {
public:
    explicit GitQuestions(const std::filesystem::path& file) {
        // Where git has named the repository for us, paths start from the folder in which we were run.
        const bool stays_here = !environment("GIT_DIR").empty();
        const std::filesystem::path whole = real_path(file);
        folder_ = stays_here ? real_path({}) : whole.parent_path();
        path_ = "./" + path_text(whole.lexically_relative(folder_));
        is_in_repository_ = stays_here;
        for (std::filesystem::path above = whole; above.has_relative_path() && !is_in_repository_;) {
            above = above.parent_path();
            is_in_repository_ = !is_absent(above / ".git");
        }
    }

    /// The digits of the stages that the index has: 1 for the base, 2 for ours and 3 for theirs.
    [[nodiscard]] std::string unmerged_stages() const {
        if (!is_in_repository_) return {};
        std::string listing;
        try {
            listing = ask({"--literal-pathspecs", "ls-files", "--unmerged", "-z", "--", path_}).output;
        } catch (const Error&) {
            return {};  // Without git, the markers must do.
        }
        std::string stages;
        for (const std::string_view entry : split(listing, '\0')) {
            if (const std::size_t tab = entry.find('\t'); tab != std::string_view::npos) stages += entry[tab - 1];
        }
        return stages;
    }

    [[nodiscard]] bool is_in(const std::string& tree) const {
        return ask({"rev-parse", "--quiet", "--verify", tree + ':' + path_}, 1).status == 0;
    }

    [[nodiscard]] std::string content_in(const std::string& tree) const {
        return ask({"cat-file", "--filters", tree + ':' + path_}).output;
    }

private:
    [[nodiscard]] GitResult ask(std::vector<std::string> question, int worst_status = 0) const {
        question.insert(question.begin(), {"-C", path_text(folder_)});
        return run_git(std::move(question), worst_status);
    }

    std::filesystem::path folder_;
    std::string path_;
    bool is_in_repository_ = false;
};

}  // namespace

std::optional<UnmergedFile> UnmergedFile::find(const std::filesystem::path& file) {
    const GitQuestions git(file);
    const std::string stages = git.unmerged_stages();
    if (stages.empty()) return std::nullopt;
    const std::string name = path_text(file);
    if (!contains(stages, '2') || !contains(stages, '3')) {
        throw Error(Diagnostic{.message = fmt::format("{} has no such file, so there are no values to choose from",
                                                      contains(stages, '2') ? "theirs" : "ours"),
                               .place = {.file = name},
                               .hint = "keep the file with 'git add', or delete it with 'git rm'"});
    }
    UnmergedFile unmerged;
    unmerged.base = Source(name + " (base)", contains(stages, '1') ? git.content_in(":1") : "");
    unmerged.ours = Source(name + " (ours)", git.content_in(":2"));
    unmerged.theirs = Source(name + " (theirs)", git.content_in(":3"));
    if (git.is_in("AUTO_MERGE")) unmerged.as_git_left_it_ = git.content_in("AUTO_MERGE");
    return unmerged;
}

bool UnmergedFile::is_untouched_line_merge(const Source& working) const {
    const std::optional<std::size_t> marker_size = resolve::find_marker_size(working.text());
    // Git leaves a binary file as ours has it, with no markers. That goes for UTF-16, and for `-merge` in attributes.
    if (!marker_size)
        return working.text() == ours.text() &&
               (working.encoding() != Encoding::utf8 || as_git_left_it_ == working.text());
    const bool has_own_markers = contains(working.text(), std::string(*marker_size, '<') + " ours");
    if (!has_own_markers && as_git_left_it_ == working.text()) return true;
    // Not every command records what it left, so the lines are merged again. Labels and styles may differ.
    const auto found = resolve::MarkedText::read(working, *marker_size).sides;
    const std::optional<GitResult> again = merge_of_lines(base.text(), ours.text(), theirs.text());
    if (!again || again->status == 0) return false;
    try {
        const Source marked = working.with_text(again->output);
        const auto expected =
            resolve::MarkedText::read(marked, resolve::find_marker_size(marked.text()).value_or(*marker_size)).sides;
        return found.ours == expected.ours && found.theirs == expected.theirs;
    } catch (const Error&) {
        return false;  // The base has markers of its own.
    }
}

}  // namespace reflectdiff::cli
