#include "base/platform/paths.hpp"

#include <algorithm>

#include "base/platform/windows/calls.hpp"
#include "base/platform/windows/replacement_lock.hpp"

namespace reflectdiff::platform {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void fail_at(const fs::path& path) {
    const std::error_code reason = last_error();
    throw fs::filesystem_error("", path, reason);
}

std::optional<FileKind> kind_at(const fs::path& path) {
    std::error_code missing;
    const FileKind kind = status_of(path, missing).kind;
    return missing ? std::nullopt : std::optional(kind);
}

}  // namespace

fs::path path_from(std::string_view text) {
    return to_wide(text);
}

std::string path_text(const fs::path& path) {
    std::string text = to_utf8(path.native());
    std::ranges::replace(text, '\\', '/');
    return text;
}

fs::path normal_path(const fs::path& path) {
    const fs::path normal = path.lexically_normal();
    // MinGW's library takes `\\server\share` for `\server\share`.
    const bool has_lost_server = path_text(path).starts_with("//") && !normal.has_root_name();
    return has_lost_server ? fs::path(L'\\' + normal.native()) : normal;
}

fs::path whole_path(const fs::path& path) {
    const wchar_t* const name = path.empty() ? L"." : path.c_str();
    return text_from([&](wchar_t* buffer, DWORD size) { return ::GetFullPathNameW(name, size, buffer, nullptr); });
}

fs::path real_path(const fs::path& path) {
    fs::path whole = whole_path(path);
    if (kind_at(whole) == FileKind::device_or_pipe) return whole;
    // The path of an open file changes when the file is replaced.
    const ReplacementLock lock;
    if (const OpenFile file = open_existing(whole, 0)) {
        if (fs::path real = path_of(file.handle()); !real.empty()) return real;
    }
    return whole.has_relative_path() ? real_path(whole.parent_path()) / whole.filename() : whole;
}

bool is_link(const fs::path& path) {
    const OpenFile file = open_existing(path, FILE_READ_ATTRIBUTES, FILE_FLAG_OPEN_REPARSE_POINT);
    FILE_ATTRIBUTE_TAG_INFO info{};
    // A file that a cloud service stands in for has a reparse point too, but is no link.
    return file && ::GetFileInformationByHandleEx(native(file.handle()), FileAttributeTagInfo, &info, sizeof info) &&
           (info.FileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(info.ReparseTag);
}

std::vector<FolderEntry> list_folder(const fs::path& folder) {
    std::wstring pattern = system_path(folder);
    if (pattern.empty()) fail_at(folder);
    pattern += pattern.ends_with(L'\\') ? L"*" : L"\\*";
    WIN32_FIND_DATAW found{};
    const HANDLE search =
        ::FindFirstFileExW(pattern.c_str(), FindExInfoBasic, &found, FindExSearchNameMatch, nullptr, 0);
    if (search == INVALID_HANDLE_VALUE) {
        // The root of an empty drive has not even `.` in it.
        if (::GetLastError() == ERROR_FILE_NOT_FOUND) return {};
        fail_at(folder);
    }
    const std::unique_ptr<void, decltype(&::FindClose)> closing(search, ::FindClose);
    std::vector<FolderEntry> entries;
    do {
        const std::wstring_view name = found.cFileName;
        if (name == L"." || name == L"..") continue;
        const bool is_folder = (found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
        FolderEntry entry{folder / name, is_folder ? FileKind::folder : FileKind::regular};
        if ((found.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0) entry.is_link = is_link(entry.path);
        if (entry.is_link) entry.kind = kind_at(entry.path);
        entries.push_back(std::move(entry));
    } while (::FindNextFileW(search, &found));
    if (::GetLastError() != ERROR_NO_MORE_FILES) fail_at(folder);
    return entries;
}

void make_folders(const fs::path& folder) {
    if (kind_at(folder) == FileKind::folder) return;
    if (folder.has_relative_path() && folder.has_parent_path()) make_folders(folder.parent_path());
    if (::CreateDirectoryW(system_path(folder).c_str(), nullptr)) return;
    const std::error_code reason = last_error();
    if (kind_at(folder) != FileKind::folder) throw fs::filesystem_error("", folder, reason);
}

void remove_file(const fs::path& file) {
    if (!::DeleteFileW(system_path(file).c_str()) && ::GetLastError() != ERROR_FILE_NOT_FOUND) fail_at(file);
}

}  // namespace reflectdiff::platform
