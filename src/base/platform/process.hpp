#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "base/platform/file.hpp"

/// Starting other programs.
namespace reflectdiff::platform {

/// A program that runs beside this one. It shares our standard input and standard error.
class ChildProcess {
public:
    /// Starts the `program` on the PATH, with no shell between. Given an `input`, it reads that in place of ours.
    ChildProcess(std::string program, std::vector<std::string> arguments, Handle input = Handle::none);

    /// What it writes to its standard output can be read from here, until it ends.
    [[nodiscard]] Handle output() const { return output_.handle(); }

    /// Waits for it to end, and gives its exit code. As in a shell, that is 128 + N if signal N ended it.
    [[nodiscard]] int wait() const;

private:
    OpenFile output_;
    std::intptr_t process_ = 0;
};

/// A file through which bytes reach a child process that wants a path. Nothing is left of it, however we end.
class ScratchFile {
public:
    ScratchFile();

    [[nodiscard]] Handle handle() const { return file_.handle(); }
    /// The path by which a child that is started later can open it.
    [[nodiscard]] std::string path_for_child() const;

private:
    OpenFile file_;
};

/// The file of the running program: a whole path, with no links in it.
[[nodiscard]] std::filesystem::path own_program();

}  // namespace reflectdiff::platform
