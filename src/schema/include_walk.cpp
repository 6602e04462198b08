#include "schema/include_walk.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/paths.hpp"

namespace reflectdiff {
namespace {

class IncludeWalk {
public:
    explicit IncludeWalk(const IncludeRules& rules) : rules_(rules) {}

    std::vector<Config> from(const Config& root) && {
        follow_includes_of(root);
        return std::move(finished_);
    }

private:
    struct OpenFile {
        std::string name;
        std::filesystem::path canonical_path;
    };

    void follow_includes_of(const Config& file) {
        const std::span<const Config> names = rules_.includes_of(file);
        open_.push_back({file.source().name(), real_path(path_from(file.source().name()))});
        visited_.insert(open_.back().canonical_path);
        for (const Config& name : names) include(name);
        open_.pop_back();
    }

    void include(const Config& name) {
        const IncludeTarget target = rules_.locate(name);
        const std::filesystem::path canonical_path = real_path(target.path);
        if (auto open = std::ranges::find(open_, canonical_path, &OpenFile::canonical_path); open != open_.end()) {
            std::vector<std::string> cycle;
            for (; open != open_.end(); ++open) cycle.push_back(open->name);
            cycle.push_back(path_text(target.path));
            throw name.error(rules_.describe_cycle(name, cycle));
        }
        if (visited_.contains(canonical_path)) return;
        if (open_.size() >= limits::nesting)
            throw name.error(fmt::format("the nesting limit is reached: includes may be {} deep", limits::nesting));
        Config file = target.read();
        follow_includes_of(file);
        finished_.push_back(std::move(file));
    }

    const IncludeRules& rules_;
    std::vector<OpenFile> open_;  ///< From the root to the file whose includes are being followed.
    std::set<std::filesystem::path> visited_;
    std::vector<Config> finished_;
};

}  // namespace

std::vector<Config> read_included_files(const Config& root, const IncludeRules& rules) {
    return IncludeWalk(rules).from(root);
}

}  // namespace reflectdiff
