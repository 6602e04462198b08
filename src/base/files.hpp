#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <string_view>
#include <system_error>

#include "base/platform/file.hpp"
#include "reflectdiff/error.hpp"

/// Reading and writing files, with failures as Errors that name the file.
namespace reflectdiff {

/// The error `FILE: WHAT: REASON`, as in `save.json: cannot write: No space left on device`.
[[nodiscard]] Error system_failure(const std::string& file, std::string_view what, std::error_code reason);

/// Gives the result of `call`, which uses base/platform. If the system refuses, throws that `system_failure`.
template <class Call>
auto explain_failure(const std::string& file, std::string_view what, const Call& call) {
    try {
        return call();
    } catch (const std::system_error& failure) {
        throw system_failure(file, what, failure.code());
    }
}

/// Reads at least one byte, waiting for it; 0 at the end of the file. `name` is for the message.
[[nodiscard]] std::size_t read_some(platform::Handle file, std::span<char> buffer, const std::string& name);

/// Writes every byte or throws. `name` is for the message.
void write_all(platform::Handle file, std::string_view bytes, const std::string& name);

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
