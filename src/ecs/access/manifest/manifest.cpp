#include "ecs/access/manifest/manifest.hpp"

#include <algorithm>
#include <deque>

#include "ecs/access/manifest/bevy_export.hpp"
#include "ecs/access/manifest/includes.hpp"
#include "ecs/access/manifest/invariant_reader.hpp"

namespace reflectdiff::access {
namespace {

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
    const std::vector<ManifestFile> files = parse_with_includes(source, manifest);
    std::optional<ManifestReader> reader(manifest);
    reader->read(files);
    if (manifest.names.settle()) reader.emplace(manifest).read(files);
    reader->finish();
    return manifest;
}

}  // namespace reflectdiff::access
