#pragma once

#include "ecs/access/rules.hpp"
#include "ecs/access/rust/cargo/package.hpp"
#include "ecs/access/rust/features.hpp"

namespace reflectdiff::access::rust {

/// The packages that a path leads to, and those of their dependencies that use Bevy and whose source is at hand, with
/// the features that Cargo would turn on. Nothing is downloaded or run.
class Project {
public:
    struct Selection {
        const Package* package;
        const Target* target;
    };

    /// One of no packages.
    Project() = default;
    Project(const std::filesystem::path& path, const Features& features, std::vector<Diagnostic>& warnings);
    Project(const Project&) = delete;
    Project& operator=(const Project&) = delete;

    /// The targets whose root files are the path, or are under it.
    [[nodiscard]] const std::vector<Selection>& selected() const { return selected_; }
    /// The package around a path that selects no target, if there is one.
    [[nodiscard]] const Package* enclosing() const { return enclosing_; }
    [[nodiscard]] Rules release() const { return release_; }

private:
    Package& package_in(const std::filesystem::path& folder);
    Package* workspace_of(const Package& package);
    std::vector<Package*> packages_under(const std::filesystem::path& folder);
    std::vector<Package*> members_of(Package& root);
    void inherit(Package& package);
    [[nodiscard]] const LockedPackage* locked(const Dependency& dependency) const;
    Package* find_source(const Dependency& dependency);
    void use(Package& package);
    void enable(Package& package, const std::string& feature);
    void enable(Package& package, Dependency& dependency);
    void choose_features(const std::vector<Package*>& packages, const Features& features);
    void choose_release(const std::vector<Package*>& packages, std::vector<Diagnostic>& warnings);

    std::map<std::filesystem::path, Package> packages_;  ///< By the absolute path of their folders.
    std::set<const Package*> used_;
    std::vector<LockedPackage> lock_;
    const Package* root_ = nullptr;  ///< Of the workspace.
    std::vector<Selection> selected_;
    const Package* enclosing_ = nullptr;
    Rules release_ = newest_release;
};

/// `path` with every link and `..` resolved.
[[nodiscard]] std::filesystem::path real_path_of(const std::filesystem::path& path);
/// Whether `path` is `outer` or is inside it. Both are real paths.
[[nodiscard]] bool is_within(const std::filesystem::path& path, const std::filesystem::path& outer);
/// The files under a folder that `is_wanted` takes, the shallowest first. Hidden folders, `target` and `vendor` are
/// passed over, and links to folders are not followed.
[[nodiscard]] std::vector<std::filesystem::path> files_under(const std::filesystem::path& folder,
                                                             bool (*is_wanted)(const std::filesystem::path&));

}  // namespace reflectdiff::access::rust
