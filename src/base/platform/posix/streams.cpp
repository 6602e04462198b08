#include "base/platform/streams.hpp"

#include <unistd.h>

#include "base/platform/posix/calls.hpp"

namespace reflectdiff::platform {

Handle handle_of(StandardStream stream) {
    if (stream == StandardStream::input) return Handle{STDIN_FILENO};
    return Handle{stream == StandardStream::output ? STDOUT_FILENO : STDERR_FILENO};
}

bool is_terminal(StandardStream stream) {
    return ::isatty(descriptor_of(handle_of(stream))) != 0;
}

bool enable_escape_sequences(StandardStream stream) {
    return is_terminal(stream);
}

std::filesystem::path standard_input_path() {
    return "/dev/stdin";
}

}  // namespace reflectdiff::platform
