#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

namespace reflectdiff {

/// The files of a project that are not on disk, such as those of a git revision or an archive. Reports look in them for
/// the names of assets, and ask only when they meet a reference to one. Calls may come from any thread, but for one
/// object they never overlap.
class ProjectFiles {
public:
    ProjectFiles() = default;
    ProjectFiles(const ProjectFiles&) = delete;
    ProjectFiles& operator=(const ProjectFiles&) = delete;
    virtual ~ProjectFiles() = default;

    /// The paths of all the files, with `/` between folders. A path may be there once for each version of its file;
    /// the first then counts most. Each call must give the same list.
    [[nodiscard]] virtual std::vector<std::string> list() = 0;

    /// The bytes of each of the files at these indices of that list. A file that cannot be read is empty.
    [[nodiscard]] virtual std::vector<std::string> read(std::span<const std::size_t> indices) = 0;
};

}  // namespace reflectdiff
