#include "base/files.hpp"

#include <atomic>
#include <cerrno>
#include <fcntl.h>
#include <sys/stat.h>
#include <system_error>
#include <tuple>
#include <unistd.h>

#include <fmt/core.h>

namespace reflectdiff {
namespace {

namespace fs = std::filesystem;

/// Where `path` leads, also when the last link names a file that does not exist yet.
fs::path follow_links(fs::path path) {
    constexpr int most_links = 40;
    std::error_code error;
    for (int links = 0; links < most_links && fs::is_symlink(path, error); ++links) {
        path = path.parent_path() / fs::read_symlink(path, error);
    }
    return path;
}

fs::path temporary_name_in(const fs::path& folder) {
    static std::atomic<unsigned> counter;
    std::error_code error;
    while (true) {
        fs::path name = folder / fmt::format(".reflectdiff-{}-{}.tmp", ::getpid(), counter++);
        if (!fs::exists(name, error)) return name;
    }
}

}  // namespace

Descriptor::~Descriptor() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

Error system_failure(const std::string& file, std::string_view what) {
    const std::string reason = std::generic_category().message(errno);
    return Error(Diagnostic{.message = fmt::format("{}: {}", what, reason), .place = {.file = file}});
}

void write_all(int descriptor, std::string_view bytes, const std::string& name) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno == EINTR) continue;
        if (count < 0) throw system_failure(name, "cannot write");
        bytes.remove_prefix(static_cast<std::size_t>(count));
    }
}

void write_atomically(const fs::path& path, std::string_view bytes) {
    const std::string name = path.string();
    struct stat status{};
    const bool exists = ::stat(path.c_str(), &status) == 0;
    if (!exists && errno != ENOENT) throw system_failure(name, "cannot write");
    if (exists && !S_ISREG(status.st_mode)) {
        const Descriptor device(::open(path.c_str(), O_WRONLY | O_CLOEXEC));
        if (!device) throw system_failure(name, "cannot write");
        write_all(device.get(), bytes, name);
        return;
    }
    if (exists && ::access(path.c_str(), W_OK) != 0) throw system_failure(name, "cannot write");

    const fs::path target = follow_links(path);
    const fs::path folder = target.has_parent_path() ? target.parent_path() : ".";
    const fs::path temporary = temporary_name_in(folder);
    const Descriptor file(::open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, exists ? 0600 : 0666));
    if (!file) throw system_failure(name, "cannot write");
    try {
        write_all(file.get(), bytes, name);
        if (exists) {
            std::ignore = ::fchown(file.get(), status.st_uid, status.st_gid);
            if (::fchmod(file.get(), status.st_mode & 07777) != 0) throw system_failure(name, "cannot keep the mode");
        }
        if (::fsync(file.get()) != 0 || ::rename(temporary.c_str(), target.c_str()) != 0) {
            throw system_failure(name, "cannot write");
        }
    } catch (...) {
        ::unlink(temporary.c_str());
        throw;
    }
    // Makes the rename itself survive a power cut. Some file systems cannot sync a folder; the write still stands.
    if (const Descriptor parent(::open(folder.c_str(), O_RDONLY | O_CLOEXEC)); parent) ::fsync(parent.get());
}

}  // namespace reflectdiff
