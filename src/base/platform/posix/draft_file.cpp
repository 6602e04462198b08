// A draft is a file with no name (O_TMPFILE), so that even SIGKILL or a power cut leaves nothing behind. Linux cannot
// link such a file over another, so it gets a temporary name for the moment before the rename. Where the file system
// has no nameless files, it has that name from the start.
#include "base/platform/draft_file.hpp"

#include <atomic>
#include <fcntl.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <tuple>
#include <unistd.h>

#include <fmt/core.h>

#include "base/platform/posix/calls.hpp"
#include "base/text.hpp"

namespace reflectdiff::platform {
namespace {

namespace fs = std::filesystem;

/// Access control lists are among them; without its list, a file's mode could grant more than it did.
void copy_extended_attributes(const fs::path& from, int to) {
    ::fremovexattr(to, "system.posix_acl_access");  // One that the folder has handed down.
    std::string names(XATTR_LIST_MAX, '\0');
    const ssize_t length = ::listxattr(from.c_str(), names.data(), names.size());
    if (length <= 0) return;
    std::string value(XATTR_SIZE_MAX, '\0');
    for (const std::string_view name : split({names.data(), static_cast<std::size_t>(length) - 1}, '\0')) {
        const ssize_t size = ::getxattr(from.c_str(), name.data(), value.data(), value.size());
        if (size >= 0) ::fsetxattr(to, name.data(), value.data(), static_cast<std::size_t>(size), 0);
    }
}

/// The mode for a new file that its owner can read and write, and others no more than they can `model`.
mode_t mode_within(const fs::path& model) {
    struct stat status{};
    return ::stat(model.c_str(), &status) == 0 ? (status.st_mode & 0666) | 0600 : 0666;
}

/// Tries temporary names in `folder` until one is free, and returns it. `make` is a system call that fails with EEXIST
/// if the name is taken.
template <class Make>
fs::path take_free_name(const fs::path& folder, const Make& make) {
    static std::atomic<unsigned> counter;
    while (true) {
        fs::path name = folder / fmt::format(".reflectdiff-{}-{}.tmp", ::getpid(), counter++);
        if (make(name.c_str()) >= 0) return name;
        if (errno != EEXIST) throw std::system_error(last_error());
    }
}

}  // namespace

WriteTarget find_write_target(const fs::path& path) {
    WriteTarget target{path};
    std::error_code error;
    if (const FileStatus status = status_of(path, error); !error) {
        target.kind = status.kind;
    } else if (error != std::errc::no_such_file_or_directory) {
        throw std::system_error(error);
    }
    constexpr int most_links = 40;
    for (int links = 0; links < most_links && fs::is_symlink(target.path, error); ++links) {
        if (fs::equivalent(target.folder(), own_descriptors, error)) {
            target.already_open = static_cast<Handle>(parse_unsigned(target.path.filename().string()).value());
            break;
        }
        target.path = target.path.parent_path() / fs::read_symlink(target.path, error);
    }
    return target;
}

std::error_code write_refusal(const fs::path& path) {
    return ::access(path.c_str(), W_OK) == 0 ? std::error_code() : last_error();
}

struct DraftFile::Permissions {
    uid_t owner;
    gid_t group;
    mode_t mode;
};

DraftFile::DraftFile(WriteTarget target, const fs::path& as_private_as) : target_(std::move(target)) {
    if (struct stat old{}; ::stat(target_.path.c_str(), &old) == 0)
        replaced_ = std::make_unique<Permissions>(Permissions{old.st_uid, old.st_gid, old.st_mode & 07777});
    // Until it has the permissions of the file that it replaces, a draft is for our eyes only.
    const mode_t mode = replaced_ ? 0600 : mode_within(as_private_as);
    // A nameless file can be given a name only through its link in /proc.
    if (::access(own_descriptors, X_OK) == 0)
        file_ = owning(::open(target_.folder().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode));
    if (file_) return;
    temporary_name_ = take_free_name(target_.folder(), [&](const char* name) {
        const int descriptor = ::open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
        file_ = owning(descriptor);
        return descriptor;
    });
}

DraftFile::~DraftFile() {
    if (!temporary_name_.empty()) ::unlink(temporary_name_.c_str());
}

void DraftFile::take_over_permissions() const {
    if (!replaced_) return;
    const int draft = descriptor_of(handle());
    // Only root may give a file away, but a team's file should at least stay in its group.
    if (::fchown(draft, replaced_->owner, replaced_->group) != 0)
        std::ignore = ::fchown(draft, static_cast<uid_t>(-1), replaced_->group);
    copy_extended_attributes(target_.path, draft);
    // A file system with no modes, such as FAT, refuses.
    if (::fchmod(draft, replaced_->mode) != 0 && errno != EPERM && errno != ENOTSUP)
        throw std::system_error(last_error());
}

void DraftFile::sync() const {
    checked(::fsync(descriptor_of(handle())));
}

void DraftFile::give_name() {
    const OpenFile closing = std::move(file_);
    if (!temporary_name_.empty()) return;
    const std::string self = link_to(closing.handle());
    temporary_name_ = take_free_name(target_.folder(), [&](const char* name) {
        return ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW);
    });
}

void DraftFile::put_in_place() {
    checked(::rename(temporary_name_.c_str(), target_.path.c_str()));
    temporary_name_.clear();
    // Makes the rename itself survive a power cut. Some file systems cannot sync a folder; the write still stands.
    if (const OpenFile folder = owning(::open(target_.folder().c_str(), O_RDONLY | O_CLOEXEC)))
        ::fsync(descriptor_of(folder.handle()));
}

}  // namespace reflectdiff::platform
