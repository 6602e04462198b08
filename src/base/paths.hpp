#pragma once

#include <filesystem>
#include <vector>

#include "base/platform/paths.hpp"

/// Questions about what a path leads to. They follow links, and none fails.
namespace reflectdiff {

using platform::normal_path;
using platform::path_from;
using platform::path_text;
using platform::real_path;
using platform::whole_path;

[[nodiscard]] bool is_file(const std::filesystem::path& path);
[[nodiscard]] bool is_folder(const std::filesystem::path& path);
[[nodiscard]] bool is_device_or_pipe(const std::filesystem::path& path);

/// Whether there surely is no such file. Where the system will not say, opening it gives the reason.
[[nodiscard]] bool is_absent(const std::filesystem::path& path);

/// Whether both lead to one file or folder.
[[nodiscard]] bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second);

/// What is in a folder, in the order of the names; nothing if it cannot be read.
[[nodiscard]] std::vector<platform::FolderEntry> readable_entries(const std::filesystem::path& folder);

}  // namespace reflectdiff
