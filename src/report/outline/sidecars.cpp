#include "report/outline/sidecars.hpp"

#include <algorithm>
#include <array>

#include "base/parallel.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"

namespace reflectdiff {
namespace {

namespace fs = std::filesystem;

/// Git's diffs call a file `a/NAME` and `b/NAME`, and the file of a revision is `REVISION:NAME`.
fs::path place_of_file(const std::string& name) {
    if (!is_absent(path_from(name))) return whole_path(path_from(name));
    const bool has_git_prefix = name.starts_with("a/") || name.starts_with("b/");
    return whole_path(path_from(name.substr(has_git_prefix ? 2 : name.find(':') + 1)));
}

bool is_project(const AssetRules& rules, const fs::path& folder) {
    return !rules.folders.empty() && is_folder(folder / path_from(rules.folders[0]));
}

std::vector<fs::path> folders_of_project(const AssetRules& rules, const fs::path& project) {
    if (!is_project(rules, project)) return {project};
    std::vector<fs::path> folders;
    for (const std::string& folder : rules.folders) folders.push_back(project / path_from(folder));
    return folders;
}

std::optional<fs::path> project_around(const AssetRules& rules, const fs::path& file) {
    const auto has_sidecar = [&](fs::path path) { return is_file(path += path_from(rules.sidecar)); };
    // A folder of a project may have the name of a project's first folder, but then it has a sidecar.
    for (fs::path folder = file.parent_path(); folder.has_relative_path(); folder = folder.parent_path()) {
        if (is_project(rules, folder) && !has_sidecar(folder / path_from(rules.folders[0]))) return folder;
    }
    // A package, or a few files that were copied out, reach as far up as their sidecars do.
    if (!has_sidecar(file)) return std::nullopt;
    fs::path folder = file.parent_path();
    while (folder.has_relative_path() && has_sidecar(folder)) folder = folder.parent_path();
    return folder;
}

std::vector<std::string> ids_in_sidecar(const AssetRules& rules, const fs::path& sidecar) {
    constexpr std::size_t head_bytes = 1024;
    constexpr std::size_t most_bytes = std::size_t{1} << 17;
    std::string text(rules.has_several_ids ? most_bytes : head_bytes, '\0');
    try {
        text.resize(platform::read_some(platform::open_for_reading(sidecar).handle(), text));
    } catch (const std::system_error&) {
        return {};
    }
    return ids_in_sidecar_text(rules, std::move(text));
}

}  // namespace

std::vector<std::string> ids_in_sidecar_text(const AssetRules& rules, std::string text) {
    std::erase(text, '\0');  // This turns the ASCII characters of UTF-16 into themselves.
    const auto is_in_id = [](char c) { return is_word_character(c) || c == '-' || c == '@'; };
    const std::string& key = rules.sidecar_key;
    std::vector<std::string> ids;
    for (std::size_t at = text.find(key); at != std::string::npos; at = text.find(key, at + 1)) {
        const std::size_t begin = std::min(text.find_first_not_of("\"': \t", at + key.size()), text.size());
        std::size_t end = begin;
        while (end < text.size() && is_in_id(text[end])) ++end;
        if (begin == at + key.size() || end == begin || (at > 0 && is_word_character(text[at - 1]))) continue;
        ids.push_back(text.substr(begin, end - begin));
        if (!rules.has_several_ids) break;
    }
    return ids;
}

std::vector<fs::path> sidecar_folders(const AssetRules& rules, const fs::path& project,
                                      std::span<const std::string> file_names) {
    if (!project.empty()) return folders_of_project(rules, whole_path(project));
    for (const std::string& name : file_names) {
        if (name.empty()) continue;
        if (const auto found = project_around(rules, place_of_file(name))) return folders_of_project(rules, *found);
    }
    return {};
}

SidecarIndex::SidecarIndex(AssetRules rules, std::vector<fs::path> folders)
    : rules_(std::move(rules)), folders_(std::move(folders)) {}

std::shared_ptr<SidecarIndex> SidecarIndex::shared(const AssetRules& rules, const std::vector<fs::path>& folders) {
    static std::mutex mutex;
    static std::shared_ptr<SidecarIndex> last;
    const std::scoped_lock lock(mutex);
    const auto how_to_read = [](const AssetRules& of) {
        return std::tie(of.sidecar, of.sidecar_key, of.has_several_ids);
    };
    if (!last || last->folders_ != folders || how_to_read(last->rules_) != how_to_read(rules) || !last->is_recent())
        last = std::make_shared<SidecarIndex>(rules, folders);
    return last;
}

bool SidecarIndex::is_recent() {
    // Searching anew then takes at most this part of a program's time.
    constexpr int lifetime_per_time_spent = 20;
    const std::scoped_lock lock(mutex_);
    return Clock::now() - made_ < lifetime_per_time_spent * time_spent_;
}

std::optional<fs::path> SidecarIndex::find(const std::string& id) {
    const std::scoped_lock lock(mutex_);
    const Clock::time_point start = Clock::now();
    while (!sidecar_by_id_.contains(id) && (sidecars_read_ < sidecars_.size() || folders_listed_ < folders_.size()))
        sidecars_read_ < sidecars_.size() ? read_some_more() : list(folders_[folders_listed_++]);
    time_spent_ += Clock::now() - start;
    const auto found = sidecar_by_id_.find(id);
    if (found == sidecar_by_id_.end()) return std::nullopt;
    const std::string& sidecar = sidecars_[found->second];
    return path_from(sidecar.substr(0, sidecar.size() - rules_.sidecar.size()));
}

void SidecarIndex::list(const fs::path& folder) {
    const auto first_new = std::ssize(sidecars_);
    // The folders of one depth are listed side by side. Links to folders are not followed, so this ends.
    for (std::vector level{folder}; !level.empty();) {
        std::vector<std::vector<fs::path>> folders(level.size());
        std::vector<std::vector<std::string>> files(level.size());
        run_in_parallel(level.size(), [&](std::size_t i) {
            for (platform::FolderEntry& entry : readable_entries(level[i])) {
                std::string name = path_text(entry.path);
                if (entry.kind == platform::FileKind::regular && name.ends_with(rules_.sidecar)) {
                    files[i].push_back(std::move(name));
                } else if (entry.is_subfolder() && !path_text(entry.path.filename()).starts_with('.')) {
                    folders[i].push_back(std::move(entry.path));
                }
            }
        });
        level.clear();
        for (auto& found : folders) std::ranges::move(found, std::back_inserter(level));
        for (auto& found : files) std::ranges::move(found, std::back_inserter(sidecars_));
    }
    std::vector<std::string> likely_endings;
    for (const std::string& extension : rules_.first) likely_endings.push_back("." + extension + rules_.sidecar);
    const auto is_likely = [&](const std::string& name) {
        return std::ranges::any_of(likely_endings, [&](const std::string& end) { return name.ends_with(end); });
    };
    // Sorted, so that of two files with one id, it is always the same that is found.
    const auto others = std::partition(sidecars_.begin() + first_new, sidecars_.end(), is_likely);
    std::sort(sidecars_.begin() + first_new, others);
    std::sort(others, sidecars_.end());
}

void SidecarIndex::read_some_more() {
    constexpr std::size_t files_per_job = 128;
    constexpr std::size_t most_files = 32 * files_per_job;
    std::vector<std::vector<std::string>> ids(std::min(most_files, sidecars_.size() - sidecars_read_));
    run_in_parallel((ids.size() + files_per_job - 1) / files_per_job, [&](std::size_t job) {
        for (std::size_t i = job * files_per_job; i < std::min(ids.size(), (job + 1) * files_per_job); ++i)
            ids[i] = ids_in_sidecar(rules_, path_from(sidecars_[sidecars_read_ + i]));
    });
    for (std::vector<std::string>& of_one_file : ids) {
        for (std::string& id : of_one_file) sidecar_by_id_.try_emplace(std::move(id), sidecars_read_);
        ++sidecars_read_;
    }
}

}  // namespace reflectdiff
