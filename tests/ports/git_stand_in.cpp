// A git.exe for Wine, where Git for Windows is not to be had. It has the host's git do the work, so the programs start
// it, quote its arguments, feed it and read it as they would the real one. Only paths are changed on the way.
#include <array>
#include <cstdio>
#include <span>

#include "base/platform/environment.hpp"
#include "base/platform/paths.hpp"
#include "base/platform/process.hpp"
#include "base/platform/streams.hpp"
#include "support/shell.hpp"

namespace {

namespace platform = reflectdiff::platform;
using reflectdiff::test::shell_word;

/// A program that git is told to run, as `'Z:/bin/rpatch.exe' merge`, gets `wine` before it.
std::string for_host(const std::string& argument) {
    if (argument.starts_with("'Z:/")) return "LC_ALL=C.UTF-8 wine " + argument;
    if (argument.starts_with("Z:/")) return argument.substr(2);
    if (!argument.starts_with("C:/")) return argument;
    return platform::environment_variable("WINEPREFIX").value() + "/drive_c" + argument.substr(2);
}

std::string word_for(const std::filesystem::path& path) {
    return shell_word(for_host(platform::path_text(path)));
}

void pass_on(const platform::ScratchFile& file, platform::StandardStream stream) {
    const platform::OpenFile from_start = platform::open_for_reading(platform::path_from(file.path_for_child()));
    std::array<char, 16384> block{};
    while (const std::size_t count = platform::read_some(from_start.handle(), block))
        platform::write_all(platform::handle_of(stream), {block.data(), count});
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string> words = platform::command_line(argc, argv);
    const platform::ScratchFile printed;
    const platform::ScratchFile complaints;
    std::string line = "cd " + word_for(platform::whole_path({})) + " && ";
    if (platform::environment_variable("GIT_NO_LAZY_FETCH")) line += "GIT_NO_LAZY_FETCH=1 ";
    line += "git";
    for (const std::string& word : std::span(words).subspan(1)) line.append(" ").append(shell_word(for_host(word)));
    const std::filesystem::path fed = platform::standard_input_path();
    line += " <" + word_for(fed.empty() || fed == "NUL" ? "/dev/null" : fed) + " >" +
            shell_word(for_host(printed.path_for_child())) + " 2>" + shell_word(for_host(complaints.path_for_child()));
    const int status = reflectdiff::test::run_in_shell(line);
    pass_on(complaints, platform::StandardStream::error);
    pass_on(printed, platform::StandardStream::output);
    return status;
} catch (const std::exception& failure) {
    std::fprintf(stderr, "the stand-in for git failed: %s\n", failure.what());
    return 128;
}
