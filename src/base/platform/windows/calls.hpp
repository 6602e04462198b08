#pragma once

#include <bit>
#include <chrono>
#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>
#include <thread>
#include <windows.h>

#include "base/platform/file.hpp"

/// What the files in this folder share. Nothing outside it includes this.
namespace reflectdiff::platform {

/// We never keep another program from reading, saving, renaming or deleting a file.
inline constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

[[nodiscard]] inline HANDLE native(Handle handle) {
    return std::bit_cast<HANDLE>(handle);
}

/// Owns the handle that a system call has returned; nothing if the call failed.
[[nodiscard]] inline OpenFile owning(HANDLE handle) {
    return handle ? OpenFile(std::bit_cast<Handle>(handle)) : OpenFile();
}

/// A code of Windows as its equal in POSIX, if it has one, so that messages are the same on every system.
[[nodiscard]] std::error_code portable_error(DWORD code) noexcept;

/// Why the last system call failed.
[[nodiscard]] inline std::error_code last_error() noexcept {
    return portable_error(::GetLastError());
}

/// Throws unless the system call whose result this is has succeeded.
inline void checked(BOOL succeeded) {
    if (!succeeded) throw std::system_error(last_error());
}

[[nodiscard]] std::wstring to_wide(std::string_view utf8);
[[nodiscard]] std::string to_utf8(std::wstring_view wide);

/// The text that `fill(buffer, size)` writes; empty if it fails. As is usual in Windows, `fill` gives the length, or
/// else the size that it needs.
template <class Fill>
[[nodiscard]] std::wstring text_from(const Fill& fill) {
    std::wstring text(MAX_PATH, L'\0');
    DWORD length = 0;
    while ((length = fill(text.data(), static_cast<DWORD>(text.size()))) >= text.size())
        text.resize(2 * std::size_t{length});
    text.resize(length);
    return text;
}

/// The path as system calls take it at any length, such as `\\?\C:\saves\a.json`. A device starts with `\\.\`.
[[nodiscard]] std::wstring system_path(const std::filesystem::path& path);

/// The path of an open file, after all links, as users write it; empty if it has none.
[[nodiscard]] std::filesystem::path path_of(Handle file);

/// Opens a file or a folder that exists; nothing if that fails. With no `access` it is open only for questions.
[[nodiscard]] OpenFile open_existing(const std::filesystem::path& path, DWORD access, DWORD flags = 0);

/// Makes a file with a temporary name in `folder`, opens it for writing, and leaves its path in `made`.
[[nodiscard]] OpenFile create_temporary(const std::filesystem::path& folder, DWORD access,
                                        SECURITY_ATTRIBUTES* security, std::filesystem::path& made);

/// Repeats `attempt` for two seconds while it fails because another program has the file open, as a virus scanner has
/// each new one for a moment. Throws if it does not succeed.
template <class Attempt>
void persist(const Attempt& attempt) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    while (!attempt()) {
        const DWORD code = ::GetLastError();
        if (code != ERROR_SHARING_VIOLATION || std::chrono::steady_clock::now() > deadline)
            throw std::system_error(portable_error(code));
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
}

}  // namespace reflectdiff::platform
