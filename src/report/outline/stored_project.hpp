#pragma once

#include <map>
#include <memory>
#include <mutex>
#include <unordered_map>

#include "base/source.hpp"
#include "reflect/scene_rules.hpp"
#include "reflectdiff/project_files.hpp"

namespace reflectdiff {

/// Finds assets by their ids in a project that is not on disk. Safe to use from many threads.
class StoredProject {
public:
    explicit StoredProject(ProjectFiles& files) : files_(files) {}

    /// The same one for as long as `files` lives, so that the reports of a commit's files share one search.
    [[nodiscard]] static StoredProject& of(const std::shared_ptr<ProjectFiles>& files);

    /// The path of the file that has this id. Sidecars are read only until it is met, and each at most once.
    [[nodiscard]] std::optional<std::string> find(const AssetRules& rules, const std::string& id);
    /// Empty if there is no such file.
    [[nodiscard]] Source open(const std::string& path);

private:
    struct Search {
        std::vector<std::size_t> sidecars;  ///< Indices into `paths_`, in the order in which to read them.
        std::size_t sidecars_read = 0;
        std::unordered_map<std::string, std::size_t> sidecar_by_id;
    };

    [[nodiscard]] Search& search_for(const AssetRules& rules);

    ProjectFiles& files_;
    std::mutex mutex_;
    std::optional<std::vector<std::string>> paths_;
    std::unordered_map<std::string_view, std::size_t> index_by_path_;
    std::map<std::tuple<std::string, std::string, bool>, Search> searches_;  ///< By how sidecars are read.
};

}  // namespace reflectdiff
