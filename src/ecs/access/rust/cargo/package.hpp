#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "base/paths.hpp"
#include "reflectdiff/error.hpp"

/// What Cargo.toml and Cargo.lock say.
namespace reflectdiff::access::rust {

struct Package;

struct Dependency {
    std::string key;           ///< What the package calls it.
    std::string package_name;  ///< Differs from `key` if it is renamed.
    std::string version{};
    std::filesystem::path folder{};  ///< Of a path dependency.
    std::vector<std::string> features{};
    bool is_optional = false;
    bool has_default_features = true;
    bool inherits = false;  ///< The workspace's entry has the rest.
    Place place{};

    Package* package = nullptr;  ///< Null until its source is found, and if it does not use Bevy.
    bool is_enabled = false;
};

/// A library, a program or an example.
struct Target {
    enum class Kind { library, program, example };

    Kind kind = Kind::program;
    std::string name{};
    std::filesystem::path root{};
    std::vector<std::string> required_features{};
};

struct Workspace {
    std::vector<std::string> members{};
    std::vector<std::string> excluded{};
    std::vector<Dependency> dependencies{};
    std::string version{};
};

/// One Cargo.toml. That of a workspace alone has no name.
struct Package {
    std::filesystem::path folder;
    std::string name{};
    std::string version{};  ///< Empty if the workspace gives it.
    std::vector<Target> targets{};
    std::vector<Dependency> dependencies{};
    std::vector<Dependency> development_dependencies{};  ///< They join the others if the package is checked.
    std::vector<Dependency> patches{};
    std::map<std::string, std::vector<std::string>> features{};
    std::optional<Workspace> workspace{};

    std::set<std::string> enabled_features{};
    bool is_local = true;  ///< False for one from Cargo's cache or a vendor folder.

    [[nodiscard]] const Target* library() const {
        return !targets.empty() && targets.front().kind == Target::Kind::library ? &targets.front() : nullptr;
    }
};

struct LockedPackage {
    std::string name;
    std::string version;
    std::string source;
    Place place;
};

/// Reads `folder`/Cargo.toml, and looks for the targets that Cargo finds by itself.
[[nodiscard]] Package read_package(const std::filesystem::path& folder);
[[nodiscard]] std::vector<LockedPackage> read_lock_file(const std::filesystem::path& file);

/// A place in a Cargo file has only its line and column until this adds the line's text.
[[nodiscard]] Place with_its_line(Place place);

/// A package's or target's name as Rust spells it.
[[nodiscard]] std::string crate_name_of(std::string name);

/// The entries of a folder, sorted. None if it cannot be read.
[[nodiscard]] std::vector<std::filesystem::path> entries_of(const std::filesystem::path& folder);

}  // namespace reflectdiff::access::rust
