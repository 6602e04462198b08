// New content is written to a file with no name (O_TMPFILE), so that even SIGKILL or a power cut leaves nothing behind.
// Linux cannot link such a file over another, so it gets a temporary name for the moment before the rename. Where the
// file system has no nameless files it has that name from the start. Either way, the signals that ask a program to end
// wait until the name is gone.
#include <atomic>
#include <cerrno>
#include <csignal>
#include <deque>
#include <fcntl.h>
#include <linux/limits.h>
#include <optional>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <tuple>
#include <unistd.h>

#include <fmt/core.h>

#include "base/file_lock.hpp"
#include "base/files.hpp"
#include "base/text.hpp"

namespace reflectdiff {
namespace {

namespace fs = std::filesystem;

constexpr const char* own_descriptors = "/proc/self/fd";

class HeldSignals {
public:
    HeldSignals() {
        sigset_t held;
        ::sigemptyset(&held);
        for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) ::sigaddset(&held, signal);
        ::pthread_sigmask(SIG_BLOCK, &held, &before_);
    }
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;
    ~HeldSignals() { ::pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};

/// What a path leads to, also when the last link names a file that does not exist yet.
struct Destination {
    std::string name;  ///< As the user gave it.
    fs::path path;
    std::optional<struct stat> status{};  ///< Nothing if there is no such file.
    std::optional<int> descriptor{};      ///< For `/dev/stdout` and its like.

    [[nodiscard]] fs::path folder() const { return path.has_parent_path() ? path.parent_path() : "."; }
    [[nodiscard]] bool is_stream() const { return descriptor || (status && !S_ISREG(status->st_mode)); }
    [[nodiscard]] Error failure() const { return system_failure(name, "cannot write"); }
};

Destination locate(const fs::path& path) {
    Destination found{path.string(), path};
    if (struct stat status{}; ::stat(path.c_str(), &status) == 0) {
        found.status = status;
    } else if (errno != ENOENT) {
        throw found.failure();
    }
    constexpr int most_links = 40;
    std::error_code error;
    for (int links = 0; links < most_links && fs::is_symlink(found.path, error); ++links) {
        if (fs::equivalent(found.folder(), own_descriptors, error)) {
            found.descriptor = static_cast<int>(parse_unsigned(found.path.filename().string()).value());
            break;
        }
        found.path = found.path.parent_path() / fs::read_symlink(found.path, error);
    }
    return found;
}

void check_permission(const Destination& to) {
    if (to.descriptor) return;
    if (to.status && S_ISDIR(to.status->st_mode)) {
        errno = EISDIR;
        throw to.failure();
    }
    if (to.status && ::access(to.name.c_str(), W_OK) != 0) throw to.failure();
    if (to.is_stream() || ::access(to.folder().c_str(), W_OK) == 0) return;
    throw errno == EACCES ? system_failure(to.name, "cannot write in its folder") : to.failure();
}

void write_stream(const Destination& to, std::string_view bytes) {
    if (to.descriptor) return write_all(*to.descriptor, bytes, to.name);
    const Descriptor device(::open(to.name.c_str(), O_WRONLY | O_CLOEXEC));
    if (!device) throw to.failure();
    write_all(device.get(), bytes, to.name);
}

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

/// The next content of a file, on its way into place.
class Draft {
public:
    Draft(Destination to, const fs::path& as_private_as)
        : to_(std::move(to)), file_(create(to_.status ? 0600 : mode_within(as_private_as))) {
        if (!file_) throw to_.failure();
    }
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft() {
        if (!temporary_.empty()) ::unlink(temporary_.c_str());
    }

    void fill(std::string_view bytes) const {
        write_all(file_.get(), bytes, to_.name);
        if (to_.status) take_over_permissions(*to_.status);
        if (::fsync(file_.get()) != 0) throw to_.failure();
    }

    /// The last step that takes room on the disk.
    void give_name() {
        if (!temporary_.empty()) return;
        const std::string self = fmt::format("{}/{}", own_descriptors, file_.get());
        const auto link = [&](const char* name) {
            return ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW);
        };
        if (take_free_name(link) < 0) throw to_.failure();
    }

    void put_in_place() {
        if (::rename(temporary_.c_str(), to_.path.c_str()) != 0) throw to_.failure();
        temporary_.clear();
        // Makes the rename itself survive a power cut. Some file systems cannot sync a folder; the write still stands.
        if (const Descriptor folder(::open(to_.folder().c_str(), O_RDONLY | O_CLOEXEC)); folder) ::fsync(folder.get());
    }

private:
    static mode_t mode_within(const fs::path& model) {
        struct stat status{};
        return ::stat(model.c_str(), &status) == 0 ? (status.st_mode & 0666) | 0600 : 0666;
    }

    int create(mode_t mode) {
        if (::access(own_descriptors, X_OK) == 0) {
            const int nameless = ::open(to_.folder().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode);
            if (nameless >= 0) return nameless;
        }
        return take_free_name(
            [&](const char* name) { return ::open(name, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode); });
    }

    /// Tries names with `make`, a system call that fails if the name is taken, and returns its last result.
    template <class Make>
    int take_free_name(const Make& make) {
        static std::atomic<unsigned> counter;
        while (true) {
            fs::path name = to_.folder() / fmt::format(".reflectdiff-{}-{}.tmp", ::getpid(), counter++);
            const int result = make(name.c_str());
            if (result >= 0) temporary_ = std::move(name);
            if (result >= 0 || errno != EEXIST) return result;
        }
    }

    void take_over_permissions(const struct stat& old) const {
        // Only root may give a file away, but a team's file should at least stay in its group.
        if (::fchown(file_.get(), old.st_uid, old.st_gid) != 0)
            std::ignore = ::fchown(file_.get(), static_cast<uid_t>(-1), old.st_gid);
        copy_extended_attributes(to_.path, file_.get());
        // A file system with no modes, such as FAT, refuses.
        if (::fchmod(file_.get(), old.st_mode & 07777) != 0 && errno != EPERM && errno != ENOTSUP)
            throw system_failure(to_.name, "cannot keep the mode");
    }

    Destination to_;
    fs::path temporary_;  ///< Empty while the file has no such name.
    Descriptor file_;
};

}  // namespace

void write_atomically(std::span<const FileContent> files) {
    std::vector<Destination> destinations;
    for (const FileContent& file : files) check_permission(destinations.emplace_back(locate(file.path)));
    // A pipe may block for ever, so these are written while signals still get through.
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (destinations[i].is_stream()) write_stream(destinations[i], files[i].bytes);
    }
    const HeldSignals held;
    std::deque<Draft> drafts;
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (!destinations[i].is_stream())
            drafts.emplace_back(destinations[i], files[i].as_private_as).fill(files[i].bytes);
    }
    for (Draft& draft : drafts) draft.give_name();
    for (std::size_t i = 0; i < files.size(); ++i) {
        if (files[i].as_read && !destinations[i].is_stream()) files[i].as_read->require_unchanged();
    }
    for (Draft& draft : drafts) draft.put_in_place();
}

void write_atomically(const fs::path& path, std::string_view bytes) {
    const FileContent file{path, bytes};
    write_atomically({&file, 1});
}

void require_writable(const fs::path& path) {
    check_permission(locate(path));
}

}  // namespace reflectdiff
