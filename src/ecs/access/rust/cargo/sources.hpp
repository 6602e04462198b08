#pragma once

#include "ecs/access/rust/cargo/package.hpp"

namespace reflectdiff::access::rust {

/// The major, minor and patch numbers in a version or a requirement such as `^0.17`; fewer if it gives fewer.
[[nodiscard]] std::vector<std::uint64_t> version_numbers(std::string_view version);

/// Whether `version` is in the series that `requirement` names, as 0.17.3 is for `0.17.1`. An empty one takes any.
[[nodiscard]] bool is_in_series(std::string_view version, std::string_view requirement);

/// The folders in which a dependency's source may be, the likeliest first: the workspace's `vendor` folder, then
/// Cargo's cache of registries and of git checkouts. `locked` is its entry in Cargo.lock, or null.
[[nodiscard]] std::vector<std::filesystem::path> source_folders(const Dependency& dependency,
                                                                const LockedPackage* locked,
                                                                const std::filesystem::path& workspace);

}  // namespace reflectdiff::access::rust
