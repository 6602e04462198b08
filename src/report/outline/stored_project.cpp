#include "report/outline/stored_project.hpp"

#include <algorithm>

#include "report/outline/sidecars.hpp"

namespace reflectdiff {

StoredProject& StoredProject::of(const std::shared_ptr<ProjectFiles>& files) {
    static std::mutex mutex;
    static std::map<std::weak_ptr<ProjectFiles>, StoredProject, std::owner_less<>> projects;
    const std::scoped_lock lock(mutex);
    std::erase_if(projects, [](const auto& entry) { return entry.first.expired(); });
    return projects.try_emplace(files, *files).first->second;
}

StoredProject::Search& StoredProject::search_for(const AssetRules& rules) {
    if (!paths_) paths_ = files_.list();
    const auto [entry, is_new] = searches_.try_emplace({rules.sidecar, rules.sidecar_key, rules.has_several_ids});
    std::vector<std::size_t>& sidecars = entry->second.sidecars;
    if (!is_new) return entry->second;
    for (std::size_t i = 0; i < paths_->size(); ++i) {
        if ((*paths_)[i].ends_with(rules.sidecar)) sidecars.push_back(i);
    }
    std::vector<std::string> likely_endings;
    for (const std::string& extension : rules.first)
        likely_endings.push_back(std::string(".").append(extension).append(rules.sidecar));
    std::ranges::stable_partition(sidecars, [&](std::size_t i) {
        return std::ranges::any_of(likely_endings, [&](const std::string& end) { return (*paths_)[i].ends_with(end); });
    });
    return entry->second;
}

std::optional<std::string> StoredProject::find(const AssetRules& rules, const std::string& id) {
    constexpr std::size_t files_per_read = 4096;
    const std::scoped_lock lock(mutex_);
    Search& search = search_for(rules);
    while (!search.sidecar_by_id.contains(id) && search.sidecars_read < search.sidecars.size()) {
        const std::span<const std::size_t> rest = std::span(search.sidecars).subspan(search.sidecars_read);
        const std::span<const std::size_t> batch = rest.first(std::min(rest.size(), files_per_read));
        std::vector<std::string> texts = files_.read(batch);
        for (std::size_t i = 0; i < batch.size(); ++i) {
            for (std::string& found : ids_in_sidecar_text(rules, std::move(texts.at(i))))
                search.sidecar_by_id.try_emplace(std::move(found), batch[i]);
        }
        search.sidecars_read += batch.size();
    }
    const auto found = search.sidecar_by_id.find(id);
    if (found == search.sidecar_by_id.end()) return std::nullopt;
    const std::string& sidecar = (*paths_)[found->second];
    return sidecar.substr(0, sidecar.size() - rules.sidecar.size());
}

Source StoredProject::open(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    if (!paths_) paths_ = files_.list();
    if (index_by_path_.empty()) {
        for (std::size_t i = 0; i < paths_->size(); ++i) index_by_path_.try_emplace((*paths_)[i], i);
    }
    const auto found = index_by_path_.find(path);
    return {path, found == index_by_path_.end() ? "" : std::move(files_.read({&found->second, 1}).at(0))};
}

}  // namespace reflectdiff
