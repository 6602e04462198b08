#pragma once

#include <filesystem>
#include <sys/types.h>

#include "base/platform/file.hpp"

/// Where Linux offers more than POSIX. The folder linux/ defines these, and plain_posix/ does without.
namespace reflectdiff::platform {

/// Holds an entry for each of this process's open files, named by its descriptor.
extern const char* const own_descriptors;

/// The flag by which mmap reads the whole file at once, or 0.
extern const int map_at_once;

/// A new file in `folder` that has no name; none if the system cannot make one there.
[[nodiscard]] OpenFile open_nameless_file(const std::filesystem::path& folder, mode_t mode);

/// Gives such a file a name. The result is that of a system call.
[[nodiscard]] int link_nameless_file(Handle file, const char* name);

/// A file that lives in memory, and that a child process finds under `own_descriptors`; none if there is no such thing.
[[nodiscard]] OpenFile open_memory_file();

void copy_extended_attributes(const std::filesystem::path& from, Handle to);

/// Waits for an exclusive lock on a file that is open for writing. The result is that of a system call.
[[nodiscard]] int lock_whole_file(Handle file);

}  // namespace reflectdiff::platform
