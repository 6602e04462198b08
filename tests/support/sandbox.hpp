#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "base/paths.hpp"

namespace reflectdiff::test {

struct Outcome {
    int status = 0;  ///< The exit code, or 128 plus the signal.
    std::string out;
    std::string err;
};

/// A temporary folder in which a test writes files and runs the programs as a user would.
class Sandbox {
public:
    Sandbox();
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    [[nodiscard]] std::filesystem::path path(const std::string& name = {}) const {
        return root_ / "work" / path_from(name);
    }
    void write(const std::string& name, std::string_view bytes) const;
    [[nodiscard]] std::string read(const std::string& name) const;

    /// Runs a bash command line here, with the programs on the PATH and $TESTDATA set.
    Outcome run(const std::string& command) const;

private:
    std::filesystem::path root_;
};

[[nodiscard]] std::string read_file(const std::filesystem::path& path);

/// What a program would print for the Error that `action` throws; empty if it throws none.
[[nodiscard]] std::string error_of(const std::function<void()>& action);

}  // namespace reflectdiff::test
