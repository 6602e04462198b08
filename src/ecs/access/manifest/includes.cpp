#include "ecs/access/manifest/includes.hpp"

#include <filesystem>

#include <fmt/format.h>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "ecs/access/manifest/bevy_export.hpp"
#include "ecs/access/rust/reader.hpp"
#include "schema/include_walk.hpp"

namespace reflectdiff::access {
namespace {

std::span<const Config> includes_of_manifest(const Config& file) {
    if (is_export(file)) return {};
    if (file.is_null()) throw file.source().error({}, "expected a manifest, found an empty file");
    file.version("manifest", 2);
    return file.section("include").one_or_many();
}

std::filesystem::path included_path(const Config& name) {
    return normal_path(path_from(name.source().name()).parent_path() / path_from(name.text()));
}

IncludeTarget locate_manifest(const Config& name) {
    const std::filesystem::path path = included_path(name);
    const auto read = [&name, path] {
        // Rust source includes nothing, so the walk takes it for an empty manifest.
        if (!is_absent(path) && rust::is_source_path(path)) return Config::parse(Source(path_text(path), "{}"));
        if (!is_file(path))
            throw name.error(fmt::format("cannot include '{}': there is no such file", path_text(path)));
        return Config::parse(Source::open(path == "-" ? "./-" : path));
    };
    return {path, read};
}

std::string describe_manifest_cycle(const Config& /*name*/, std::span<const std::string> paths) {
    return "the includes form a cycle: " + join(paths, " -> ");
}

}  // namespace

IncludedFiles parse_with_includes(const Source& source, Manifest& manifest) {
    Config root = Config::parse(source);
    std::vector<Config> configs =
        read_included_files(root, {includes_of_manifest, locate_manifest, describe_manifest_cycle});
    configs.push_back(std::move(root));
    IncludedFiles files;
    for (Config& config : configs) {
        if (&config != &configs.back() && rust::is_source_path(path_from(config.source().name()))) {
            files.rust_paths.push_back(path_from(config.source().name()));
            continue;
        }
        const LineIndex* lines = manifest.files.emplace_back(std::make_unique<LineIndex>(config.source())).get();
        files.manifests.push_back({lines, std::move(config)});
    }
    return files;
}

}  // namespace reflectdiff::access
