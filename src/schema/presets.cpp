#include "schema/presets.hpp"

#include <algorithm>
#include <utility>

#include "base/paths.hpp"
#include "base/platform/environment.hpp"
#include "base/text.hpp"
#include "schema/attribute_reader.hpp"
#include "schema/loader.hpp"

namespace reflectdiff {
namespace {

thread_local bool reads_user_presets = true;

std::vector<std::filesystem::path> preset_folders() {
    if (!reads_user_presets) return {};
    std::vector<std::filesystem::path> folders = platform::paths_in_environment_variable("REFLECTDIFF_PRESETS");
    if (const auto settings = platform::user_settings_folder()) folders.push_back(*settings / "reflectdiff/presets");
    return folders;
}

Config parse_builtin(std::string_view name, std::string_view text) {
    return Config::of(Document::parse(Source(std::string(name), std::string(text)), Syntax::yaml, Folding::always));
}

/// Like find_at, but a wildcard tries only the first entries: recognition must not read a whole file.
bool has_path(const Node& node, std::span<const Step> path) {
    constexpr std::size_t most_entries = 32;
    if (path.empty()) return true;
    const ScopedUnfold open(node);
    if (path[0].kind == Step::Kind::glob || path[0].kind == Step::Kind::any_index) {
        for (std::size_t i = 0; i < std::min(open->size(), most_entries); ++i) {
            const bool matches = open->is_map() ? matches_glob(path[0].name, open->key(i).text())
                                                : path[0].kind == Step::Kind::any_index;
            if (matches && has_path(open->value(i), path.subspan(1))) return true;
        }
        return false;
    }
    const std::optional<Node> inner = find_at(*open, path.first(1));
    return inner && has_path(*inner, path.subspan(1));
}

/// A sign is one entry of `recognize`. A file shows it if it passes all of its tests.
bool shows(const Document& document, const Config& sign) {
    constexpr std::size_t head_bytes = 4096;
    const auto is_found = [&](const Config& path) { return has_path(document.root(), read_path(path)); };
    const auto is_in_head = [&](const Config& text) {
        return contains(document.source().text().substr(0, head_bytes), text.text());
    };
    const auto ends_name = [&](const Config& end) {
        return lower_case(document.source().name()).ends_with('.' + lower_case(end.text()));
    };
    const std::span<const Config> extensions = sign.section("extension").one_or_many();
    return (extensions.empty() || std::ranges::any_of(extensions, ends_name)) &&
           std::ranges::all_of(sign.section("has").one_or_many(), is_found) &&
           std::ranges::all_of(sign.section("text").one_or_many(), is_in_head);
}

/// The `recognize` block alone. Parsing all presets whole would take longer than the diff of a small file.
std::string_view recognition_block(std::string_view text) {
    const std::size_t begin = std::min(text.find("\nrecognize:"), text.size());
    return text.substr(begin, text.find("\n\n", begin) - begin);
}

}  // namespace

ScopedUserPresets::ScopedUserPresets(bool are_read) : were_read_(std::exchange(reads_user_presets, are_read)) {}

ScopedUserPresets::~ScopedUserPresets() {
    reads_user_presets = were_read_;
}

std::vector<std::filesystem::path> user_presets() {
    std::vector<std::filesystem::path> files;
    for (const std::filesystem::path& folder : preset_folders()) {
        for (const platform::FolderEntry& entry : readable_entries(folder)) {
            if (entry.path.extension() == ".yaml") files.push_back(entry.path);
        }
    }
    return files;
}

std::vector<std::string> preset_names() {
    std::vector<std::string> names;
    for (const std::filesystem::path& file : user_presets()) names.push_back(path_text(file.stem()));
    for (const BuiltinPreset& preset : builtin_presets()) names.emplace_back(preset.name);
    std::ranges::sort(names);
    names.erase(std::ranges::unique(names).begin(), names.end());
    return names;
}

std::optional<Config> read_preset(const std::string& name) {
    for (const std::filesystem::path& file : user_presets()) {
        if (file.stem() == path_from(name)) return Config::parse(Source::open(file));
    }
    for (const BuiltinPreset& preset : builtin_presets()) {
        if (preset.name == name) return parse_builtin(preset.name, preset.text);
    }
    return std::nullopt;
}

void check_signs(const Config& schema) {
    for (const Config& sign : schema.section("recognize").one_or_many()) {
        sign.allow_keys({"has", "text", "extension", "root", "only_entities"});
        std::size_t tests = 0;
        for (const std::string_view key : {"has", "text", "extension"}) {
            for (const Config& test : sign.section(key).one_or_many()) tests += test.text().empty() ? 0 : 1;
        }
        if (tests == 0) throw sign.error("expected 'has', 'text' or 'extension': every file would show this sign");
        for (const Config& pattern : sign.section("has").one_or_many()) {
            if (std::ranges::count(read_path(pattern), Step::Kind::any_depth, &Step::kind) > 0)
                throw pattern.error("expected a pattern without '**', which would have to read a whole file");
        }
    }
}

std::optional<std::string> recognized_root(const Config& schema, std::span<const Document> documents) {
    for (const Document& document : documents) {
        for (const Config& sign : schema.section("recognize").one_or_many()) {
            if (shows(document, sign)) return sign.find("root") ? sign.at("root").text() : "";
        }
    }
    return std::nullopt;
}

std::optional<Recognition> recognize(std::span<const Document> documents, std::vector<std::filesystem::path> extra) {
    for (std::filesystem::path& file : user_presets()) extra.push_back(std::move(file));
    for (const std::filesystem::path& file : extra) {
        Config schema = Config::parse(Source::open(file));
        schema.version("schema", schema_version);
        check_signs(schema);
        if (auto root = recognized_root(schema, documents)) return Recognition{std::move(schema), std::move(*root)};
    }
    for (const auto& [name, text] : builtin_presets()) {
        if (auto root = recognized_root(parse_builtin(name, recognition_block(text)), documents)) {
            return Recognition{parse_builtin(name, text), std::move(*root)};
        }
    }
    return std::nullopt;
}

}  // namespace reflectdiff
