// A lock is a named object of the kernel, held by whoever made it; its name comes from the file's real path. A lock on
// the file itself would keep others from reading it and us from replacing it, and a lock file beside it would show in
// git. A mutex would belong to one thread. So programs take turns on one machine, but not across a network drive.
#include "base/platform/locks.hpp"

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/platform/draft_file.hpp"
#include "base/platform/paths.hpp"
#include "base/platform/windows/calls.hpp"

namespace reflectdiff::platform {
namespace {

OpenFile lock_named_after(const std::filesystem::path& real) {
    std::wstring path = real.native();
    ::CharUpperBuffW(path.data(), static_cast<DWORD>(path.size()));
    const std::wstring name = to_wide(fmt::format("Global\\reflectdiff-{:x}", hash_bytes(to_utf8(path))));
    while (true) {
        {
            OpenFile lock = owning(::CreateEventW(nullptr, FALSE, FALSE, name.c_str()));
            const DWORD code = ::GetLastError();
            if (lock && code != ERROR_ALREADY_EXISTS) return lock;
            if (!lock && code != ERROR_ACCESS_DENIED) throw std::system_error(portable_error(code));
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

}  // namespace

OpenFile lock_file(const std::filesystem::path& path) {
    std::error_code missing;
    if (status_of(path, missing).kind != FileKind::regular || missing || write_refusal(path)) return {};
    return lock_named_after(real_path(path));
}

OpenFile open_folder(const std::filesystem::path& folder) {
    return open_for_reading(folder);
}

OpenFile lock_folder(OpenFile folder) {
    return lock_named_after(path_of(folder.handle()));
}

}  // namespace reflectdiff::platform
