#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <system_error>
#include <utility>

/// Open files, and what the system knows about a file.
///
/// Everything in this folder reports a failed system call as a std::system_error, unless it says otherwise. Only the
/// caller knows what was being tried, so it words the message: see `explain_failure` in base/files.hpp.
namespace reflectdiff::platform {

/// The system's number for an open file, pipe or device. It owns nothing.
enum class Handle : std::intptr_t { none = -1 };

/// Owns a Handle, and closes it.
class OpenFile {
public:
    OpenFile() = default;
    explicit OpenFile(Handle handle) : handle_(handle) {}
    OpenFile(OpenFile&& other) noexcept : handle_(std::exchange(other.handle_, Handle::none)) {}
    OpenFile& operator=(OpenFile&& other) noexcept {
        const OpenFile closed(std::exchange(handle_, std::exchange(other.handle_, Handle::none)));
        return *this;
    }
    ~OpenFile();

    [[nodiscard]] Handle handle() const { return handle_; }
    explicit operator bool() const { return handle_ != Handle::none; }

private:
    Handle handle_ = Handle::none;
};

[[nodiscard]] OpenFile open_for_reading(const std::filesystem::path& path);

/// Neither makes the file nor empties it, so this suits a device or a named pipe.
[[nodiscard]] OpenFile open_for_writing(const std::filesystem::path& path);

/// Reads at least one byte, waiting for it; 0 at the end of the file.
[[nodiscard]] std::size_t read_some(Handle file, std::span<char> buffer);

/// Writes every byte, waiting for room.
void write_all(Handle file, std::string_view bytes);

/// The first `size` bytes of a regular file as read-only memory, followed by at least `padding` zero bytes. Null if the
/// file cannot be mapped. The memory outlives the handle. If the file shrinks, see `on_lost_mapping` in signals.hpp.
[[nodiscard]] std::shared_ptr<void> map_with_padding(Handle file, std::size_t size, std::size_t padding);
/// Whether another file can take the name of one that is mapped.
[[nodiscard]] bool can_replace_mapped_file();
/// Gives back the memory behind a part of such a mapping. It is read from the file again when it is next needed.
void set_aside_mapped(std::string_view part) noexcept;

enum class FileKind { regular, folder, device_or_pipe };

/// Tells a file from every other that exists at the same time, whatever its names are.
struct FileIdentity {
    std::uint64_t volume = 0;
    std::uint64_t number = 0;

    friend bool operator==(const FileIdentity&, const FileIdentity&) = default;
};

/// Since the start of 1970, in UTC.
struct FileTime {
    std::int64_t seconds = 0;
    std::int64_t nanoseconds = 0;

    friend bool operator==(const FileTime&, const FileTime&) = default;
};

struct FileStatus {
    FileKind kind = FileKind::regular;
    FileIdentity identity;
    std::uint64_t size = 0;
    FileTime written;  ///< The last write, unless a program has set another time.
    FileTime changed;  ///< The last change of any kind. No program can set it.

    friend bool operator==(const FileStatus&, const FileStatus&) = default;
};

[[nodiscard]] FileStatus status_of(Handle file);

/// Follows links. Reports through `failure` alone, and is safe in a signal handler.
[[nodiscard]] FileStatus status_of(const std::filesystem::path& path, std::error_code& failure) noexcept;

}  // namespace reflectdiff::platform
