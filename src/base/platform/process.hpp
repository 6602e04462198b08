#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "base/platform/file.hpp"

/// How this program was started, and starting others.
namespace reflectdiff::platform {

/// A program that runs beside this one. It shares our standard input and standard error.
class ChildProcess {
public:
    /// Starts the `program` on the PATH, with no shell between. Given an `input`, it reads that in place of ours.
    ChildProcess(std::string program, std::vector<std::string> arguments, Handle input = Handle::none);

    /// What it writes to its standard output can be read from here, until it ends.
    [[nodiscard]] Handle output() const { return output_.handle(); }

    /// Waits for it to end, once, and gives its exit code. As in a shell, that is 128 + N if signal N ended it.
    [[nodiscard]] int wait() const;

private:
    OpenFile output_;
    std::intptr_t process_ = 0;
};

/// A file through which bytes reach a child process that wants a path. It is deleted with this object.
class ScratchFile {
public:
    ScratchFile();
    ScratchFile(ScratchFile&& other) noexcept = default;
    ~ScratchFile();

    [[nodiscard]] Handle handle() const { return file_.handle(); }
    /// The path by which a child that is started later can open it.
    [[nodiscard]] std::string path_for_child() const;

private:
    OpenFile file_;
    std::string name_;  ///< Empty for a file that lives in memory.
};

/// The arguments of `main` in UTF-8, from the program's name on.
[[nodiscard]] std::vector<std::string> command_line(int argc, const char* const* argv);

/// The files that an argument such as `saves/*.json` stands for, in order, where shells leave that to programs. Else,
/// or if none matches, the argument itself.
[[nodiscard]] std::vector<std::string> expand_wildcards(const std::string& argument);

/// The file of the running program: a whole path, with no links in it. `started_as` is the first word of its command
/// line.
[[nodiscard]] std::filesystem::path own_program(const std::string& started_as);

}  // namespace reflectdiff::platform
