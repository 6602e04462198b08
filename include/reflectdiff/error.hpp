#pragma once

#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

namespace reflectdiff {

/// A spot in a file, with enough of its line to show it after the file is gone.
struct Place {
    std::string file;        ///< Empty when the message is about no file.
    std::size_t line = 0;    ///< From 1; 0 when the message is about the whole file.
    std::size_t column = 0;  ///< From 1, in characters.
    std::string before;      ///< The line's text up to the spot, cut short if it is long.
    std::string marked;      ///< The text at fault, up to the end of the line.
    std::string after;       ///< The rest of the line, cut short if it is long.
};

enum class Severity { error, warning, note };

/// One message about a user's input.
struct Diagnostic {
    std::string message;  ///< What was expected and what was found.
    Place place{};
    std::string path{};  ///< The value's path, where it has one.
    std::string hint{};  ///< What to try, where we know.
    Severity severity = Severity::error;
};

/// Unreadable or invalid input, a limit, or a failed write. `what()` is the first diagnostic on one line.
class Error : public std::runtime_error {
public:
    explicit Error(const std::string& message, const std::string& hint = {});
    explicit Error(Diagnostic diagnostic);
    /// `diagnostics` must not be empty.
    explicit Error(std::vector<Diagnostic> diagnostics);

    [[nodiscard]] const std::vector<Diagnostic>& diagnostics() const noexcept { return diagnostics_; }

private:
    std::vector<Diagnostic> diagnostics_;
};

/// A valid patch that does not fit the file it was applied to. There is one diagnostic for each failing path.
class Misfit : public Error {
public:
    using Error::Error;
};

}  // namespace reflectdiff
