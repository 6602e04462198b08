#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <mutex>
#include <span>
#include <unordered_map>

#include "reflect/scene_rules.hpp"

/// An engine that names a file by a random id keeps that id in a *sidecar*: `Door.png.meta` beside `Door.png`.
namespace reflectdiff {

/// The folders that hold the sidecars for these files, in the order in which to search them. They are those of
/// `project`, or if that is empty, of the project that the first such file is in.
[[nodiscard]] std::vector<std::filesystem::path> sidecar_folders(const AssetRules& rules,
                                                                 const std::filesystem::path& project,
                                                                 std::span<const std::string> file_names);

[[nodiscard]] std::vector<std::string> ids_in_sidecar_text(const AssetRules& rules, std::string text);

/// Finds files by their ids. It reads sidecars only until it meets the id, each at most once, on all cores. Files that
/// cannot be read are passed over. Safe to use from many threads.
class SidecarIndex {
public:
    SidecarIndex(AssetRules rules, std::vector<std::filesystem::path> folders);

    /// The index of the last call, if that was for the same folders and is recent; otherwise a new one. So the reports
    /// of a commit's files share one search, and a program that runs for long still sees new assets.
    [[nodiscard]] static std::shared_ptr<SidecarIndex> shared(const AssetRules& rules,
                                                              const std::vector<std::filesystem::path>& folders);

    [[nodiscard]] std::optional<std::filesystem::path> find(const std::string& id);

private:
    using Clock = std::chrono::steady_clock;

    void list(const std::filesystem::path& folder);
    void read_some_more();
    [[nodiscard]] bool is_recent();

    AssetRules rules_;
    std::vector<std::filesystem::path> folders_;
    std::mutex mutex_;
    std::size_t folders_listed_ = 0;
    std::vector<std::string> sidecars_;
    std::size_t sidecars_read_ = 0;
    std::unordered_map<std::string, std::size_t> sidecar_by_id_;
    Clock::time_point made_ = Clock::now();
    Clock::duration time_spent_{};
};

}  // namespace reflectdiff
