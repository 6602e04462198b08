#pragma once

#include <filesystem>

#include "base/platform/file.hpp"

/// Exclusive, advisory locks. Each lasts until the handle that holds it is closed, or the process ends.
namespace reflectdiff::platform {

/// Waits for a lock on the file that `path` leads to. Locks nothing if there is no regular file that we may write, or
/// if its file system has no locks; that is no failure.
[[nodiscard]] OpenFile lock_file(const std::filesystem::path& path);

/// Opens a folder for `lock_folder`.
[[nodiscard]] OpenFile open_folder(const std::filesystem::path& folder);

/// Waits for a lock on an open folder.
[[nodiscard]] OpenFile lock_folder(OpenFile folder);

}  // namespace reflectdiff::platform
