#pragma once

#include <filesystem>
#include <memory>

#include "reflect/value.hpp"
#include "reflectdiff/options.hpp"

namespace reflectdiff {

/// The options for one file: the user's own, completed from a `.rdiff.yaml`.
struct Settings {
    Options options{};
    std::optional<Syntax> syntax{};
    std::vector<std::filesystem::path> presets{};  ///< Tried before any others.
};

[[nodiscard]] std::optional<Match> match_named(std::string_view name);

/// Completes `settings` from the `.rdiff.yaml` nearest to `file`, which need not exist. Naming a schema turns the
/// project's file off. Returns whether an entry of it matched.
bool apply_project_settings(Settings& settings, const std::filesystem::path& file);

/// The schema that the settings name, else the preset that recognises one of `documents`, else none; with the options
/// added as rules.
[[nodiscard]] std::shared_ptr<const Reflector> make_reflector(const Settings& settings,
                                                              std::span<const Document> documents);

}  // namespace reflectdiff
