#pragma once

#include "ecs/access/manifest/manifest.hpp"
#include "schema/config.hpp"

namespace reflectdiff::access {

struct ManifestFile {
    const LineIndex* lines;
    Config config;
};

/// Parses a file and all that it includes, each once, the included ones first. `manifest` comes to own their text.
[[nodiscard]] std::vector<ManifestFile> parse_with_includes(const Source& source, Manifest& manifest);

}  // namespace reflectdiff::access
