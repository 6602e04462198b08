#pragma once

#include <filesystem>
#include <optional>

#include "reflectdiff/options.hpp"
#include "reflectdiff/syntax.hpp"

namespace reflectdiff {

/// How to read one file, and how to compare it.
struct Settings {
    Options options{};
    std::optional<Syntax> syntax{};  ///< For `Snapshot::load`.
};

/// Completes `settings` from the `.rdiff.yaml` nearest to `file`, which need not exist. What is set already wins, lists
/// add up, and a named schema turns the project's file off. Returns whether one of its entries matched `file`.
/// Each call reads that file anew, and throws an Error if it is faulty. No other function looks for it.
bool apply_project_settings(Settings& settings, const std::filesystem::path& file);

}  // namespace reflectdiff
