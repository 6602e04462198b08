#include "schema/includes.hpp"

#include <algorithm>
#include <ranges>
#include <tuple>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "schema/import.hpp"
#include "schema/loader.hpp"
#include "schema/presets.hpp"

namespace reflectdiff {
namespace {

namespace fs = std::filesystem;

Config read_included(const Config& name) {
    if (name.text() == "-") throw name.error("a schema cannot include standard input");
    try {
        return read_schema(name.text(), fs::path(name.source().name()).parent_path());
    } catch (const Error& error) {
        const Diagnostic& fault = error.diagnostics()[0];
        if (fault.place.line > 0) throw;
        throw name.error(fault.message, fault.hint);
    }
}

}  // namespace

void check_description(const Config& map) {
    if (const Config* description = map.find("description")) std::ignore = description->text();
}

std::map<std::string, const Config*> SchemaFiles::definitions() const {
    std::map<std::string, const Config*> by_name;
    for (const Config* file : files_) {
        for (const auto& [name, definition] : file->section("types").entries()) by_name[name.text()] = &definition;
    }
    return by_name;
}

void SchemaFiles::gather(const Config& schema) {
    schema.version("schema", schema_version);
    schema.allow_keys({"version", "description", "include", "recognize", "root", "types", "rules", "$schema"});
    check_description(schema);
    check_signs(schema);
    const std::string identity = fs::weakly_canonical(schema.source().name()).string();
    open_.push_back(identity);
    seen_.insert(identity);
    for (const Config& name : schema.section("include").one_or_many()) {
        const Config& included = included_.emplace_back(read_included(name));
        const std::string other = fs::weakly_canonical(included.source().name()).string();
        if (std::ranges::find(open_, other) != open_.end())
            throw name.error(fmt::format("'{}' includes itself", name.text()));
        if (seen_.contains(other)) continue;
        if (open_.size() >= limits::nesting)
            throw name.error(fmt::format("the nesting limit is reached: includes may be {} deep", limits::nesting));
        gather(included);
    }
    open_.pop_back();
    files_.push_back(&schema);
}

Config read_schema(const std::string& file_or_preset, const fs::path& folder) {
    const fs::path path = file_or_preset == "-" ? fs::path("-") : folder / file_or_preset;
    std::error_code ignored;
    if (file_or_preset.find_first_of("./") == std::string::npos && !fs::is_regular_file(path, ignored)) {
        if (std::optional<Config> preset = read_preset(file_or_preset)) return std::move(*preset);
        if (file_or_preset != "-") {
            throw Error(fmt::format("'{}' is neither a preset nor a file", file_or_preset),
                        suggest_one_of(file_or_preset, preset_names()));
        }
    }
    const Source source = Source::open(path);
    if (const Document document = Document::parse(source); is_registry(document.root())) {
        return Config::of(Document::parse(Source(source.name(), import_registry(document)), Syntax::yaml));
    }
    return Config::parse(source);
}

std::map<std::string, Config> read_definitions(const Config& schema) {
    const SchemaFiles files(schema);
    std::map<std::string, Config> copies;
    for (const auto& [name, definition] : files.definitions()) copies.emplace(name, *definition);
    return copies;
}

std::string root_type_for(const Config& schema, std::span<const Document> documents) {
    const SchemaFiles files(schema);
    for (const Config* file : std::views::reverse(files.all())) {
        if (std::optional<std::string> root = recognized_root(*file, documents)) return std::move(*root);
        if (file->find("root")) break;
    }
    return {};
}

}  // namespace reflectdiff
