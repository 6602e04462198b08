#include "ecs/access/rust/cargo/package.hpp"

#include <algorithm>

#include "base/paths.hpp"
#include "base/platform/toml.hpp"
#include "base/source.hpp"
#include "ecs/access/manifest/type_name.hpp"
#include "ecs/access/rust/build_options.hpp"

namespace reflectdiff::access::rust {
namespace {

namespace fs = std::filesystem;
using TomlView = toml::node_view<const toml::node>;

Place place_in(const fs::path& file, const toml::source_region& region) {
    return {.file = path_text(normal_path(file)), .line = region.begin.line, .column = region.begin.column};
}

toml::table parse_toml(const fs::path& file) {
    try {
        return toml::parse(Source::open(file).body());
    } catch (const toml::parse_error& failure) {
        throw Error(Diagnostic{.message = std::string(failure.description()),
                               .place = with_its_line(place_in(file, failure.source()))});
    }
}

std::string text_of(TomlView value) {
    return value.is_string() ? value.as_string()->get() : std::string();
}

bool flag_of(TomlView value, bool otherwise) {
    return value.is_boolean() ? value.as_boolean()->get() : otherwise;
}

std::vector<TomlView> items_of(TomlView list) {
    std::vector<TomlView> items;
    for (std::size_t index = 0; list[index]; ++index) items.push_back(list[index]);
    return items;
}

std::vector<std::pair<std::string, TomlView>> fields_of(TomlView table) {
    std::vector<std::pair<std::string, TomlView>> fields;
    if (!table.is_table()) return fields;
    for (const auto& [key, value] : *table.as_table()) fields.emplace_back(key.str(), TomlView(value));
    return fields;
}

std::vector<std::string> texts_of(TomlView list) {
    std::vector<std::string> texts;
    for (const TomlView item : items_of(list)) texts.push_back(text_of(item));
    return texts;
}

void read_dependencies(TomlView table, const fs::path& folder, std::vector<Dependency>& dependencies) {
    for (const auto& [key, entry] : fields_of(table)) {
        dependencies.push_back(
            {.key = key,
             .package_name = entry["package"] ? text_of(entry["package"]) : key,
             .version = text_of(entry.is_table() ? entry["version"] : entry),
             .folder = entry["path"] ? folder / path_from(text_of(entry["path"])) : fs::path(),
             .features = texts_of(entry["features"]),
             .is_optional = flag_of(entry["optional"], false),
             .has_default_features = flag_of(entry["default-features"], flag_of(entry["default_features"], true)),
             .inherits = flag_of(entry["workspace"], false),
             .place = place_in(folder / "Cargo.toml", entry.node()->source())});
    }
}

/// `NAME.rs` and `NAME/main.rs` in a folder.
std::map<std::string, fs::path> roots_in(const fs::path& folder) {
    std::map<std::string, fs::path> roots;
    for (const fs::path& entry : entries_of(folder)) {
        if (entry.extension() == ".rs") roots.emplace(path_text(entry.stem()), entry);
        if (is_file(entry / "main.rs")) roots.emplace(path_text(entry.filename()), entry / "main.rs");
    }
    return roots;
}

/// Adds the targets that Cargo.toml declares, and those of `found` that it does not.
void add_targets(Package& package, Target::Kind kind, TomlView declared, std::map<std::string, fs::path> found,
                 bool adds_found) {
    std::set<fs::path> roots;
    for (const TomlView entry : items_of(declared)) {
        const std::string name = text_of(entry["name"]);
        const fs::path root = entry["path"] ? package.folder / path_from(text_of(entry["path"])) : found[name];
        found.erase(name);
        if (root.empty()) continue;
        roots.insert(normal_path(root));
        package.targets.push_back({kind, name, normal_path(root), texts_of(entry["required-features"])});
    }
    for (const auto& [name, root] : found) {
        if (adds_found && !roots.contains(normal_path(root)))
            package.targets.push_back({kind, name, normal_path(root)});
    }
}

void read_targets(TomlView root, Package& package) {
    const TomlView library = root["lib"];
    const fs::path library_root = package.folder / path_from(library["path"] ? text_of(library["path"]) : "src/lib.rs");
    if (is_file(library_root) && !flag_of(library["proc-macro"], false)) {
        const std::string name = library["name"] ? text_of(library["name"]) : package.name;
        package.targets.push_back({Target::Kind::library, name, normal_path(library_root)});
    }
    std::map<std::string, fs::path> programs = roots_in(package.folder / "src/bin");
    if (is_file(package.folder / "src/main.rs")) programs.emplace(package.name, package.folder / "src/main.rs");
    add_targets(package, Target::Kind::program, root["bin"], programs, flag_of(root["package"]["autobins"], true));
    add_targets(package, Target::Kind::example, root["example"], roots_in(package.folder / "examples"),
                flag_of(root["package"]["autoexamples"], true));
}

/// `key` is that of `[target.KEY.dependencies]`: a `cfg(...)`, or a platform's full name.
bool applies_to_assumed_platform(std::string_view key) {
    if (!key.starts_with("cfg(") || !key.ends_with(')')) return key == "x86_64-unknown-linux-gnu";
    return is_compiled(key.substr(4, key.size() - 5), {});
}

}  // namespace

Package read_package(const fs::path& folder) {
    const toml::table table = parse_toml(folder / "Cargo.toml");
    const TomlView root(static_cast<const toml::node&>(table));
    Package package{
        .folder = folder, .name = text_of(root["package"]["name"]), .version = text_of(root["package"]["version"])};
    std::vector<TomlView> sections{root};
    for (const auto& [key, section] : fields_of(root["target"])) {
        if (applies_to_assumed_platform(key)) sections.push_back(section);
    }
    for (const TomlView section : sections) {
        read_dependencies(section["dependencies"], folder, package.dependencies);
        read_dependencies(section["dev-dependencies"], folder, package.development_dependencies);
    }
    for (const auto& [registry, patches] : fields_of(root["patch"]))
        read_dependencies(patches, folder, package.patches);
    for (const auto& [name, implied] : fields_of(root["features"])) package.features[name] = texts_of(implied);
    if (const TomlView workspace = root["workspace"]) {
        package.workspace = Workspace{.members = texts_of(workspace["members"]),
                                      .excluded = texts_of(workspace["exclude"]),
                                      .version = text_of(workspace["package"]["version"])};
        read_dependencies(workspace["dependencies"], folder, package.workspace->dependencies);
    }
    if (!package.name.empty()) read_targets(root, package);
    return package;
}

std::vector<LockedPackage> read_lock_file(const fs::path& file) {
    const toml::table table = parse_toml(file);
    std::vector<LockedPackage> packages;
    for (const TomlView entry : items_of(table["package"])) {
        packages.push_back({text_of(entry["name"]), text_of(entry["version"]), text_of(entry["source"]),
                            place_in(file, (entry["version"] ? entry["version"] : entry).node()->source())});
    }
    return packages;
}

Place with_its_line(Place place) {
    const Source source = Source::open(path_from(place.file));
    const std::vector<std::string_view> lines = split(source.body(), '\n');
    if (place.line == 0 || place.line > lines.size()) return place;
    const std::string_view line = lines[place.line - 1];
    return source.place(source.span_of(trim(line.substr(first_characters(line, place.column - 1).size()))));
}

std::string crate_name_of(std::string name) {
    std::ranges::replace_if(name, [](char c) { return !is_name_byte(c); }, '_');
    return name.empty() ? "_" : name;
}

std::vector<fs::path> entries_of(const fs::path& folder) {
    std::vector<fs::path> entries;
    for (platform::FolderEntry& entry : readable_entries(folder)) entries.push_back(std::move(entry.path));
    return entries;
}

}  // namespace reflectdiff::access::rust
