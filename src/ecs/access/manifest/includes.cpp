#include "ecs/access/manifest/includes.hpp"

#include <filesystem>

#include <fmt/core.h>

#include "base/text.hpp"
#include "ecs/access/manifest/bevy_export.hpp"
#include "schema/include_walk.hpp"

namespace reflectdiff::access {
namespace {

std::span<const Config> includes_of_manifest(const Config& file) {
    if (is_export(file)) return {};
    if (file.is_null()) throw file.source().error({}, "expected a manifest, found an empty file");
    file.version("manifest", 1);
    return file.section("include").one_or_many();
}

IncludeTarget locate_manifest(const Config& name) {
    const std::filesystem::path folder = std::filesystem::path(name.source().name()).parent_path();
    const std::filesystem::path path = (folder / name.text()).lexically_normal();
    const auto read = [&name, path] {
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(path, ignored))
            throw name.error(fmt::format("cannot include '{}': there is no such file", path.string()));
        return Config::parse(Source::open(path == "-" ? "./-" : path));
    };
    return {path, read};
}

std::string describe_manifest_cycle(const Config& /*name*/, std::span<const std::string> paths) {
    return "the includes form a cycle: " + join(paths, " -> ");
}

}  // namespace

std::vector<ManifestFile> parse_with_includes(const Source& source, Manifest& manifest) {
    Config root = Config::parse(source);
    std::vector<Config> configs =
        read_included_files(root, {includes_of_manifest, locate_manifest, describe_manifest_cycle});
    configs.push_back(std::move(root));
    std::vector<ManifestFile> files;
    files.reserve(configs.size());
    for (Config& config : configs) {
        const LineIndex* lines = manifest.files.emplace_back(std::make_unique<LineIndex>(config.source())).get();
        files.push_back({lines, std::move(config)});
    }
    return files;
}

}  // namespace reflectdiff::access
