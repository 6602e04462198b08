#include "schema/settings.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "base/glob.hpp"
#include "base/paths.hpp"
#include "base/text.hpp"
#include "schema/attribute_reader.hpp"
#include "schema/loaded_schema.hpp"
#include "schema/presets.hpp"
#include "syntax/registry.hpp"

namespace reflectdiff {
namespace {

constexpr std::uint64_t settings_version = 1;

std::optional<std::filesystem::path> nearest_project_file(const std::filesystem::path& file) {
    for (std::filesystem::path folder = file.parent_path();; folder = folder.parent_path()) {
        if (is_file(folder / ".rdiff.yaml")) return folder / ".rdiff.yaml";
        if (!folder.has_relative_path()) return std::nullopt;
    }
}

bool matches_parts(std::span<const std::string_view> glob, std::span<const std::string_view> path) {
    if (glob.empty()) return path.empty();
    if (glob[0] == "**")
        return matches_parts(glob.subspan(1), path) || (!path.empty() && matches_parts(glob, path.subspan(1)));
    return !path.empty() && file_name_matches(glob[0], path[0]) && matches_parts(glob.subspan(1), path.subspan(1));
}

/// As in .gitignore, a glob with no slash matches a name in any folder.
bool matches_file(const std::string& glob, const std::string& relative_path) {
    const std::string anchored = contains(glob, '/') ? glob.substr(glob.starts_with('/') ? 1 : 0) : "**/" + glob;
    return matches_parts(split(anchored, '/'), split(relative_path, '/'));
}

/// `origin` names the option in errors.
Rule key_rule(const std::string& option, const std::string& origin) {
    const std::size_t equals = option.rfind('=');
    if (equals == std::string::npos || option.find(']', equals) < option.find('[', equals)) {
        throw Error(fmt::format("{}{}expected PATH=FIELD, found '{}'", origin, origin.empty() ? "" : ": ", option),
                    "for example 'units=id' or 'doors=x,y'");
    }
    std::vector<Path> fields;
    for (const std::string_view field : split(std::string_view(option).substr(equals + 1), ','))
        fields.push_back(parse_key_field(trim(field), origin));
    return {equals == 0 ? Path() : parse_path(option.substr(0, equals), origin), {.key = KeyFields(std::move(fields))}};
}

const std::string& read_key_option(const Config& option) {
    const std::string& text = option.text();
    try {
        key_rule(text, {});
    } catch (const Error& error) {
        throw option.error(error.diagnostics()[0].message, error.diagnostics()[0].hint);
    }
    return text;
}

std::filesystem::path existing_file(const Config& name, const std::filesystem::path& folder) {
    if (is_file(folder / path_from(name.text()))) return folder / path_from(name.text());
    throw name.error(fmt::format("there is no file '{}'", name.text()), "paths start at the folder of .rdiff.yaml");
}

/// The `schema` of an entry, as `--schema` would have it.
std::string locate_schema(const Config& name, const std::filesystem::path& folder) {
    const std::string& text = name.text();
    if (text == "none") return text;
    if (text.find_first_of("./") != std::string::npos || is_file(folder / path_from(text)))
        return path_text(existing_file(name, folder));
    const std::vector<std::string> presets = preset_names();
    if (std::ranges::find(presets, text) != presets.end()) return text;
    throw name.error(fmt::format("'{}' is neither a preset nor a file", text), suggest_one_of(text, presets));
}

const Config* schema_of(const Config& entry) {
    return entry.is_scalar() ? &entry : entry.find("schema");
}

/// Applies all but the schema. What is set already wins; lists add up.
void apply_entry(Settings& settings, const Config& entry) {
    if (entry.is_scalar()) return;
    Options& options = settings.options;
    entry.allow_keys({"schema", "type", "syntax", "key", "unordered", "ignore", "only", "tolerance", "match"});
    for (const auto& [key, value] : entry.entries()) {
        const std::string& name = key.text();
        if (name == "schema") std::ignore = value.text();
        if (name == "type" && options.type.empty()) options.type = value.text();
        if (name == "syntax" && !settings.syntax) settings.syntax = all_syntaxes().at(value.choice(syntax_names()));
        if (name == "match" && !options.match)
            options.match = static_cast<Match>(value.choice(std::vector<std::string>{"auto", "id", "content"}));
        if (name == "tolerance" && options.tolerance.empty()) options.tolerance = read_tolerance(value);
        if (name == "key") {
            for (const Config& item : value.one_or_many())
                options.keys.insert(options.keys.begin(), read_key_option(item));
        }
        auto* patterns = name == "unordered" ? &options.unordered
                         : name == "ignore"  ? &options.ignore
                         : name == "only"    ? &options.only
                                             : nullptr;
        for (const Path& path : patterns ? read_paths(value) : std::vector<Path>())
            patterns->push_back(to_string(path));
    }
}

bool has_option_rules(const Options& options) {
    return !options.keys.empty() || !options.unordered.empty() || !options.ignore.empty() || !options.only.empty() ||
           !options.tolerance.empty();
}

void add_option_rules(RuleSet& rules, const Options& options) {
    for (const std::string& key : options.keys) rules.add(key_rule(key, "--key"));
    for (const std::string& path : options.unordered) rules.add({parse_path(path, "--unordered"), {.unordered = true}});
    for (const std::string& path : options.ignore) rules.add({parse_path(path, "--ignore"), {.ignore = true}});
    for (const std::string& path : options.only) rules.add({parse_path(path, "--only"), {.only = true}});
    if (options.tolerance.empty()) return;
    const std::optional<std::string> tolerance = parse_tolerance(options.tolerance);
    if (!tolerance)
        throw Error(fmt::format("--tolerance: expected a number of 0 or more, found '{}'", options.tolerance));
    rules.add({{}, {.tolerance = tolerance}});
}

}  // namespace

bool apply_project_settings(Settings& settings, const std::filesystem::path& file) {
    if (!settings.options.schema.empty() || settings.options.loaded_schema) return false;
    const ScopedUserPresets scope(settings.options.user_presets);
    const std::filesystem::path absolute = whole_path(file);
    const std::optional<std::filesystem::path> found = nearest_project_file(absolute);
    if (!found) return false;
    // Reports name the schema, and should not change with the place of the checkout.
    const std::filesystem::path shown = file.has_root_path() ? *found : found->lexically_relative(whole_path({}));
    const Config project = Config::parse(Source::open(shown));
    project.version("settings file", settings_version);
    project.allow_keys({"version", "presets", "files", "$schema"});
    const std::filesystem::path folder = shown.parent_path();
    for (const Config& preset : project.section("presets").one_or_many()) {
        settings.options.presets.push_back(existing_file(preset, folder));
    }
    bool matched = false;
    const std::string relative_path = path_text(absolute.lexically_relative(found->parent_path()));
    for (const auto& [glob, entry] : project.section("files").entries()) {
        // A mistake is reported whichever file is compared, and even where an earlier setting wins.
        Settings checked;
        apply_entry(checked, entry);
        if (!matches_file(glob.text(), relative_path)) continue;
        apply_entry(settings, entry);
        if (const Config* schema = schema_of(entry); schema && settings.options.schema.empty())
            settings.options.schema = locate_schema(*schema, folder);
        matched = true;
    }
    return matched;
}

std::shared_ptr<const Reflector> make_reflector(const Settings& settings, std::span<const Document> documents) {
    const Options& options = settings.options;
    const LoadedSchema* loaded = options.loaded_schema.get();
    if (!loaded || has_option_rules(options)) return make_own_reflector(settings, documents);
    return loaded->reflector(options.type.empty() ? root_type_for(loaded->files(), documents) : options.type);
}

std::shared_ptr<Reflector> make_own_reflector(const Settings& settings, std::span<const Document> documents) {
    const Options& options = settings.options;
    const ScopedUserPresets scope(options.user_presets);
    std::shared_ptr<Reflector> reflector;
    if (const LoadedSchema* loaded = options.loaded_schema.get()) {
        const std::string root_type = options.type.empty() ? root_type_for(loaded->files(), documents) : options.type;
        reflector = load_schema(loaded->files(), {.root_type = root_type, .keeps_written_attributes = true});
    } else if (options.schema.empty() && options.type.empty()) {
        if (const auto found = recognize(documents, options.presets)) {
            reflector = load_schema(found->schema, {.root_type = found->root_type, .recognized = true});
        }
    } else if (!options.schema.empty() && options.schema != "none") {
        const Config schema = read_schema(options.schema);
        reflector =
            load_schema(schema, {.root_type = options.type.empty() ? root_type_for(schema, documents) : options.type});
    } else if (!options.type.empty()) {
        reflector = load_schema(Config::parse(Source()), {.root_type = options.type});
    }
    if (!reflector) reflector = std::make_shared<Reflector>();
    add_option_rules(reflector->rules, options);
    reflector->project = options.project;
    if (options.project.empty()) reflector->project_files = options.project_files;
    return reflector;
}

}  // namespace reflectdiff
