#include "base/paths.hpp"

#include <algorithm>

namespace reflectdiff {
namespace {

bool leads_to_a(platform::FileKind kind, const std::filesystem::path& path) {
    std::error_code failure;
    return platform::status_of(path, failure).kind == kind && !failure;
}

}  // namespace

bool is_file(const std::filesystem::path& path) {
    return leads_to_a(platform::FileKind::regular, path);
}

bool is_folder(const std::filesystem::path& path) {
    return leads_to_a(platform::FileKind::folder, path);
}

bool is_device_or_pipe(const std::filesystem::path& path) {
    return leads_to_a(platform::FileKind::device_or_pipe, path);
}

bool is_absent(const std::filesystem::path& path) {
    std::error_code failure;
    static_cast<void>(platform::status_of(path, failure));
    return failure == std::errc::no_such_file_or_directory || failure == std::errc::not_a_directory;
}

bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second) {
    std::error_code first_failure;
    std::error_code second_failure;
    const platform::FileStatus one = platform::status_of(first, first_failure);
    const platform::FileStatus other = platform::status_of(second, second_failure);
    return !first_failure && !second_failure && one.kind != platform::FileKind::device_or_pipe &&
           one.identity == other.identity;
}

std::vector<platform::FolderEntry> readable_entries(const std::filesystem::path& folder) {
    try {
        std::vector<platform::FolderEntry> entries = platform::list_folder(folder);
        std::ranges::sort(entries, {}, [](const platform::FolderEntry& entry) -> auto& { return entry.path.native(); });
        return entries;
    } catch (const std::filesystem::filesystem_error&) {
        return {};
    }
}

}  // namespace reflectdiff
