#include "base/platform/windows/calls.hpp"

#include <atomic>

#include <fmt/format.h>

#include "base/platform/windows/replacement_lock.hpp"

namespace reflectdiff::platform {
namespace {

/// The one failure that POSIX does not know, and that users of Windows meet daily.
class FileInUse final : public std::error_category {
public:
    [[nodiscard]] const char* name() const noexcept override { return "file in use"; }
    [[nodiscard]] std::string message(int /*code*/) const override { return "Another program has the file open"; }
};

constexpr std::wstring_view long_prefix = LR"(\\?\)";
constexpr std::wstring_view long_share_prefix = LR"(\\?\UNC\)";

}  // namespace

std::error_code portable_error(DWORD code) noexcept {
    static const FileInUse file_in_use;
    switch (code) {
        case ERROR_SHARING_VIOLATION:
        case ERROR_LOCK_VIOLATION:
        case ERROR_USER_MAPPED_FILE: return {static_cast<int>(code), file_in_use};
        case ERROR_INVALID_NAME:
        case ERROR_BAD_PATHNAME:
        case ERROR_BAD_NETPATH:
        case ERROR_BAD_NET_NAME: return std::make_error_code(std::errc::no_such_file_or_directory);
        case ERROR_DIRECTORY: return std::make_error_code(std::errc::not_a_directory);
        case ERROR_NO_DATA:
        case ERROR_PIPE_NOT_CONNECTED: return std::make_error_code(std::errc::broken_pipe);
        default: break;
    }
    const std::error_condition equal = std::system_category().default_error_condition(static_cast<int>(code));
    return {equal.value(), equal.category()};
}

std::wstring to_wide(std::string_view utf8) {
    std::wstring wide(utf8.size(), L'\0');
    const int size = static_cast<int>(utf8.size());
    wide.resize(::MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, wide.data(), size));
    return wide;
}

std::string to_utf8(std::wstring_view wide) {
    constexpr std::size_t most_bytes_per_unit = 3;
    std::string utf8(most_bytes_per_unit * wide.size(), '\0');
    utf8.resize(::WideCharToMultiByte(CP_UTF8, 0, wide.data(), static_cast<int>(wide.size()), utf8.data(),
                                      static_cast<int>(utf8.size()), nullptr, nullptr));
    return utf8;
}

std::wstring system_path(const std::filesystem::path& path) {
    // Git names the missing side of a diff so on every system.
    const wchar_t* const name = path.native() == L"/dev/null" ? L"NUL" : path.c_str();
    std::wstring whole =
        text_from([&](wchar_t* buffer, DWORD size) { return ::GetFullPathNameW(name, size, buffer, nullptr); });
    if (whole.empty() || whole.starts_with(long_prefix) || whole.starts_with(LR"(\\.\)")) return whole;
    return whole.starts_with(LR"(\\)") ? whole.replace(0, 2, long_share_prefix) : whole.insert(0, long_prefix);
}

std::filesystem::path path_of(Handle file) {
    std::wstring path = text_from(
        [&](wchar_t* buffer, DWORD size) { return ::GetFinalPathNameByHandleW(native(file), buffer, size, 0); });
    if (path.starts_with(long_share_prefix)) return path.replace(0, long_share_prefix.size(), LR"(\\)");
    return path.starts_with(long_prefix) ? path.substr(long_prefix.size()) : path;
}

OpenFile open_existing(const std::filesystem::path& path, DWORD access, DWORD flags) {
    const std::wstring name = system_path(path);
    const auto open = [&] {
        return owning(::CreateFileW(name.c_str(), access, share_all, nullptr, OPEN_EXISTING,
                                    flags | FILE_FLAG_BACKUP_SEMANTICS, nullptr));
    };
    OpenFile file = open();
    if (file || last_error() != std::errc::no_such_file_or_directory) return file;
    const ReplacementLock lock;
    return open();
}

OpenFile create_temporary(const std::filesystem::path& folder, DWORD access, SECURITY_ATTRIBUTES* security,
                          std::filesystem::path& made) {
    static std::atomic<unsigned> counter;
    while (true) {
        const auto name = folder / to_wide(fmt::format(".reflectdiff-{}-{}.tmp", ::GetCurrentProcessId(), counter++));
        if (OpenFile file = owning(::CreateFileW(system_path(name).c_str(), access, share_all, security, CREATE_NEW,
                                                 FILE_ATTRIBUTE_NORMAL, nullptr))) {
            made = name;
            return file;
        }
        checked(::GetLastError() == ERROR_FILE_EXISTS);
    }
}

}  // namespace reflectdiff::platform
