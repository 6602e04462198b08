#include "base/platform/file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/platform/posix/calls.hpp"

namespace reflectdiff::platform {
namespace {

/// Whether the call that has just failed is worth repeating. Our parent may have left a shared pipe non-blocking; then
/// this waits until it is ready for `event`.
bool is_ready_again(Handle file, short event) {
    if (errno != EAGAIN) return errno == EINTR;
    pollfd wanted{.fd = descriptor_of(file), .events = event};
    return ::poll(&wanted, 1, -1) >= 0 || errno == EINTR;
}

FileKind kind_of(mode_t mode) noexcept {
    if (S_ISREG(mode)) return FileKind::regular;
    return S_ISDIR(mode) ? FileKind::folder : FileKind::device_or_pipe;
}

FileStatus portable_status(const struct stat& status) noexcept {
#ifdef __APPLE__
    const timespec written = status.st_mtimespec;
    const timespec changed = status.st_ctimespec;
#else
    const timespec written = status.st_mtim;
    const timespec changed = status.st_ctim;
#endif
    return {.kind = kind_of(status.st_mode),
            .identity = {static_cast<std::uint64_t>(status.st_dev), status.st_ino},
            .size = static_cast<std::uint64_t>(status.st_size),
            .written = {written.tv_sec, written.tv_nsec},
            .changed = {changed.tv_sec, changed.tv_nsec}};
}

}  // namespace

OpenFile::~OpenFile() {
    if (*this) ::close(descriptor_of(handle_));
}

OpenFile open_for_reading(const std::filesystem::path& path) {
    return owning(checked(::open(path.c_str(), O_RDONLY | O_CLOEXEC)));
}

OpenFile open_for_writing(const std::filesystem::path& path) {
    return owning(checked(::open(path.c_str(), O_WRONLY | O_CLOEXEC)));
}

std::size_t read_some(Handle file, std::span<char> buffer) {
    while (true) {
        const ssize_t count = ::read(descriptor_of(file), buffer.data(), buffer.size());
        if (count >= 0) return static_cast<std::size_t>(count);
        if (!is_ready_again(file, POLLIN)) throw std::system_error(last_error());
    }
}

void write_all(Handle file, std::string_view bytes) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor_of(file), bytes.data(), bytes.size());
        if (count >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(count));
        } else if (!is_ready_again(file, POLLOUT)) {
            throw std::system_error(last_error());
        }
    }
}

// A file may end exactly where a page does, so it is mapped over the start of a longer run of zero pages.
std::shared_ptr<void> map_with_padding(Handle file, std::size_t size, std::size_t padding) {
    const std::size_t total = size + static_cast<std::size_t>(::sysconf(_SC_PAGESIZE)) + padding;
    void* const zeros = ::mmap(nullptr, total, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (zeros == MAP_FAILED) return nullptr;
    std::shared_ptr<void> mapping(zeros, [total](void* address) { ::munmap(address, total); });
    if (::mmap(zeros, size, PROT_READ, MAP_PRIVATE | MAP_FIXED | map_at_once, descriptor_of(file), 0) != zeros)
        return nullptr;
    return mapping;
}

bool can_replace_mapped_file() {
    return true;
}

void set_aside_mapped(std::string_view part) noexcept {
    const std::size_t into_page =
        reinterpret_cast<std::uintptr_t>(part.data()) % static_cast<std::size_t>(::sysconf(_SC_PAGESIZE));
    ::madvise(const_cast<char*>(part.data()) - into_page, part.size() + into_page, MADV_DONTNEED);
}

FileStatus status_of(Handle file) {
    struct stat status{};
    checked(::fstat(descriptor_of(file), &status));
    return portable_status(status);
}

FileStatus status_of(const std::filesystem::path& path, std::error_code& failure) noexcept {
    struct stat status{};
    failure = ::stat(path.c_str(), &status) == 0 ? std::error_code() : last_error();
    return portable_status(status);
}

}  // namespace reflectdiff::platform
