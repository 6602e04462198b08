#include "ecs/access/manifest/includes.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "ecs/access/manifest/bevy_export.hpp"

namespace reflectdiff::access {
namespace {

class IncludeWalk {
public:
    explicit IncludeWalk(Manifest& manifest) : manifest_(manifest) {}

    std::vector<ManifestFile> from(const Source& source) && {
        visit(source);
        return std::move(files_);
    }

private:
    static std::filesystem::path identity(const std::filesystem::path& path) {
        std::error_code ignored;
        return std::filesystem::weakly_canonical(path, ignored);
    }

    void visit(const Source& source) {
        ManifestFile file{manifest_.files.emplace_back(std::make_unique<LineIndex>(source)).get(),
                          Config::parse(source)};
        seen_.insert(identity(source.name()));
        if (!is_export(file.config)) {
            if (file.config.is_null()) throw source.error({}, "expected a manifest, found an empty file");
            file.config.version("manifest", 1);
            open_.emplace_back(source.name());
            if (const Config* includes = file.config.find("include")) {
                for (const Config& name : includes->one_or_many()) include(name);
            }
            open_.pop_back();
        }
        files_.push_back(std::move(file));
    }

    void include(const Config& name) {
        const std::filesystem::path path = (open_.back().parent_path() / name.text()).lexically_normal();
        const auto again = std::ranges::find(open_, identity(path), identity);
        if (again != open_.end()) {
            std::vector<std::string> cycle(again, open_.end());
            throw name.error(fmt::format("the includes form a cycle: {} -> {}", join(cycle, " -> "), path.string()));
        }
        if (seen_.contains(identity(path))) return;
        if (open_.size() >= limits::nesting) {
            throw name.error(fmt::format("the nesting limit is reached: includes may be {} deep", limits::nesting));
        }
        std::error_code ignored;
        if (!std::filesystem::is_regular_file(path, ignored)) {
            throw name.error(fmt::format("cannot include '{}': there is no such file", path.string()));
        }
        visit(Source::open(path == "-" ? "./-" : path));
    }

    Manifest& manifest_;
    std::vector<ManifestFile> files_;
    std::vector<std::filesystem::path> open_;
    std::set<std::filesystem::path> seen_;
};

}  // namespace

std::vector<ManifestFile> parse_with_includes(const Source& source, Manifest& manifest) {
    return IncludeWalk(manifest).from(source);
}

}  // namespace reflectdiff::access
