#pragma once

#include <filesystem>
#include <string>

/// The tests' command lines are for bash. Under Wine, that is the bash of the machine that Wine runs on.
namespace reflectdiff::test {

/// A folder for temporary files that the shell knows by the same path.
[[nodiscard]] std::filesystem::path folder_shared_with_shell();

/// Gives the exit code, or 128 plus the signal.
int run_in_shell(const std::string& line);

/// The text as one word of such a line.
[[nodiscard]] inline std::string shell_word(std::string_view text) {
    std::string word = "'";
    for (const char c : text) word += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return word + "'";
}

}  // namespace reflectdiff::test
