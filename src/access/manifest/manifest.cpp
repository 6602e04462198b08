#include "access/manifest/manifest.hpp"

#include <algorithm>
#include <deque>
#include <filesystem>

#include <fmt/core.h>

#include "access/manifest/bevy_export.hpp"
#include "access/manifest/schedule_reader.hpp"
#include "base/limits.hpp"

namespace reflectdiff::access {
namespace {

struct ManifestFile {
    const LineIndex* lines;
    Config config;
};

/// Parses a file and all that it includes, each once, the included ones first.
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

Invariant read_invariant(const Config& entry, ScheduleReader& reader) {
    using Demand = Invariant::Demand;
    entry.allow_keys(
        {"disjoint", "atomic", "if_any", "if_all", "all_of", "any_of", "none_of", "at_most_one_of", "only"});
    Invariant invariant{.site = reader.site(entry)};
    for (const ConfigEntry& part : entry.entries()) {
        const std::string& key = part.key.text();
        const bool is_shorthand = key == "disjoint" || key == "atomic";
        if (!is_shorthand && key != "if_any" && key != "if_all") continue;
        if (!invariant.subject.empty() || (is_shorthand && entry.entries().size() > 1)) {
            throw part.key.error(fmt::format("'{}' needs an invariant of its own", key), "start a new item with '- '");
        }
        invariant.subject = reader.components(&part.value);
        if (invariant.subject.empty())
            throw part.key.error(fmt::format("expected at least one component for '{}'", key));
        invariant.premise = key == "if_all" ? Invariant::Premise::all : Invariant::Premise::any;
        invariant.demand = key == "disjoint" ? Demand::at_most_one_of : Demand::all_of;
        if (is_shorthand) invariant.object = invariant.subject;
    }
    if (invariant.subject.empty()) throw entry.error("expected 'disjoint', 'atomic', 'if_any' or 'if_all' here");
    return invariant;
}

/// One entry gives an invariant for each of its demands.
void read_invariants(const Config& entry, ScheduleReader& reader, Invariants& invariants) {
    Invariant invariant = read_invariant(entry, reader);
    if (!invariant.object.empty()) return invariants.add(std::move(invariant));
    if (entry.entries().size() == 1) {
        throw entry.error("expected 'all_of', 'any_of', 'none_of', 'at_most_one_of' or 'only' here");
    }
    for (std::size_t demand = 0; demand < demand_names.size(); ++demand) {
        const Config* object = entry.find(demand_names.at(demand));
        if (!object) continue;
        invariant.demand = static_cast<Invariant::Demand>(demand);
        invariant.object = reader.components(object);
        invariants.add(invariant);
    }
}

/// One pass over the parsed files.
class ManifestReader {
public:
    explicit ManifestReader(Manifest& manifest) : manifest_(manifest), vocabulary_(manifest) {
        manifest.invariants = {};
        manifest.allowed_ambiguous = manifest.unreflected = {};
        manifest.warnings.clear();
    }

    void read(std::span<const ManifestFile> files) {
        for (const ManifestFile& file : files) {
            const Config* aliases = is_export(file.config) ? nullptr : file.config.find("aliases");
            if (!aliases) continue;
            for (const ConfigEntry& alias : aliases->entries()) vocabulary_.define(alias, *file.lines);
        }
        for (const ManifestFile& file : files) {
            if (is_export(file.config)) {
                read_export(file.config, *file.lines, manifest_,
                            [this](const std::string& name) -> ScheduleDraft& { return draft(name); });
            } else {
                read_file(file);
            }
        }
    }

    void finish() {
        disabling_ |= {manifest_.names.well_known(disabled_marker)};
        const ComponentSet is_resource{manifest_.names.well_known(resource_marker)};
        manifest_.unreflected |= disabling_ | is_resource;
        const auto complete = [&](std::vector<Claim>& claims) {
            for (Claim& claim : claims) {
                if (claim.is_query()) hide_disabled(claim);
                if (claim.kind == Claim::Kind::resource) claim.filter.with |= is_resource;
            }
        };
        for (ScheduleDraft& draft : drafts_) {
            Schedule& schedule = manifest_.schedules.emplace_back(std::move(draft).finish(manifest_.warnings));
            for (SystemSet& set : schedule.sets) complete(set.condition_claims);
            for (System& system : schedule.systems) {
                complete(system.condition_claims);
                if (!system.is_exported) complete(system.claims);
            }
        }
    }

private:
    /// The engine's default filter: a query does not see entities with a disabling component that it says nothing of.
    void hide_disabled(Claim& query) const {
        ComponentSet hidden = disabling_ - query.tested - query.filter.named();
        if (reads_lift_default_filters(manifest_.rules)) hidden = hidden - query.access.reads();
        query.filter &= {.without = hidden};
    }

    ScheduleDraft& draft(const std::string& name) {
        const auto known = std::ranges::find(drafts_, name, [](ScheduleDraft& d) { return d.schedule().name; });
        return known != drafts_.end() ? *known : drafts_.emplace_back(name);
    }

    void read_file(const ManifestFile& file) {
        const Config& root = file.config;
        std::vector<std::string_view> keys{"version",    "include",   "aliases",     "schedules", "allow_ambiguous",
                                           "invariants", "disabling", "unreflected", "$schema"};
        keys.insert(keys.end(), schedule_keys.begin(), schedule_keys.end());
        root.allow_keys(keys);

        ScheduleReader reader(manifest_, vocabulary_, *file.lines);
        if (std::ranges::any_of(schedule_keys, [&](std::string_view key) { return root.find(key) != nullptr; })) {
            reader.read(root, draft("Update"));
        }
        if (const Config* schedules = root.find("schedules")) {
            for (const ConfigEntry& schedule : schedules->entries()) {
                schedule.value.allow_keys(schedule_keys);
                reader.read(schedule.value, draft(schedule.key.text()));
            }
        }
        if (const Config* invariants = root.find("invariants")) {
            for (const Config& entry : invariants->items()) read_invariants(entry, reader, manifest_.invariants);
        }
        manifest_.allowed_ambiguous |= reader.components(root.find("allow_ambiguous"), ComponentNames::Use::resource);
        manifest_.unreflected |= reader.components(root.find("unreflected"));
        disabling_ |= reader.components(root.find("disabling"));
    }

    Manifest& manifest_;
    Vocabulary vocabulary_;
    std::deque<ScheduleDraft> drafts_;
    ComponentSet disabling_;
};

}  // namespace

Manifest read_manifest(const Source& source, Rules rules) {
    Manifest manifest{.rules = rules};
    const std::vector<ManifestFile> files = IncludeWalk(manifest).from(source);
    std::optional<ManifestReader> reader(manifest);
    reader->read(files);
    if (manifest.names.settle()) reader.emplace(manifest).read(files);
    reader->finish();
    return manifest;
}

}  // namespace reflectdiff::access
