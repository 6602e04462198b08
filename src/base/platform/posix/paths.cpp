#include "base/platform/paths.hpp"

namespace reflectdiff::platform {

namespace fs = std::filesystem;

fs::path path_from(std::string_view text) {
    return text;
}

std::string path_text(const fs::path& path) {
    return path.native();
}

fs::path normal_path(const fs::path& path) {
    return path.lexically_normal();
}

fs::path whole_path(const fs::path& path) {
    return path.empty() ? fs::current_path() : fs::absolute(path).lexically_normal();
}

fs::path real_path(const fs::path& path) {
    std::error_code unreadable;
    const fs::path real = fs::weakly_canonical(fs::absolute(path.empty() ? "." : path, unreadable), unreadable);
    return unreadable ? whole_path(path) : real;
}

bool is_link(const fs::path& path) {
    std::error_code missing;
    return fs::is_symlink(path, missing);
}

// An entry knows its kind from the listing, so only a link costs a system call.
std::vector<FolderEntry> list_folder(const fs::path& folder) {
    std::vector<FolderEntry> entries;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
        std::error_code broken_link;
        std::optional<FileKind> kind;
        if (entry.is_regular_file(broken_link)) {
            kind = FileKind::regular;
        } else if (entry.is_directory(broken_link)) {
            kind = FileKind::folder;
        } else if (entry.exists(broken_link)) {
            kind = FileKind::device_or_pipe;
        }
        entries.push_back({entry.path(), kind, entry.is_symlink(broken_link)});
    }
    return entries;
}

void make_folders(const fs::path& folder) {
    fs::create_directories(folder);
}

void remove_file(const fs::path& file) {
    fs::remove(file);
}

}  // namespace reflectdiff::platform
