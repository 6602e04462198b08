#pragma once

#include <array>
#include <cerrno>
#include <fcntl.h>
#include <filesystem>
#include <string>
#include <system_error>
#include <unistd.h>

#include "base/platform/file.hpp"
#include "base/platform/posix/extensions.hpp"

/// What the files of this folder, linux/ and plain_posix/ share. Nothing else includes this.
namespace reflectdiff::platform {

[[nodiscard]] inline int descriptor_of(Handle handle) {
    return static_cast<int>(handle);
}

[[nodiscard]] inline std::string link_to(Handle handle) {
    return std::string(own_descriptors) + '/' + std::to_string(descriptor_of(handle));
}

/// Why the last system call failed.
[[nodiscard]] inline std::error_code last_error() noexcept {
    return {errno, std::generic_category()};
}

/// Passes on the result of a system call, unless it is the negative one that stands for failure.
inline int checked(int result) {
    if (result < 0) throw std::system_error(last_error());
    return result;
}

/// Owns the descriptor that a system call has returned; nothing if the call failed.
[[nodiscard]] inline OpenFile owning(int descriptor) {
    return OpenFile(Handle{descriptor});
}

struct Pipe {
    OpenFile reading_end;
    OpenFile writing_end;
};

/// A child process inherits neither end.
[[nodiscard]] inline Pipe open_pipe() {
    std::array<int, 2> ends{};
    checked(::pipe(ends.data()));
    for (const int end : ends) ::fcntl(end, F_SETFD, FD_CLOEXEC);
    return {owning(ends[0]), owning(ends[1])};
}

}  // namespace reflectdiff::platform
