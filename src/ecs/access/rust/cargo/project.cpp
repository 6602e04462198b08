#include "ecs/access/rust/cargo/project.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "base/glob.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "ecs/access/manifest/engine_facts.hpp"
#include "ecs/access/rust/cargo/sources.hpp"

namespace reflectdiff::access::rust {
namespace {

namespace fs = std::filesystem;

/// The folders above `start` that have a Cargo.toml, the nearest first, spelled from where `start` is.
std::vector<fs::path> package_folders_above(const fs::path& start) {
    std::vector<fs::path> folders;
    fs::path spelled = start;
    for (fs::path real = real_path_of(start); real.has_relative_path();) {
        real = real.parent_path();
        spelled = normal_path(spelled / "..");
        if (is_file(real / "Cargo.toml")) folders.push_back(real_path_of(spelled) == real ? spelled : real);
    }
    return folders;
}

/// The folders that an entry of `members`, such as `crates/*`, stands for.
std::vector<fs::path> folders_matching(const fs::path& root, const std::string& pattern) {
    std::vector<fs::path> folders{root};
    for (const std::string_view part : split(pattern, '/')) {
        std::vector<fs::path> next;
        for (const fs::path& folder : folders) {
            if (part.find_first_of("*?[") == std::string_view::npos) {
                next.push_back(folder / path_from(part));
                continue;
            }
            for (const fs::path& entry : entries_of(folder)) {
                if (file_name_matches(part, path_text(entry.filename()))) next.push_back(entry);
            }
        }
        folders = std::move(next);
    }
    return folders;
}

bool is_engine_dependency(const Dependency& dependency) {
    return is_engine_crate(crate_name_of(dependency.package_name));
}

}  // namespace

fs::path real_path_of(const fs::path& path) {
    const fs::path real = real_path(path);
    return real.has_filename() ? real : real.parent_path();
}

bool is_within(const fs::path& path, const fs::path& outer) {
    const fs::path relative = path.lexically_relative(outer);
    return !relative.empty() && *relative.begin() != "..";
}

std::vector<fs::path> files_under(const fs::path& folder, bool (*is_wanted)(const fs::path&)) {
    std::vector<fs::path> files;
    // A deque of paths would clash at link time with the one inside MinGW's standard library.
    std::vector<fs::path> folders{folder};
    for (std::size_t next = 0; next < folders.size(); ++next) {
        for (const platform::FolderEntry& entry : readable_entries(folders[next])) {
            const std::string name = path_text(entry.path.filename());
            if (!entry.is_subfolder()) {
                if (is_wanted(entry.path)) files.push_back(normal_path(entry.path));
            } else if (!name.starts_with('.') && name != "target" && name != "vendor") {
                folders.push_back(entry.path);
            }
        }
    }
    return files;
}

Package& Project::package_in(const fs::path& folder) {
    const fs::path real = real_path_of(folder);
    if (const auto known = packages_.find(real); known != packages_.end()) return known->second;
    Package& package = packages_.emplace(real, read_package(folder.empty() ? "." : folder)).first->second;
    inherit(package);
    return package;
}

Package* Project::workspace_of(const Package& package) {
    if (package.workspace) return &package_in(package.folder);
    for (const fs::path& folder : package_folders_above(package.folder)) {
        if (Package& outer = package_in(folder); outer.workspace) return &outer;
    }
    return nullptr;
}

void Project::inherit(Package& package) {
    const auto shared = [&]() -> const Workspace* {
        const Package* root = workspace_of(package);
        return root ? &*root->workspace : nullptr;
    };
    if (const Workspace* workspace = package.version.empty() ? shared() : nullptr) package.version = workspace->version;
    for (auto* list : {&package.dependencies, &package.development_dependencies}) {
        for (Dependency& own : *list) {
            const Workspace* workspace = own.inherits ? shared() : nullptr;
            if (!workspace) continue;
            const auto entry = std::ranges::find(workspace->dependencies, own.key, &Dependency::key);
            if (entry == workspace->dependencies.end()) continue;
            Dependency merged = *entry;
            merged.is_optional = own.is_optional;
            merged.features.insert(merged.features.end(), own.features.begin(), own.features.end());
            own = std::move(merged);
        }
    }
}

std::vector<Package*> Project::members_of(Package& root) {
    std::vector<Package*> members{&root};
    if (!root.workspace) return members;
    std::set<const Package*> seen{&root};
    const auto add = [&](const fs::path& folder) {
        const auto excludes = [&](const std::string& name) {
            return is_within(real_path_of(folder), real_path_of(root.folder / path_from(name)));
        };
        if (!is_file(folder / "Cargo.toml") || std::ranges::any_of(root.workspace->excluded, excludes)) return;
        if (Package& member = package_in(folder); seen.insert(&member).second) members.push_back(&member);
    };
    for (const std::string& pattern : root.workspace->members) {
        for (const fs::path& folder : folders_matching(root.folder, pattern)) add(folder);
    }
    // A path dependency inside the workspace is a member too.
    for (std::size_t visited = 0; visited < members.size();) {
        for (const Dependency& dependency : members[visited++]->dependencies) {
            if (!dependency.folder.empty() && is_within(real_path_of(dependency.folder), real_path_of(root.folder)))
                add(dependency.folder);
        }
    }
    return members;
}

std::vector<Package*> Project::packages_under(const fs::path& folder) {
    std::vector<Package*> packages;
    for (const fs::path& file :
         files_under(folder, [](const fs::path& path) { return path.filename() == "Cargo.toml"; }))
        packages.push_back(&package_in(file.parent_path()));
    return packages;
}

const LockedPackage* Project::locked(const Dependency& dependency) const {
    const LockedPackage* found = nullptr;
    for (const LockedPackage& entry : lock_) {
        if (entry.name == dependency.package_name && (!found || is_in_series(entry.version, dependency.version)))
            found = &entry;
    }
    return found;
}

Package* Project::find_source(const Dependency& dependency) {
    fs::path local = dependency.folder;
    for (const Dependency& patch : root_->patches) {
        if (local.empty() && patch.package_name == dependency.package_name) local = patch.folder;
    }
    if (!local.empty()) return is_file(local / "Cargo.toml") ? &package_in(local) : nullptr;
    if (is_engine_dependency(dependency)) return nullptr;
    for (const fs::path& folder : source_folders(dependency, locked(dependency), root_->folder)) {
        Package& package = package_in(folder);
        if (package.name != dependency.package_name) continue;
        package.is_local = false;
        return std::ranges::any_of(package.dependencies, is_engine_dependency) ? &package : nullptr;
    }
    return nullptr;
}

void Project::use(Package& package) {
    if (!used_.insert(&package).second) return;
    for (Dependency& dependency : package.dependencies) {
        if (!dependency.is_optional) enable(package, dependency);
    }
}

void Project::enable(Package& package, Dependency& dependency) {
    if (std::exchange(dependency.is_enabled, true)) return;
    dependency.package = find_source(dependency);
    if (!dependency.package) return;
    if (!package.is_local && !used_.contains(dependency.package)) dependency.package->is_local = false;
    use(*dependency.package);
    if (dependency.has_default_features) enable(*dependency.package, "default");
    for (const std::string& feature : std::vector(dependency.features)) enable(*dependency.package, feature);
}

// A feature is `NAME`, `dep:DEPENDENCY`, `DEPENDENCY/FEATURE`, or `DEPENDENCY?/FEATURE`, which does not turn it on.
void Project::enable(Package& package, const std::string& feature) {
    for (std::vector<std::string> pending{feature}; !pending.empty();) {
        const std::string next = std::move(pending.back());
        pending.pop_back();
        if (!package.enabled_features.insert(next).second) continue;
        if (const auto implied = package.features.find(next); implied != package.features.end()) {
            pending.insert(pending.end(), implied->second.begin(), implied->second.end());
            continue;
        }
        const std::size_t slash = next.find('/');
        const std::string key = replace_all(next.substr(0, next.find_first_of("?/")), "dep:", "");
        for (Dependency& dependency : package.dependencies) {
            if (dependency.key != key) continue;
            if (slash != std::string::npos) dependency.features.push_back(next.substr(slash + 1));
            if (!contains(next, '?')) enable(package, dependency);
            if (slash == std::string::npos) continue;
            if (dependency.is_optional && !contains(next, '?')) pending.push_back(key);
            if (dependency.package) enable(*dependency.package, next.substr(slash + 1));
        }
    }
}

void Project::choose_features(const std::vector<Package*>& packages, const Features& features) {
    std::set<std::string> unmatched(features.named.begin(), features.named.end());
    std::set<std::string> known;
    for (Package* package : packages) {
        use(*package);
        std::set<std::string> own;
        for (const auto& [name, implied] : package->features) own.insert(name);
        for (const Dependency& dependency : package->dependencies) {
            if (dependency.is_optional) own.insert(dependency.key);
        }
        known.insert(own.begin(), own.end());
        if (features.has_default) enable(*package, "default");
        for (const std::string& name : features.has_all ? own : std::set<std::string>()) enable(*package, name);
        for (const std::string& name : features.named) {
            const std::string feature = name.starts_with(package->name + '/') ? name.substr(name.find('/') + 1) : name;
            const bool is_dependencys =
                contains(feature, '/') &&
                std::ranges::count(package->dependencies, feature.substr(0, feature.find('/')), &Dependency::key) > 0;
            if (!own.contains(feature) && !is_dependencys) continue;
            enable(*package, feature);
            unmatched.erase(name);
        }
    }
    if (unmatched.empty() || packages.empty()) return;
    throw Error(fmt::format("no package that is checked has the feature '{}'", *unmatched.begin()),
                did_you_mean(*unmatched.begin(), std::vector(known.begin(), known.end())));
}

void Project::choose_release(const std::vector<Package*>& packages, std::vector<Diagnostic>& warnings) {
    constexpr std::uint64_t oldest_minor = 16;
    constexpr std::uint64_t newest_minor = oldest_minor + static_cast<std::uint64_t>(newest_release);
    std::vector<const Package*> candidates(packages.begin(), packages.end());
    for (const auto& [folder, package] : packages_) {
        if (used_.contains(&package)) candidates.push_back(&package);
    }
    for (const Package* package : candidates) {
        for (const Dependency& dependency : package->dependencies) {
            if (!is_engine_dependency(dependency)) continue;
            const LockedPackage* entry = locked(dependency);
            const std::string& version = entry                ? entry->version
                                         : dependency.package ? dependency.package->version
                                                              : dependency.version;
            const std::vector<std::uint64_t> numbers = version_numbers(version);
            if (numbers.size() < 2) continue;
            const std::uint64_t minor =
                numbers[0] > 0 ? newest_minor : std::clamp(numbers[1], oldest_minor, newest_minor);
            release_ = static_cast<Rules>(minor - oldest_minor);
            if (numbers[0] == 0 && minor == numbers[1]) return;
            warnings.push_back({.message = fmt::format("there are no rules for Bevy {}.{}, so the nearest are used: {}",
                                                       numbers[0], numbers[1], name_of(release_)),
                                .place = with_its_line(entry ? entry->place : dependency.place),
                                .severity = Severity::warning});
            return;
        }
    }
}

Project::Project(const fs::path& path, const Features& features, std::vector<Diagnostic>& warnings) {
    const fs::path start = path.filename() == "Cargo.toml" ? path.parent_path() / "." : path;
    const fs::path real = real_path_of(start);
    const bool is_package = is_file(start / "Cargo.toml");
    std::vector<Package*> packages = is_package ? members_of(package_in(start)) : packages_under(start);
    for (const Package* package : packages) {
        for (const Target& target : package->targets) selected_.push_back({package, &target});
    }
    if (const std::vector<fs::path> above = package_folders_above(start); !is_package && !above.empty()) {
        Package& outer = package_in(above.front());
        const std::size_t count = selected_.size();
        for (const Target& target : outer.targets) {
            if (is_within(real_path_of(target.root), real)) selected_.push_back({&outer, &target});
        }
        if (selected_.empty()) enclosing_ = &outer;
        if (selected_.empty() || selected_.size() > count) packages.insert(packages.begin(), &outer);
    }
    if (packages.empty()) return;

    root_ = workspace_of(*packages.front());
    if (!root_) root_ = packages.front();
    if (is_file(root_->folder / "Cargo.lock")) lock_ = read_lock_file(root_->folder / "Cargo.lock");
    for (Package* package : packages) {
        package->dependencies.insert(package->dependencies.end(), package->development_dependencies.begin(),
                                     package->development_dependencies.end());
    }
    choose_features(packages, features);
    choose_release(packages, warnings);
}

}  // namespace reflectdiff::access::rust
