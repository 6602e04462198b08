#include "base/files.hpp"

#include <cerrno>
#include <poll.h>
#include <system_error>
#include <unistd.h>

#include <fmt/core.h>

namespace reflectdiff {
namespace {

/// Whether the call that has just failed is worth repeating. Our parent may have left a shared pipe non-blocking; then
/// this waits until it is ready for `event`.
bool is_ready_again(int descriptor, short event) {
    if (errno != EAGAIN) return errno == EINTR;
    pollfd wanted{.fd = descriptor, .events = event};
    return ::poll(&wanted, 1, -1) >= 0 || errno == EINTR;
}

}  // namespace

Descriptor::~Descriptor() {
    if (descriptor_ >= 0) ::close(descriptor_);
}

Error system_failure(const std::string& file, std::string_view what) {
    const std::string reason = std::generic_category().message(errno);
    return Error(Diagnostic{.message = fmt::format("{}: {}", what, reason), .place = {.file = file}});
}

std::size_t read_some(int descriptor, std::span<char> buffer, const std::string& name) {
    while (true) {
        const ssize_t count = ::read(descriptor, buffer.data(), buffer.size());
        if (count >= 0) return static_cast<std::size_t>(count);
        if (!is_ready_again(descriptor, POLLIN)) throw system_failure(name, "cannot read the file");
    }
}

void write_all(int descriptor, std::string_view bytes, const std::string& name) {
    while (!bytes.empty()) {
        const ssize_t count = ::write(descriptor, bytes.data(), bytes.size());
        if (count >= 0) {
            bytes.remove_prefix(static_cast<std::size_t>(count));
        } else if (!is_ready_again(descriptor, POLLOUT)) {
            throw system_failure(name, "cannot write");
        }
    }
}

}  // namespace reflectdiff
