#include "base/platform/file.hpp"

#include <algorithm>
#include <array>

#include "base/hash.hpp"
#include "base/platform/windows/calls.hpp"

namespace reflectdiff::platform {
namespace {

/// A network drive may refuse a much larger transfer.
constexpr std::size_t largest_transfer = std::size_t{16} << 20;

OpenFile open_when_free(const std::filesystem::path& path, DWORD access) {
    OpenFile file;
    persist([&] { return static_cast<bool>(file = open_existing(path, access)); });
    return file;
}

/// A console shows UTF-16 rightly whatever its code page is.
void write_to_console(Handle console, std::string_view bytes) {
    constexpr std::size_t most_units = 8192;
    const std::wstring text = to_wide(bytes);
    for (std::wstring_view rest = text; !rest.empty();) {
        auto count = static_cast<DWORD>(std::min(rest.size(), most_units));
        if (count < rest.size() && IS_LOW_SURROGATE(rest[count])) --count;
        checked(::WriteConsoleW(native(console), rest.data(), count, &count, nullptr));
        rest.remove_prefix(count);
    }
}

FileTime portable_time(std::int64_t ticks_since_1601) noexcept {
    constexpr std::int64_t ticks_per_second = 10'000'000;
    constexpr std::int64_t seconds_before_1970 = 11'644'473'600;
    return {(ticks_since_1601 / ticks_per_second) - seconds_before_1970, ticks_since_1601 % ticks_per_second * 100};
}

FileIdentity identity_of(Handle file) {
    BY_HANDLE_FILE_INFORMATION known{};
    ::GetFileInformationByHandle(native(file), &known);
    // On ReFS only the long form of a file's number is unique.
    if (FILE_ID_INFO id{}; ::GetFileInformationByHandleEx(native(file), FileIdInfo, &id, sizeof id)) {
        const auto [low, high] = std::bit_cast<std::array<std::uint64_t, 2>>(id.FileId);
        if (high != 0) return {known.dwVolumeSerialNumber, low ^ scramble(high)};
    }
    const std::uint64_t number = (std::uint64_t{known.nFileIndexHigh} << 32) | known.nFileIndexLow;
    // Some network drives have no numbers for their files.
    return {known.dwVolumeSerialNumber, number != 0 ? number : std::filesystem::hash_value(path_of(file))};
}

}  // namespace

// A caller may close a file between a failed call and its question why.
OpenFile::~OpenFile() {
    if (!*this) return;
    const DWORD earlier_failure = ::GetLastError();
    ::CloseHandle(native(handle_));
    ::SetLastError(earlier_failure);
}

OpenFile open_for_reading(const std::filesystem::path& path) {
    return open_when_free(path, GENERIC_READ);
}

OpenFile open_for_writing(const std::filesystem::path& path) {
    return open_when_free(path, GENERIC_WRITE);
}

std::size_t read_some(Handle file, std::span<char> buffer) {
    const auto most = static_cast<DWORD>(std::min(buffer.size(), largest_transfer));
    DWORD count = 0;
    while (::ReadFile(native(file), buffer.data(), most, &count, nullptr)) {
        // An empty write to a pipe arrives as an empty read. That is not the end while the pipe is still open.
        if (count > 0 || !::PeekNamedPipe(native(file), nullptr, 0, nullptr, nullptr, nullptr)) return count;
    }
    const DWORD code = ::GetLastError();
    if (code == ERROR_BROKEN_PIPE || code == ERROR_HANDLE_EOF) return 0;
    const bool is_folder = status_of(file).kind == FileKind::folder;
    throw std::system_error(is_folder ? std::make_error_code(std::errc::is_a_directory) : portable_error(code));
}

void write_all(Handle file, std::string_view bytes) {
    if (DWORD mode = 0; ::GetConsoleMode(native(file), &mode)) return write_to_console(file, bytes);
    while (!bytes.empty()) {
        auto count = static_cast<DWORD>(std::min(bytes.size(), largest_transfer));
        checked(::WriteFile(native(file), bytes.data(), count, &count, nullptr));
        bytes.remove_prefix(count);
    }
}

// A view ends with the file's last page, whose rest is zero. The few files that leave no room there are not mapped.
std::shared_ptr<void> map_with_padding(Handle file, std::size_t size, std::size_t padding) {
    SYSTEM_INFO system{};
    ::GetSystemInfo(&system);
    if (padding > (system.dwPageSize - (size % system.dwPageSize)) % system.dwPageSize) return nullptr;
    const OpenFile mapping = owning(::CreateFileMappingW(native(file), nullptr, PAGE_READONLY, 0, 0, nullptr));
    void* const view = mapping ? ::MapViewOfFile(native(mapping.handle()), FILE_MAP_READ, 0, 0, size) : nullptr;
    if (!view) return nullptr;
    return {view, ::UnmapViewOfFile};
}

bool can_replace_mapped_file() {
    return false;
}

// Unlocking pages that are not locked takes them out of the working set.
void set_aside_mapped(std::string_view part) noexcept {
    ::VirtualUnlock(const_cast<char*>(part.data()), part.size());
}

FileStatus status_of(Handle file) {
    if (::GetFileType(native(file)) != FILE_TYPE_DISK) return {.kind = FileKind::device_or_pipe};
    FILE_STANDARD_INFO standard{};
    checked(::GetFileInformationByHandleEx(native(file), FileStandardInfo, &standard, sizeof standard));
    FILE_BASIC_INFO times{};
    checked(::GetFileInformationByHandleEx(native(file), FileBasicInfo, &times, sizeof times));
    return {.kind = standard.Directory ? FileKind::folder : FileKind::regular,
            .identity = identity_of(file),
            .size = static_cast<std::uint64_t>(standard.EndOfFile.QuadPart),
            .written = portable_time(times.LastWriteTime.QuadPart),
            // FAT keeps no time of change.
            .changed = portable_time(std::max(times.ChangeTime.QuadPart, times.LastWriteTime.QuadPart))};
}

FileStatus status_of(const std::filesystem::path& path, std::error_code& failure) noexcept {
    failure.clear();
    try {
        // Opening a named pipe would use it up.
        if (const std::wstring name = system_path(path); name.starts_with(LR"(\\.\)") && name.find(L':') == name.npos)
            return {.kind = FileKind::device_or_pipe};
        if (const OpenFile file = open_existing(path, FILE_READ_ATTRIBUTES)) return status_of(file.handle());
        failure = last_error();
    } catch (const std::system_error& error) {
        failure = error.code();
    } catch (const std::bad_alloc&) {
        failure = std::make_error_code(std::errc::not_enough_memory);
    }
    return {};
}

}  // namespace reflectdiff::platform
