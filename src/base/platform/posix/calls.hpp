#pragma once

#include <cerrno>
#include <filesystem>
#include <string>
#include <system_error>

#include "base/platform/file.hpp"

/// What the files in this folder share. Nothing outside it includes this.
namespace reflectdiff::platform {

/// Holds a link to each of this process's open files, named by its descriptor.
inline constexpr const char* own_descriptors = "/proc/self/fd";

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

}  // namespace reflectdiff::platform
