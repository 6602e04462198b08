#include "cli/common/git.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"

namespace reflectdiff::cli {
namespace {

pid_t start_git(std::vector<std::string>& arguments, const Descriptor& output) {
    std::string program = "git";
    std::vector<char*> argv{program.data()};
    for (std::string& argument : arguments) argv.push_back(argument.data());
    argv.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, output.get(), STDOUT_FILENO);
    pid_t child = 0;
    const int failure = ::posix_spawnp(&child, "git", &actions, nullptr, argv.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    errno = failure;
    if (failure != 0) throw system_failure({}, "cannot run git");
    return child;
}

std::string read_to_end(const Descriptor& pipe) {
    std::string bytes;
    std::array<char, 16384> block{};
    while (const std::size_t count = read_some(pipe.get(), block, "git")) bytes.append(block.data(), count);
    return bytes;
}

/// A file in memory that git can open by its path. Nothing is left of it, however this program ends.
class MemoryFile {
public:
    explicit MemoryFile(std::string_view bytes) : file_(::memfd_create("reflectdiff", 0)) {
        if (!file_) throw system_failure({}, "cannot make a temporary file");
        write_all(file_.get(), bytes, "a temporary file");
    }

    [[nodiscard]] std::string path() const { return fmt::format("/proc/self/fd/{}", file_.get()); }

private:
    Descriptor file_;
};

}  // namespace

GitResult run_git(std::vector<std::string> arguments, int worst_status) {
    std::array<int, 2> ends{};
    if (::pipe2(ends.data(), O_CLOEXEC) != 0) throw system_failure({}, "cannot run git");
    const Descriptor from_git(ends[0]);
    // Our copy of the writing end closes with this statement, so that reading ends when git does.
    const pid_t child = start_git(arguments, Descriptor(ends[1]));
    GitResult result{.output = read_to_end(from_git)};
    int status = 0;
    while (::waitpid(child, &status, 0) < 0) {
        if (errno != EINTR) throw system_failure({}, "cannot wait for git");
    }
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    if (result.status > worst_status) throw Error(fmt::format("'git {}' failed", arguments.front()));
    return result;
}

void forbid_git_downloads() {
    ::setenv("GIT_NO_LAZY_FETCH", "1", 1);
}

std::optional<std::string> clean_line_merge(std::string_view base, std::string_view ours, std::string_view theirs) {
    constexpr std::size_t sniffed_bytes = 8000;  // Git calls a file binary if there is a zero byte among these.
    for (const std::string_view text : {base, ours, theirs}) {
        if (contains(text.substr(0, sniffed_bytes), '\0')) return std::nullopt;
    }
    const std::array files{MemoryFile(ours), MemoryFile(base), MemoryFile(theirs)};
    GitResult merged =
        run_git({"merge-file", "--stdout", files[0].path(), files[1].path(), files[2].path()}, most_line_conflicts);
    if (merged.status != 0) return std::nullopt;
    return std::move(merged.output);
}

void refuse_lfs_pointer(const Source& source) {
    const std::string_view text = source.text();
    if (!text.starts_with("version https://") || !contains(text, "\noid sha256:")) return;
    throw Error(Diagnostic{.message = "expected the file's content, found a Git LFS pointer",
                           .place = {.file = source.name()},
                           .hint = "'rpatch git-setup' leaves the paths that are in Git LFS to it"});
}

void report_fallback(Console& console, const Error& cause, const std::string& file, std::string_view treatment) {
    Diagnostic first = cause.diagnostics().front();
    first.severity = Severity::warning;
    console.report(first);
    console.report({.message = std::string(treatment), .place = {.file = file}, .severity = Severity::note});
}

}  // namespace reflectdiff::cli
