#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/platform/file.hpp"

/// Names of files, and folders. Elsewhere std::filesystem::path is only a list of names: on Windows the standard
/// library's own operations stop at 260 characters, and MinGW's know neither links nor `\\server\share`.
///
/// What touches a folder reports failure as a std::filesystem::filesystem_error, which names the path.
namespace reflectdiff::platform {

/// The path that a text in UTF-8 names. On Windows the constructor would read it in a code page.
[[nodiscard]] std::filesystem::path path_from(std::string_view text);

/// The path in UTF-8, with `/` between its parts on every system.
[[nodiscard]] std::string path_text(const std::filesystem::path& path);

/// The path without `.` and `NAME/..`. It does not look at the disk.
[[nodiscard]] std::filesystem::path normal_path(const std::filesystem::path& path);

/// The normal path from the root. An empty path stands for the current folder.
[[nodiscard]] std::filesystem::path whole_path(const std::filesystem::path& path);

/// The same, after all links in the part of it that exists.
[[nodiscard]] std::filesystem::path real_path(const std::filesystem::path& path);

/// Whether the path itself is a symbolic link or a junction.
[[nodiscard]] bool is_link(const std::filesystem::path& path);

struct FolderEntry {
    std::filesystem::path path;    ///< It starts with the folder, as that was given.
    std::optional<FileKind> kind;  ///< Of what it leads to; nothing for a broken link.
    bool is_link = false;

    /// A walk that enters only these always ends.
    [[nodiscard]] bool is_subfolder() const { return kind == FileKind::folder && !is_link; }
};

/// In no particular order.
[[nodiscard]] std::vector<FolderEntry> list_folder(const std::filesystem::path& folder);

/// Makes a folder and those above it, unless they exist.
void make_folders(const std::filesystem::path& folder);

void remove_file(const std::filesystem::path& file);

}  // namespace reflectdiff::platform
