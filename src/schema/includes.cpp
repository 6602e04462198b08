#include "schema/includes.hpp"

#include <memory>
#include <ranges>
#include <tuple>

#include <fmt/format.h>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "schema/import.hpp"
#include "schema/include_walk.hpp"
#include "schema/loader.hpp"
#include "schema/presets.hpp"

namespace reflectdiff {
namespace {

namespace fs = std::filesystem;

Config read_included(const Config& name) {
    if (name.text() == "-") throw name.error("a schema cannot include standard input");
    try {
        return read_schema(name.text(), path_from(name.source().name()).parent_path());
    } catch (const Error& error) {
        const Diagnostic& fault = error.diagnostics()[0];
        if (fault.place.line > 0) throw;
        throw name.error(fault.message, fault.hint);
    }
}

std::span<const Config> includes_of_schema(const Config& schema) {
    schema.version("schema", schema_version);
    schema.allow_keys({"version", "description", "include", "recognize", "root", "types", "rules", "$schema"});
    check_description(schema);
    check_signs(schema);
    return schema.section("include").one_or_many();
}

/// A name may be that of a preset or of a file, so its path is known only once it has been read.
IncludeTarget locate_schema(const Config& name) {
    const auto schema = std::make_shared<Config>(read_included(name));
    return {path_from(schema->source().name()), [schema] { return std::move(*schema); }};
}

std::string describe_schema_cycle(const Config& name, std::span<const std::string> /*paths*/) {
    return fmt::format("'{}' includes itself", name.text());
}

}  // namespace

SchemaFiles::SchemaFiles(const Config& schema)
    : included_(read_included_files(schema, {includes_of_schema, locate_schema, describe_schema_cycle})) {
    for (const Config& file : included_) files_.push_back(&file);
    files_.push_back(&schema);
}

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

Config read_schema(const std::string& file_or_preset, const fs::path& folder) {
    const fs::path path = file_or_preset == "-" ? fs::path("-") : folder / path_from(file_or_preset);
    if (file_or_preset.find_first_of("./") == std::string::npos && !is_file(path)) {
        if (std::optional<Config> preset = read_preset(file_or_preset)) return std::move(*preset);
        if (file_or_preset != "-") {
            throw Error(fmt::format("'{}' is neither a preset nor a file", file_or_preset),
                        suggest_one_of(file_or_preset, preset_names()));
        }
    }
    return read_schema(Source::open(path));
}

Config read_schema(const Source& source) {
    const Document document = Document::parse(source);
    if (is_registry(document.root()))
        return Config::of(Document::parse(Source(source.name(), import_registry(document)), Syntax::yaml));
    return Config::load(document);
}

std::map<std::string, Config> read_definitions(const Config& schema) {
    const SchemaFiles files(schema);
    std::map<std::string, Config> copies;
    for (const auto& [name, definition] : files.definitions()) copies.emplace(name, *definition);
    return copies;
}

std::string root_type_for(const Config& schema, std::span<const Document> documents) {
    return root_type_for(SchemaFiles(schema), documents);
}

std::string root_type_for(const SchemaFiles& files, std::span<const Document> documents) {
    for (const Config* file : std::views::reverse(files.all())) {
        if (std::optional<std::string> root = recognized_root(*file, documents)) return std::move(*root);
        if (file->find("root")) break;
    }
    return {};
}

}  // namespace reflectdiff
