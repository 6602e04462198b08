#include "base/platform/process.hpp"

#include <array>
#include <fcntl.h>
#include <spawn.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/platform/posix/calls.hpp"

namespace reflectdiff::platform {

ChildProcess::ChildProcess(std::string program, std::vector<std::string> arguments, Handle input) {
    std::array<int, 2> pipe_ends{};
    checked(::pipe2(pipe_ends.data(), O_CLOEXEC));
    output_ = owning(pipe_ends[0]);
    // Our copy of the writing end closes on return, so that reading ends when the child does.
    const OpenFile writing_end = owning(pipe_ends[1]);

    std::vector<char*> words{program.data()};
    for (std::string& argument : arguments) words.push_back(argument.data());
    words.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_adddup2(&actions, descriptor_of(writing_end.handle()), STDOUT_FILENO);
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

// The file lives in memory. A child inherits its descriptor, and so finds it at the same path in /proc as we do.
ScratchFile::ScratchFile() : file_(owning(checked(::memfd_create("reflectdiff", 0)))) {}

std::string ScratchFile::path_for_child() const {
    return link_to(handle());
}

std::filesystem::path own_program() {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): getauxval gives every answer as an integer.
    return std::filesystem::canonical(reinterpret_cast<const char*>(::getauxval(AT_EXECFN)));
}

}  // namespace reflectdiff::platform
