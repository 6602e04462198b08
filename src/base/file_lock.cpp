// The lock is fcntl's, on the open file description. Unlike flock(2) it cannot block a script that already wraps us in
// `flock FILE rpatch ...`, and unlike a classic fcntl lock it survives our opening and closing the file to read it.
#include "base/file_lock.hpp"

#include <cerrno>
#include <ctime>
#include <fcntl.h>
#include <sys/stat.h>

#include "base/source.hpp"

namespace reflectdiff {
namespace {

bool wait_for_lock(const Descriptor& file) {
    struct flock whole_file{};
    whole_file.l_type = F_WRLCK;
    whole_file.l_whence = SEEK_SET;
    while (::fcntl(file.get(), F_OFD_SETLKW, &whole_file) != 0) {
        if (errno != EINTR) return false;
    }
    return true;
}

bool still_has_name(const Descriptor& file, const std::filesystem::path& path) {
    struct stat held{};
    struct stat named{};
    return ::fstat(file.get(), &held) == 0 && ::stat(path.c_str(), &named) == 0 && held.st_dev == named.st_dev &&
           held.st_ino == named.st_ino;
}

std::array<std::int64_t, 7> identity_size_and_times(const struct stat& status) {
    return {static_cast<std::int64_t>(status.st_dev),
            static_cast<std::int64_t>(status.st_ino),
            status.st_size,
            status.st_mtim.tv_sec,
            status.st_mtim.tv_nsec,
            status.st_ctim.tv_sec,
            status.st_ctim.tv_nsec};
}

}  // namespace

FileLock::FileLock(const std::filesystem::path& path) {
    // The writer that we wait for renames a new file over the one that we have open. Then we queue for the new one.
    for (std::error_code missing; std::filesystem::is_regular_file(path, missing);) {
        const Descriptor& file = file_.emplace(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (!file || !wait_for_lock(file) || still_has_name(file, path)) return;
    }
}

FileStamp::FileStamp(std::filesystem::path path) : path_(std::move(path)) {
    struct stat status{};
    if (::stat(path_.c_str(), &status) != 0) return;
    status_ = identity_size_and_times(status);
    constexpr std::time_t coarsest_clock_seconds = 2;  // FAT's.
    if (S_ISREG(status.st_mode) && std::time(nullptr) - status.st_ctim.tv_sec <= coarsest_clock_seconds)
        content_ = Source::open(path_).hash();
}

void FileStamp::require_unchanged() const {
    const auto has_same_status = [&] {
        struct stat status{};
        return ::stat(path_.c_str(), &status) == 0 ? status_ == identity_size_and_times(status) : !status_;
    };
    // Reading takes time, so the status is looked at once more after it.
    if (!has_same_status() || (content_ && (content_ != Source::open(path_).hash() || !has_same_status())))
        throw changed_since_read(path_);
}

Error changed_since_read(const std::filesystem::path& path) {
    return Error(Diagnostic{.message = "another program changed the file after it was read, so nothing was written",
                            .place = {.file = path.string()},
                            .hint = "run the command again"});
}

}  // namespace reflectdiff
