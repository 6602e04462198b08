// The streams are used through their handles alone, so the C library never turns a line end into another.
#include "base/platform/streams.hpp"

#include "base/platform/windows/calls.hpp"

namespace reflectdiff::platform {
namespace {

/// A console's mode outlives the program that set it, so this puts it back.
class EscapeSequences {
public:
    explicit EscapeSequences(Handle console) : console_(native(console)) {
        are_obeyed_ =
            ::GetConsoleMode(console_, &usual_mode_) &&
            ::SetConsoleMode(console_, usual_mode_ | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
    }
    EscapeSequences(const EscapeSequences&) = delete;
    EscapeSequences& operator=(const EscapeSequences&) = delete;
    ~EscapeSequences() {
        if (are_obeyed_) ::SetConsoleMode(console_, usual_mode_);
    }

    [[nodiscard]] bool are_obeyed() const { return are_obeyed_; }

private:
    HANDLE console_;
    DWORD usual_mode_ = 0;
    bool are_obeyed_ = false;
};

}  // namespace

Handle handle_of(StandardStream stream) {
    if (stream == StandardStream::input) return std::bit_cast<Handle>(::GetStdHandle(STD_INPUT_HANDLE));
    return std::bit_cast<Handle>(
        ::GetStdHandle(stream == StandardStream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE));
}

bool is_terminal(StandardStream stream) {
    DWORD mode = 0;
    return ::GetConsoleMode(native(handle_of(stream)), &mode) != 0;
}

bool enable_escape_sequences(StandardStream stream) {
    static const EscapeSequences on_output(handle_of(StandardStream::output));
    static const EscapeSequences on_error(handle_of(StandardStream::error));
    return (stream == StandardStream::error ? on_error : on_output).are_obeyed();
}

std::filesystem::path standard_input_path() {
    const Handle input = handle_of(StandardStream::input);
    return ::GetFileType(native(input)) == FILE_TYPE_DISK ? path_of(input) : "NUL";
}

}  // namespace reflectdiff::platform
