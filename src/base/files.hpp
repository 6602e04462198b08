#pragma once

#include <filesystem>
#include <span>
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

/// Reads at least one byte, waiting for it; 0 at the end of the file. `name` is for the message.
[[nodiscard]] std::size_t read_some(int descriptor, std::span<char> buffer, const std::string& name);

/// Writes every byte or throws. `name` is for the message.
void write_all(int descriptor, std::string_view bytes, const std::string& name);

class FileStamp;

struct FileContent {
    std::filesystem::path path;
    std::string_view bytes;
    /// If there is no file at `path` yet, it is made no more readable than this one.
    std::filesystem::path as_private_as{};
    /// The state in which the file was read, if the bytes derive from it. It is checked just before the rename.
    const FileStamp* as_read = nullptr;
};

/// Replaces the files' content, or leaves all as they were: each is written and synced aside, and only then are they
/// renamed into place, in order. A file keeps its mode and, where we may set them, its owner, group and extended
/// attributes. A symbolic link keeps pointing at it; other hard links keep the old content. Devices, pipes and
/// `/dev/stdout` are written directly.
void write_atomically(std::span<const FileContent> files);
void write_atomically(const std::filesystem::path& path, std::string_view bytes);

/// Throws now if permissions or a missing folder would stop a later `write_atomically`.
void require_writable(const std::filesystem::path& path);

}  // namespace reflectdiff
