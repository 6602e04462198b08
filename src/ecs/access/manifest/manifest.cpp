#include "ecs/access/manifest/manifest.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ecs/access/manifest/bevy_export.hpp"
#include "ecs/access/manifest/declared_loader.hpp"
#include "ecs/access/manifest/includes.hpp"
#include "ecs/access/manifest/invariant_reader.hpp"
#include "ecs/access/rust/reader.hpp"

namespace reflectdiff::access {
namespace {

void define_aliases(std::span<const ManifestFile> files, Vocabulary& vocabulary) {
    for (const ManifestFile& file : files) {
        if (is_export(file.config)) continue;
        for (const ConfigEntry& alias : file.config.section("aliases").entries()) vocabulary.define(alias, *file.lines);
    }
}

/// One pass over the parsed files.
class ManifestReader {
public:
    explicit ManifestReader(Manifest& manifest) : manifest_(manifest), vocabulary_(manifest) {
        manifest.invariants = {};
        manifest.unreflected = {};
        manifest.warnings.clear();
    }

    void read(std::span<const DeclaredGame> games, std::span<const ManifestFile> files) {
        define_aliases(files, vocabulary_);
        for (const DeclaredGame& game : games) {
            manifest_.warnings.insert(manifest_.warnings.end(), game.warnings.begin(), game.warnings.end());
            load_declared(game, vocabulary_, drafts_);
        }
        for (const ManifestFile& file : files) {
            if (is_export(file.config)) {
                read_export(file.config, *file.lines, manifest_,
                            [this](const std::string& name) -> ScheduleDraft& { return drafts_.schedule("", name); });
            } else {
                read_file(file);
            }
        }
        vocabulary_.refuse_unknown_types();
    }

    void finish() { std::move(drafts_).finish(manifest_); }

private:
    void read_app(const Config& entry, const std::string& app, ScheduleReader& reader) {
        if (std::ranges::any_of(schedule_keys, [&](std::string_view key) { return entry.find(key) != nullptr; }))
            reader.read(entry, drafts_.schedule(app, "Update"));
        for (const ConfigEntry& schedule : entry.section("schedules").entries()) {
            schedule.value.allow_keys(schedule_keys);
            reader.read(schedule.value, drafts_.schedule(app, schedule.key.text()));
        }
        AllowList& allowed = drafts_.allowed_in(app);
        for (const Config& name : entry.section("allow_ambiguous").one_or_many()) {
            if (contains(name.text(), '*')) {
                allowed.patterns.push_back({name.text(), reader.site(name)});
            } else {
                allowed.components |= reader.components(&name, ComponentNames::Use::resource);
            }
        }
    }

    void read_file(const ManifestFile& file) {
        const Config& root = file.config;
        std::vector<std::string_view> app_keys{"schedules", "allow_ambiguous"};
        app_keys.insert(app_keys.end(), schedule_keys.begin(), schedule_keys.end());
        std::vector<std::string_view> keys{"version", "include", "aliases", "invariants", "disabling", "unreflected",
                                           "$schema", "rules",   "apps",    "standalone", "full_paths"};
        keys.insert(keys.end(), app_keys.begin(), app_keys.end());
        root.allow_keys(keys);

        const Config* full_paths = root.find("full_paths");
        vocabulary_.take_paths_as_full(full_paths && full_paths->boolean());
        ScheduleReader reader(manifest_, vocabulary_, *file.lines);
        read_app(root, "", reader);
        for (const ConfigEntry& app : root.section("apps").entries()) {
            app.value.allow_keys(app_keys);
            read_app(app.value, app.key.text(), reader);
        }
        for (const Config& system : root.section("standalone").items())
            reader.read_system(system, drafts_.standalone());
        for (const Config& entry : root.section("invariants").items())
            read_invariants(entry, reader, manifest_.invariants);
        manifest_.unreflected |= reader.components(root.find("unreflected"));
        drafts_.disabling |= reader.components(root.find("disabling"));
    }

    Manifest& manifest_;
    Vocabulary vocabulary_;
    Drafts drafts_;
};

/// The command line's rules come first, then those of the last file that names any, then the source's release.
void choose_rules(Manifest& manifest, std::optional<Rules> rules, std::span<const DeclaredGame> games,
                  std::span<const ManifestFile> files) {
    std::optional<Rules> release;
    std::optional<Rules> stated;
    if (!games.empty()) release = games.front().release;
    for (const ManifestFile& file : files) {
        const Config* name = is_export(file.config) ? nullptr : file.config.find("rules");
        if (!name) continue;
        stated = static_cast<Rules>(name->choice(std::vector<std::string>(rules_names.begin(), rules_names.end())));
        if (!release && stated != Rules::exact) release = stated;
    }
    manifest.rules = rules.value_or(stated.value_or(release.value_or(newest_release)));
    manifest.release = release.value_or(std::min(manifest.rules, newest_release));
}

void assemble(Manifest& manifest, std::optional<Rules> rules, std::span<const DeclaredGame> games,
              std::span<const ManifestFile> files) {
    choose_rules(manifest, rules, games, files);
    for (const DeclaredGame& game : games) {
        for (const RustText& file : game.files) manifest.rust_files.emplace(file.lines.get(), file);
        if (!manifest.coverage) manifest.coverage.emplace();
        manifest.coverage->found += game.coverage.found;
        manifest.coverage->understood += game.coverage.understood;
    }
    std::optional<ManifestReader> reader(manifest);
    reader->read(games, files);
    if (manifest.names.settle()) reader.emplace(manifest).read(games, files);
    reader->finish();
}

}  // namespace

Manifest read_manifest(const Source& source, std::optional<Rules> rules, const rust::Features& features) {
    Manifest manifest;
    const IncludedFiles included = parse_with_includes(source, manifest);
    std::vector<DeclaredGame> games;
    for (const std::filesystem::path& path : included.rust_paths) {
        const auto define = [&](Vocabulary& vocabulary) { define_aliases(included.manifests, vocabulary); };
        games.push_back(rust::read_game(path, features, define));
    }
    assemble(manifest, rules, games, included.manifests);
    return manifest;
}

Manifest manifest_of(const DeclaredGame& game, std::optional<Rules> rules) {
    Manifest manifest;
    assemble(manifest, rules, std::span(&game, 1), {});
    return manifest;
}

}  // namespace reflectdiff::access
