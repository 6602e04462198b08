#pragma once

#include <chrono>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>

/// The terminal on standard input and output, for a program that reacts to single keys. Keys arrive as the UTF-8 text
/// and escape sequences of a VT100.
namespace reflectdiff::platform {

struct TerminalSize {
    std::size_t columns = 80;
    std::size_t rows = 24;
};

[[nodiscard]] TerminalSize terminal_size();

/// How many columns a terminal gives a printable character: 0, 1 or 2.
[[nodiscard]] std::size_t columns_for(char32_t character);

/// While it lives, keys are neither echoed nor gathered into lines, and Ctrl-C is a key like any other. A request to
/// end the program takes effect only when this has ended, so that the terminal is left as it was found. There can be
/// one at a time.
class RawKeyboard {
public:
    RawKeyboard();
    RawKeyboard(const RawKeyboard&) = delete;
    RawKeyboard& operator=(const RawKeyboard&) = delete;
    ~RawKeyboard();

    /// Waits for keys. The text is empty if the time is up, or if the screen must be drawn anew, as after a change of
    /// its size. Nothing if the terminal is gone, or the program is asked to end.
    [[nodiscard]] std::optional<std::string> read(std::optional<std::chrono::milliseconds> patience = {});

    /// Hands the terminal back to the shell, as Ctrl-Z does. Returns when the user resumes the program, and at once on
    /// a system that cannot do that.
    void suspend();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace reflectdiff::platform
