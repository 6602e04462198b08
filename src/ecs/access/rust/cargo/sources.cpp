#include "ecs/access/rust/cargo/sources.hpp"

#include <algorithm>

#include "base/paths.hpp"
#include "base/platform/environment.hpp"
#include "base/text.hpp"

namespace reflectdiff::access::rust {
namespace {

std::optional<std::filesystem::path> cargo_home() {
    if (const auto folder = platform::environment_variable("CARGO_HOME")) return path_from(*folder);
    for (const char* name : {"HOME", "USERPROFILE"}) {
        if (const auto home = platform::environment_variable(name)) return path_from(*home) / ".cargo";
    }
    return std::nullopt;
}

/// The folders `NAME-VERSION` in `parent` that the dependency can mean, the newest first.
std::vector<std::filesystem::path> releases_in(const std::filesystem::path& parent, const Dependency& dependency,
                                               const LockedPackage* locked) {
    const std::string prefix = dependency.package_name + '-';
    if (locked) return {parent / path_from(prefix + locked->version)};
    const auto version_of = [&](const std::filesystem::path& folder) {
        const std::string name = path_text(folder.filename());
        return name.starts_with(prefix) && is_digit(name[prefix.size()]) ? name.substr(prefix.size()) : "";
    };
    std::vector<std::filesystem::path> folders = entries_of(parent);
    std::erase_if(folders, [&](const std::filesystem::path& folder) {
        return version_of(folder).empty() || !is_in_series(version_of(folder), dependency.version);
    });
    std::ranges::stable_sort(folders, std::greater(),
                             [&](const auto& folder) { return version_numbers(version_of(folder)); });
    return folders;
}

}  // namespace

std::vector<std::uint64_t> version_numbers(std::string_view version) {
    version = {std::ranges::find_if(version, is_digit), version.end()};
    std::vector<std::uint64_t> numbers;
    for (const std::string_view part : split(version.substr(0, version.find_first_not_of("0123456789.")), '.')) {
        if (const auto number = parse_unsigned(part)) numbers.push_back(*number);
    }
    return numbers;
}

bool is_in_series(std::string_view version, std::string_view requirement) {
    const std::vector<std::uint64_t> found = version_numbers(version);
    const std::vector<std::uint64_t> wanted = version_numbers(requirement);
    for (std::size_t index = 0; index < std::min(found.size(), wanted.size()); ++index) {
        if (found[index] != wanted[index]) return false;
        if (wanted[index] != 0) break;
    }
    return true;
}

std::vector<std::filesystem::path> source_folders(const Dependency& dependency, const LockedPackage* locked,
                                                  const std::filesystem::path& workspace) {
    std::vector<std::filesystem::path> folders = releases_in(workspace / "vendor", dependency, locked);
    folders.push_back(workspace / "vendor" / path_from(dependency.package_name));
    const std::optional<std::filesystem::path> home = cargo_home();
    if (home && locked && locked->source.starts_with("git+")) {
        // A checkout is named by the start of its commit. Its packages are at its top, or one or two folders down.
        const std::string commit = locked->source.substr(locked->source.rfind('#') + 1, 7);
        for (const std::filesystem::path& repository : entries_of(*home / "git/checkouts")) {
            folders.push_back(repository / path_from(commit) / path_from(dependency.package_name));
            folders.push_back(repository / path_from(commit) / "crates" / path_from(dependency.package_name));
            folders.push_back(repository / path_from(commit));
        }
    } else if (home) {
        for (const std::filesystem::path& registry : entries_of(*home / "registry/src")) {
            for (std::filesystem::path& folder : releases_in(registry, dependency, locked))
                folders.push_back(std::move(folder));
        }
    }
    std::erase_if(folders, [](const std::filesystem::path& folder) { return !is_file(folder / "Cargo.toml"); });
    return folders;
}

}  // namespace reflectdiff::access::rust
