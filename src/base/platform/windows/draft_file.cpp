// A draft has a temporary name, and is marked for deletion while it is written, so that a killed process leaves
// nothing.
//
// Windows lets a program that has a file open forbid others to rename or delete it, and most do forbid that. Writing
// into such a file could leave half of it, so we wait a moment and then refuse. Where the holder allows it, the file is
// replaced under its hands, as on POSIX.
#include "base/platform/draft_file.hpp"

#include <cstring>
#include <vector>

#include "base/platform/paths.hpp"
#include "base/platform/windows/calls.hpp"
#include "base/platform/windows/replacement_lock.hpp"

namespace reflectdiff::platform {
namespace {

namespace fs = std::filesystem;

/// A security descriptor with the list of who may use the file; empty if there is no such file or list.
std::vector<std::byte> access_list_of(const fs::path& file) {
    const std::wstring name = system_path(file);
    DWORD size = 0;
    ::GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
    std::vector<std::byte> descriptor(size);
    if (size > 0 && !::GetFileSecurityW(name.c_str(), DACL_SECURITY_INFORMATION, descriptor.data(), size, &size))
        descriptor.clear();
    return descriptor;
}

bool mark_for_deletion(Handle file, bool is_marked) {
    FILE_DISPOSITION_INFO disposition{is_marked};
    return ::SetFileInformationByHandle(native(file), FileDispositionInfo, &disposition, sizeof disposition) != 0;
}

/// Renames in one step, even over a file that is open. It takes NTFS, and Windows 10 or later.
bool rename_as_posix_does(const fs::path& from, const std::wstring& to) {
    // As FILE_RENAME_INFO and its constants are in newer headers than MinGW's.
    struct Request {
        DWORD flags;
        HANDLE root;
        DWORD name_bytes;
        wchar_t name[1];
    };
    constexpr auto rename_with_flags = static_cast<FILE_INFO_BY_HANDLE_CLASS>(22);
    constexpr DWORD replace_as_posix_does = 0x1 | 0x2;

    const Request head{replace_as_posix_does, nullptr, static_cast<DWORD>(to.size() * sizeof(wchar_t)), {}};
    std::vector<std::byte> request(sizeof head + head.name_bytes);
    std::memcpy(request.data(), &head, sizeof head);
    std::memcpy(request.data() + offsetof(Request, name), to.c_str(), head.name_bytes + sizeof(wchar_t));
    const OpenFile file = open_existing(from, DELETE, FILE_FLAG_WRITE_THROUGH);
    return file && ::SetFileInformationByHandle(native(file.handle()), rename_with_flags, request.data(),
                                                static_cast<DWORD>(request.size()));
}

/// Elsewhere a file that is open cannot be renamed over, but it can be moved aside. For an instant the path then leads
/// nowhere, and the old content has a temporary name.
bool rename_after_moving_aside(const std::wstring& from, const std::wstring& to) {
    const std::wstring aside = from + L".old";
    if (!::MoveFileExW(to.c_str(), aside.c_str(), 0)) return false;
    if (::MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_WRITE_THROUGH)) {
        ::DeleteFileW(aside.c_str());
        return true;
    }
    const DWORD failure = ::GetLastError();
    ::MoveFileExW(aside.c_str(), to.c_str(), 0);
    ::SetLastError(failure);
    return false;
}

}  // namespace

WriteTarget find_write_target(const fs::path& path) {
    WriteTarget target{path};
    std::error_code error;
    if (const FileStatus status = status_of(path, error); !error) {
        target.kind = status.kind;
        if (status.kind == FileKind::regular) target.path = real_path(path);
    } else if (error != std::errc::no_such_file_or_directory || is_link(path)) {
        throw std::system_error(error);
    }
    return target;
}

std::error_code write_refusal(const fs::path& path) {
    const ReplacementLock lock;
    std::error_code failure;
    const FileKind kind = status_of(path, failure).kind;
    if (failure || kind == FileKind::device_or_pipe) return failure;
    // On a folder this attribute means something else.
    if (kind == FileKind::regular && (::GetFileAttributesW(system_path(path).c_str()) & FILE_ATTRIBUTE_READONLY) != 0)
        return std::make_error_code(std::errc::permission_denied);
    static_assert(FILE_WRITE_DATA == FILE_ADD_FILE);
    if (open_existing(path, FILE_WRITE_DATA)) return {};
    const DWORD code = ::GetLastError();
    return code == ERROR_ACCESS_DENIED || code == ERROR_WRITE_PROTECT ? portable_error(code) : std::error_code();
}

struct DraftFile::Permissions {
    FILE_BASIC_INFO attributes{};  ///< A time of 0 is left as it is.
};

DraftFile::DraftFile(WriteTarget target, const fs::path& as_private_as) : target_(std::move(target)) {
    const ReplacementLock lock;
    if (WIN32_FILE_ATTRIBUTE_DATA old{};
        ::GetFileAttributesExW(system_path(target_.path).c_str(), GetFileExInfoStandard, &old)) {
        constexpr DWORD kept = FILE_ATTRIBUTE_HIDDEN | FILE_ATTRIBUTE_SYSTEM | FILE_ATTRIBUTE_NOT_CONTENT_INDEXED;
        replaced_ = std::make_unique<Permissions>();
        replaced_->attributes.CreationTime = std::bit_cast<LARGE_INTEGER>(old.ftCreationTime);
        replaced_->attributes.FileAttributes = (old.dwFileAttributes & kept) | FILE_ATTRIBUTE_ARCHIVE;
    }
    // The draft is born with its access list, so it is never more readable than the file that it replaces.
    std::vector<std::byte> access_list = access_list_of(replaced_ ? target_.path : as_private_as);
    SECURITY_ATTRIBUTES security{sizeof security, access_list.empty() ? nullptr : access_list.data(), FALSE};
    file_ = create_temporary(target_.folder(), GENERIC_WRITE | DELETE, &security, temporary_name_);
    mark_for_deletion(handle(), true);
}

DraftFile::~DraftFile() {
    file_ = {};
    if (!temporary_name_.empty()) ::DeleteFileW(system_path(temporary_name_).c_str());
}

// A file system that has no such attributes refuses, and loses nothing.
void DraftFile::take_over_permissions() const {
    if (!replaced_) return;
    ::SetFileInformationByHandle(native(handle()), FileBasicInfo, &replaced_->attributes, sizeof(FILE_BASIC_INFO));
}

void DraftFile::sync() const {
    checked(::FlushFileBuffers(native(handle())));
}

void DraftFile::give_name() {
    mark_for_deletion(handle(), false);
    file_ = {};
    // This also finds a draft that the file system has deleted all the same.
    persist([&] { return static_cast<bool>(open_existing(temporary_name_, DELETE)); });
}

void DraftFile::wait_until_replaceable() const {
    persist([&] { return open_existing(target_.path, DELETE) || ::GetLastError() == ERROR_FILE_NOT_FOUND; });
}

void DraftFile::put_in_place() {
    const std::wstring from = system_path(temporary_name_);
    const std::wstring to = system_path(target_.path);
    persist([&] {
        const ReplacementLock lock;
        return rename_as_posix_does(temporary_name_, to) ||
               ::MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH) ||
               (::GetLastError() == ERROR_ACCESS_DENIED && rename_after_moving_aside(from, to));
    });
    temporary_name_.clear();
}

}  // namespace reflectdiff::platform
