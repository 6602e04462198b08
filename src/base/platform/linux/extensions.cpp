#include "base/platform/posix/extensions.hpp"

#include <fcntl.h>
#include <linux/limits.h>
#include <sys/auxv.h>
#include <sys/mman.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/platform/posix/calls.hpp"
#include "base/platform/process.hpp"
#include "base/text.hpp"

namespace reflectdiff::platform {

const char* const own_descriptors = "/proc/self/fd";
const int map_at_once = MAP_POPULATE;

OpenFile open_nameless_file(const std::filesystem::path& folder, mode_t mode) {
    // It can be given a name only through its link in /proc.
    if (::access(own_descriptors, X_OK) != 0) return {};
    return owning(::open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode));
}

int link_nameless_file(Handle file, const char* name) {
    return ::linkat(AT_FDCWD, link_to(file).c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW);
}

OpenFile open_memory_file() {
    return ::access(own_descriptors, X_OK) == 0 ? owning(::memfd_create("reflectdiff", 0)) : OpenFile();
}

// Access control lists are among them; without its list, a file's mode could grant more than it did.
void copy_extended_attributes(const std::filesystem::path& from, Handle to) {
    ::fremovexattr(descriptor_of(to), "system.posix_acl_access");  // One that the folder has handed down.
    std::string names(XATTR_LIST_MAX, '\0');
    const ssize_t length = ::listxattr(from.c_str(), names.data(), names.size());
    if (length <= 0) return;
    std::string value(XATTR_SIZE_MAX, '\0');
    for (const std::string_view name : split({names.data(), static_cast<std::size_t>(length) - 1}, '\0')) {
        const ssize_t size = ::getxattr(from.c_str(), name.data(), value.data(), value.size());
        if (size >= 0) ::fsetxattr(descriptor_of(to), name.data(), value.data(), static_cast<std::size_t>(size), 0);
    }
}

// This lock is on the open file description. Unlike flock(2) it cannot block a script that already wraps us in
// `flock FILE rpatch ...`, and unlike a classic fcntl lock it survives our opening and closing the file to read it.
int lock_whole_file(Handle file) {
    struct flock whole_file{};
    whole_file.l_type = F_WRLCK;
    whole_file.l_whence = SEEK_SET;
    return ::fcntl(descriptor_of(file), F_OFD_SETLKW, &whole_file);
}

std::filesystem::path own_program(const std::string& /*started_as*/) {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): getauxval gives every answer as an integer.
    return std::filesystem::canonical(reinterpret_cast<const char*>(::getauxval(AT_EXECFN)));
}

}  // namespace reflectdiff::platform
