#include "base/platform/locks.hpp"

#include <fcntl.h>
#include <sys/file.h>

#include "base/platform/posix/calls.hpp"

namespace reflectdiff::platform {
namespace {

bool wait_for_lock(Handle file) {
    while (lock_whole_file(file) != 0) {
        if (errno != EINTR) return false;
    }
    return true;
}

bool still_has_name(Handle file, const std::filesystem::path& path) {
    std::error_code missing;
    const FileStatus named = status_of(path, missing);
    try {
        return !missing && status_of(file).identity == named.identity;
    } catch (const std::system_error&) {
        return false;  // Over NFS, a file that has been replaced has no status.
    }
}

}  // namespace

OpenFile lock_file(const std::filesystem::path& path) {
    // The writer that we wait for renames a new file over the one that we have open. Then we queue for the new one.
    for (std::error_code missing; std::filesystem::is_regular_file(path, missing);) {
        OpenFile file = owning(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (!file || !wait_for_lock(file.handle()) || still_has_name(file.handle(), path)) return file;
    }
    return {};
}

OpenFile open_folder(const std::filesystem::path& folder) {
    return open_for_reading(folder);
}

// A lock of fcntl's needs a descriptor that is open for writing, which a folder cannot have.
OpenFile lock_folder(OpenFile folder) {
    while (::flock(descriptor_of(folder.handle()), LOCK_EX) != 0) {
        if (errno != EINTR) throw std::system_error(last_error());
    }
    return folder;
}

}  // namespace reflectdiff::platform
