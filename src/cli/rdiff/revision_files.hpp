#pragma once

#include "cli/rdiff/revisions.hpp"
#include "reflectdiff/project_files.hpp"

namespace reflectdiff::cli {

/// All the files of the newer revision, then those that the older has otherwise. So an asset has its name whatever is
/// checked out, and also if it was deleted. What a partial clone lacks is left out, and is not downloaded.
class RevisionFiles : public ProjectFiles {
public:
    explicit RevisionFiles(RevisionRange range) : range_(std::move(range)) {}

    [[nodiscard]] std::vector<std::string> list() override;
    [[nodiscard]] std::vector<std::string> read(std::span<const std::size_t> indices) override;

private:
    RevisionRange range_;
    std::vector<std::string> blobs_;  ///< The id of each file of the list.
};

}  // namespace reflectdiff::cli
