#pragma once

#include "ecs/access/manifest/manifest.hpp"
#include "schema/config.hpp"

namespace reflectdiff::access {

struct ManifestFile {
    const LineIndex* lines;
    Config config;
};

struct IncludedFiles {
    std::vector<ManifestFile> manifests;
    std::vector<std::filesystem::path> rust_paths;  ///< The includes that are Rust source, which is not read yet.
};

/// Parses a file and all that it includes, each once, the included ones first. `manifest` comes to own their text.
[[nodiscard]] IncludedFiles parse_with_includes(const Source& source, Manifest& manifest);

}  // namespace reflectdiff::access
