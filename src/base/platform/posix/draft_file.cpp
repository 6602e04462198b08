// On Linux a draft is a file with no name, so that even SIGKILL or a power cut leaves nothing behind. Such a file
// cannot be linked over another, so it gets a temporary name for the moment before the rename. Where there are no
// nameless files, it has that name from the start.
#include "base/platform/draft_file.hpp"

#include <atomic>
#include <fcntl.h>
#include <sys/stat.h>
#include <tuple>
#include <unistd.h>

#include <fmt/format.h>

#include "base/platform/posix/calls.hpp"
#include "base/text.hpp"

namespace reflectdiff::platform {
namespace {

namespace fs = std::filesystem;

/// The mode for a new file that its owner can read and write, and others no more than they can `model`.
mode_t mode_within(const fs::path& model) {
    struct stat status{};
    return static_cast<mode_t>(::stat(model.c_str(), &status) == 0 ? (status.st_mode & 0666) | 0600 : 0666);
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
    for (int links = 0; links < most_links; ++links) {
        const std::optional<std::uint64_t> descriptor = parse_unsigned(target.path.filename().native());
        if (descriptor && target.kind && fs::equivalent(target.folder(), own_descriptors, error)) {
            target.already_open = static_cast<Handle>(*descriptor);
            break;
        }
        if (!fs::is_symlink(target.path, error)) break;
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
        replaced_ = std::make_unique<Permissions>(
            Permissions{old.st_uid, old.st_gid, static_cast<mode_t>(old.st_mode & 07777)});
    // Until it has the permissions of the file that it replaces, a draft is for our eyes only.
    const mode_t mode = replaced_ ? 0600 : mode_within(as_private_as);
    file_ = open_nameless_file(target_.folder(), mode);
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
    copy_extended_attributes(target_.path, handle());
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
    temporary_name_ =
        take_free_name(target_.folder(), [&](const char* name) { return link_nameless_file(closing.handle(), name); });
}

// Whoever has the old file open keeps it, and hinders nothing.
void DraftFile::wait_until_replaceable() const {}

void DraftFile::put_in_place() {
    checked(::rename(temporary_name_.c_str(), target_.path.c_str()));
    temporary_name_.clear();
    // Makes the rename itself survive a power cut. Some file systems cannot sync a folder; the write still stands.
    if (const OpenFile folder = owning(::open(target_.folder().c_str(), O_RDONLY | O_CLOEXEC)))
        ::fsync(descriptor_of(folder.handle()));
}

}  // namespace reflectdiff::platform
