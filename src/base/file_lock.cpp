#include "base/file_lock.hpp"

#include <ctime>

#include "base/paths.hpp"
#include "base/platform/locks.hpp"
#include "base/source.hpp"

namespace reflectdiff {
namespace {

std::optional<platform::FileStatus> status_if_any(const std::filesystem::path& path) {
    std::error_code missing;
    const platform::FileStatus status = platform::status_of(path, missing);
    return missing ? std::nullopt : std::optional(status);
}

}  // namespace

FileLock::FileLock(const std::filesystem::path& path) : file_(platform::lock_file(path)) {}

FolderLock::FolderLock(const std::filesystem::path& file) {
    const std::filesystem::path folder = file.has_parent_path() ? file.parent_path() : ".";
    folder_ = explain_failure(path_text(file), "cannot open the folder", [&] { return platform::open_folder(folder); });
    folder_ = explain_failure(path_text(file), "cannot lock the folder",
                              [&] { return platform::lock_folder(std::move(folder_)); });
}

FileStamp::FileStamp(std::filesystem::path path) : path_(std::move(path)), status_(status_if_any(path_)) {
    if (!status_ || status_->kind != platform::FileKind::regular) return;
    constexpr std::time_t coarsest_clock_seconds = 2;  // FAT's.
    if (std::time(nullptr) - status_->changed.seconds <= coarsest_clock_seconds) content_ = Source::open(path_).hash();
}

void FileStamp::require_unchanged() const {
    const auto has_same_status = [&] { return status_ == status_if_any(path_); };
    // Reading takes time, so the status is looked at once more after it.
    if (!has_same_status() || (content_ && (content_ != Source::open(path_).hash() || !has_same_status())))
        throw changed_since_read(path_);
}

Error changed_since_read(const std::filesystem::path& path) {
    return Error(Diagnostic{.message = "another program changed the file after it was read, so nothing was written",
                            .place = {.file = path_text(path)},
                            .hint = "run the command again"});
}

}  // namespace reflectdiff
