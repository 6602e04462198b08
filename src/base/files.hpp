#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "reflectdiff/error.hpp"

namespace reflectdiff {

/// Owns a file descriptor; a negative one stands for a failed call.
class Descriptor {
public:
    explicit Descriptor(int descriptor) : descriptor_(descriptor) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor();

    [[nodiscard]] int get() const { return descriptor_; }
    explicit operator bool() const { return descriptor_ >= 0; }

private:
    int descriptor_;
};

/// The error for the system call that has just failed: `what`, then the reason that errno gives.
[[nodiscard]] Error system_failure(const std::string& file, std::string_view what);

/// Writes every byte or throws. `name` is for the message.
void write_all(int descriptor, std::string_view bytes, const std::string& name);

/// Replaces the file's content, or leaves it as it was: temporary file, sync, rename. An existing file keeps its mode
/// and, where we may set it, its owner; a symbolic link keeps pointing at it. Devices and pipes are written directly.
void write_atomically(const std::filesystem::path& path, std::string_view bytes);

}  // namespace reflectdiff
