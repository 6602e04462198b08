#include "cli/common/git.hpp"

#include <array>

#include <fmt/format.h>

#include "base/files.hpp"
#include "base/paths.hpp"
#include "base/platform/environment.hpp"
#include "base/platform/process.hpp"
#include "base/text.hpp"

namespace reflectdiff::cli {
namespace {

std::string read_output_of(const platform::ChildProcess& git) {
    std::string bytes;
    std::array<char, 16384> block{};
    while (const std::size_t count = read_some(git.output(), block, "git")) bytes.append(block.data(), count);
    return bytes;
}

platform::ScratchFile scratch_file_with(std::string_view bytes) {
    auto file = explain_failure({}, "cannot make a temporary file", [] { return platform::ScratchFile(); });
    write_all(file.handle(), bytes, "a temporary file");
    return file;
}

GitResult run_git_reading(platform::Handle input, std::vector<std::string> arguments, int worst_status) {
    const std::string command = arguments.front();
    const auto git = explain_failure({}, "cannot run git",
                                     [&] { return platform::ChildProcess("git", std::move(arguments), input); });
    GitResult result{.output = read_output_of(git)};
    result.status = explain_failure({}, "cannot wait for git", [&] { return git.wait(); });
    if (result.status > worst_status) throw Error(fmt::format("'git {}' failed", command));
    return result;
}

}  // namespace

GitResult run_git(std::vector<std::string> arguments, int worst_status) {
    return run_git_reading(platform::Handle::none, std::move(arguments), worst_status);
}

GitResult run_git_with_input(std::vector<std::string> arguments, std::string_view input) {
    // Through a file, since with two pipes each of us could be waiting for the other to read.
    const platform::ScratchFile file = scratch_file_with(input);
    const platform::OpenFile from_start = explain_failure({}, "cannot read a temporary file", [&] {
        return platform::open_for_reading(path_from(file.path_for_child()));
    });
    return run_git_reading(from_start.handle(), std::move(arguments), 0);
}

void forbid_git_downloads() {
    platform::set_environment_variable("GIT_NO_LAZY_FETCH", "1");
}

std::optional<GitResult> merge_of_lines(std::string_view base, std::string_view ours, std::string_view theirs) {
    constexpr std::size_t sniffed_bytes = 8000;  // Git calls a file binary if there is a zero byte among these.
    for (const std::string_view text : {base, ours, theirs}) {
        if (contains(text.substr(0, sniffed_bytes), '\0')) return std::nullopt;
    }
    const std::array files{scratch_file_with(ours), scratch_file_with(base), scratch_file_with(theirs)};
    return run_git(
        {"merge-file", "--stdout", files[0].path_for_child(), files[1].path_for_child(), files[2].path_for_child()},
        most_line_conflicts);
}

std::optional<std::string> clean_line_merge(std::string_view base, std::string_view ours, std::string_view theirs) {
    std::optional<GitResult> merged = merge_of_lines(base, ours, theirs);
    if (!merged || merged->status != 0) return std::nullopt;
    return std::move(merged->output);
}

void report_fallback(Console& console, const Error& cause, const std::string& file, std::string_view treatment) {
    Diagnostic first = cause.diagnostics().front();
    first.severity = Severity::warning;
    console.report(first);
    console.report({.message = std::string(treatment), .place = {.file = file}, .severity = Severity::note});
}

}  // namespace reflectdiff::cli
