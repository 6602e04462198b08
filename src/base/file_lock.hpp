#pragma once

#include <filesystem>
#include <optional>

#include "base/files.hpp"
#include "base/hash.hpp"

/// What keeps one writer from undoing another's work when both read a file, change it and write it back. Our own
/// programs take turns, through a FileLock. Editors and games know nothing of that lock, so a FileStamp finds their
/// changes. Take the lock, then the stamp, and only then read the file.
namespace reflectdiff {

/// An exclusive, advisory lock on the file that a path leads to. It ends with this object or with the process.
class FileLock {
public:
    /// Waits for the lock. Locks nothing if there is no regular file that we may write, or if its file system has no
    /// locks.
    explicit FileLock(const std::filesystem::path& path);

private:
    platform::OpenFile file_;
};

/// An exclusive, advisory lock on the folder that holds a file, for work that replaces several files there.
class FolderLock {
public:
    /// Waits for the lock, and throws if it cannot be had.
    explicit FolderLock(const std::filesystem::path& file);

private:
    platform::OpenFile folder_;
};

/// Remembers the state of the file that a path leads to, or that there is none.
class FileStamp {
public:
    explicit FileStamp(std::filesystem::path path);

    /// Throws if the file has since been written, replaced, made or deleted.
    void require_unchanged() const;

private:
    std::filesystem::path path_;
    std::optional<platform::FileStatus> status_;
    /// Only of a file written so recently that another write could leave its times as they are.
    std::optional<Hash> content_;
};

/// The refusal to replace a file that somebody else has changed.
[[nodiscard]] Error changed_since_read(const std::filesystem::path& path);

}  // namespace reflectdiff
