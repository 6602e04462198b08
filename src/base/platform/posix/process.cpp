#include "base/platform/process.hpp"

#include <cstdlib>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/platform/posix/calls.hpp"

// NOLINTNEXTLINE(readability-redundant-declaration): POSIX promises no header for it.
extern "C" char** environ;

namespace reflectdiff::platform {

ChildProcess::ChildProcess(std::string program, std::vector<std::string> arguments, Handle input) {
    // Our copy of the writing end closes on return, so that reading ends when the child does.
    Pipe pipe = open_pipe();
    output_ = std::move(pipe.reading_end);

    std::vector<char*> words{program.data()};
    for (std::string& argument : arguments) words.push_back(argument.data());
    words.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, descriptor_of(pipe.writing_end.handle()), STDOUT_FILENO);
    if (input != Handle::none) ::posix_spawn_file_actions_adddup2(&actions, descriptor_of(input), STDIN_FILENO);
    pid_t child = 0;
    const int failure = ::posix_spawnp(&child, program.c_str(), &actions, nullptr, words.data(), environ);
    ::posix_spawn_file_actions_destroy(&actions);
    if (failure != 0) throw std::system_error(failure, std::generic_category());
    process_ = child;
}

int ChildProcess::wait() const {
    int status = 0;
    while (::waitpid(static_cast<pid_t>(process_), &status, 0) < 0) {
        if (errno != EINTR) throw std::system_error(last_error());
    }
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

ScratchFile::ScratchFile() : file_(open_memory_file()) {
    if (file_) return;
    name_ = (std::filesystem::temp_directory_path() / "reflectdiff-XXXXXX").native();
    file_ = owning(checked(::mkstemp(name_.data())));
}

ScratchFile::~ScratchFile() {
    if (file_ && !name_.empty()) ::unlink(name_.c_str());
}

// A child inherits the descriptor of a file in memory, and so finds it at the same path as we do.
std::string ScratchFile::path_for_child() const {
    return name_.empty() ? link_to(handle()) : name_;
}

std::vector<std::string> command_line(int argc, const char* const* argv) {
    return {argv, argv + argc};
}

std::vector<std::string> expand_wildcards(const std::string& argument) {
    return {argument};
}

}  // namespace reflectdiff::platform
