#include "schema/attribute_reader.hpp"

#include <array>

#include "base/json_writer.hpp"
#include "base/number.hpp"
#include "base/text.hpp"
#include "schema/compound_attributes.hpp"
#include "schema/scene_attributes.hpp"
#include "syntax/yaml/scalars.hpp"

namespace reflectdiff {
namespace {

void write_config(JsonWriter& json, const Config& config) {
    if (config.is_list()) {
        json.begin_array();
        for (const Config& item : config.items()) write_config(json, item);
        json.end_array();
    } else if (config.is_map()) {
        json.begin_object();
        for (const auto& [key, value] : config.entries()) write_config(json.key(key.text()), value);
        json.end_object();
    } else if (config.is_null()) {
        json.null();
    } else {
        Arena arena;
        const yaml::Resolved plain = yaml::resolve_plain(config.text(), arena);
        config.is_plain() && plain.shape != Shape::string ? json.raw(plain.text) : json.string(config.text());
    }
}

/// A number of cells, or the name of the field that holds one.
std::string read_grid_size(const Config& scalar) {
    return parse_real(scalar.text()) ? std::to_string(scalar.integer(1, UINT32_MAX)) : read_name(scalar);
}

void read_grid(const Config& grid, Attributes& attributes) {
    if (grid.is_list() && grid.items().size() != 2) throw grid.error("expected a width, or a width and a height");
    attributes.grid = read_grid_size(grid.is_list() ? grid.items()[0] : grid);
    if (grid.is_list()) attributes.grid_height = read_grid_size(grid.items()[1]);
}

void read_rule_of_merging(const std::string& name, const Config& value, Attributes& attributes) {
    if (name == "whole") attributes.whole = value.boolean();
    if (name == "binds") attributes.binds = value.boolean();
    if (name == "essential") attributes.essential = value.boolean();
    if (name == "json_patch") attributes.json_patch = value.boolean();
    if (name == "nonempty") attributes.nonempty = value.boolean();
    if (name == "depends") attributes.depends = read_paths(value);
    if (name == "sorted") attributes.sorted = read_fields(value);
    if (name == "computed") attributes.computed = read_formula(value);
    if (name == "unique") {
        attributes.unique.emplace();
        for (const Config& rule : value.one_or_many()) attributes.unique->push_back(read_fields(rule));
    }
    if (name == "table") attributes.table = read_table_rules(value);
    if (name == "entry_of") attributes.entry_of = read_name(value);
    if (name == "scope") {
        attributes.scope.emplace();
        for (const Config& table : value.one_or_many()) attributes.scope->push_back(read_name(table));
    }
}

void read_rule_of_entities(const std::string& name, const Config& value, Attributes& attributes) {
    if (name == "defines") attributes.defines = read_name(value);
    if (name == "refers" && !value.is_map()) attributes.refers = read_name(value);
    if (name == "counts") attributes.counts = read_name(value);
    if (name == "stable") attributes.stable = value.boolean();
    if (name == "described") attributes.described = value.boolean();
    if (name == "new_ids") attributes.new_ids = read_id_runs(value);
    if (name == "bits") attributes.bits = static_cast<unsigned>(value.integer(1, 64));
    if (name == "retype") attributes.retype = read_name(value);
    if (name == "owner") attributes.owner = read_path(value);
    if (name == "parent") attributes.parent = value.boolean();
    if (name == "children") attributes.children = value.boolean();
    if (name == "roots") attributes.roots = value.boolean();
    if (name == "parts") attributes.parts = value.boolean();
    if (name == "unless") attributes.unless = value.text();
    if (name == "prefix") attributes.prefix = read_name(value);
    if (name == "until") attributes.until = read_name(value);
    if (name == "none") {
        attributes.none.emplace();
        for (const Config& glob : value.one_or_many()) attributes.none->push_back(glob.text());
    }
}

}  // namespace

std::string config_as_json(const Config& config) {
    JsonWriter json(JsonLayout::compact);
    write_config(json, config);
    return json.take();
}

std::span<const std::string_view> attribute_keys() {
    static constexpr std::array<std::string_view, 46> keys{
        "key",    "unordered",  "positional", "tolerance", "default", "ignore",   "opaque",  "derived",
        "noise",  "optional",   "label",      "owner",     "grid",    "defines",  "refers",  "counts",
        "none",   "unless",     "parent",     "children",  "roots",   "parts",    "stable",  "described",
        "whole",  "binds",      "essential",  "prefix",    "retype",  "tiebreak", "encoded", "unique",
        "sorted", "json_patch", "computed",   "new_ids",   "bits",    "until",    "table",   "entry_of",
        "scope",  "nonempty",   "depends",    "object",    "assets",  "cells"};
    return keys;
}

std::map<std::string, std::string> written_attributes(const Config& map) {
    std::map<std::string, std::string> written;
    for (const std::string_view name : attribute_keys()) {
        if (const Config* value = map.find(name)) written.emplace(name, config_as_json(*value));
    }
    return written;
}

Path read_path(const Config& scalar) {
    const std::string& text = scalar.text();
    try {
        return parse_path(text);
    } catch (const Error& error) {
        const Diagnostic& fault = error.diagnostics()[0];
        const std::size_t at = first_characters(text, fault.place.column - 1).size();
        throw scalar.source().error(scalar.span_of({at, at}), fault.message, fault.hint);
    }
}

std::vector<Path> read_paths(const Config& one_or_many) {
    std::vector<Path> paths;
    for (const Config& item : one_or_many.one_or_many()) paths.push_back(read_path(item));
    return paths;
}

std::optional<std::string> parse_tolerance(std::string_view text) {
    return text.starts_with('-') ? std::nullopt : respell_decimal(text);
}

std::string read_tolerance(const Config& scalar) {
    if (std::optional<std::string> tolerance = parse_tolerance(scalar.text())) return *tolerance;
    throw scalar.error("expected a number of 0 or more, found '" + scalar.text() + "'");
}

Attributes read_attributes(const Config& map, bool lossless) {
    Attributes attributes;
    for (const auto& [key, value] : map.entries()) {
        const std::string& name = key.text();
        read_rule_of_merging(name, value, attributes);
        read_rule_of_entities(name, value, attributes);
        if (name == "key") attributes.key = read_fields(value);
        if (name == "tiebreak") attributes.tiebreak = read_path(value);
        if (name == "unordered") (lossless ? attributes.derived_order : attributes.unordered) = value.boolean();
        if (name == "ignore") (lossless ? attributes.derived : attributes.ignore) |= value.boolean();
        if (name == "derived") attributes.derived |= value.boolean();
        if (name == "noise") attributes.noise = read_tolerance(value);
        if (name == "positional") attributes.positional = value.boolean();
        if (name == "opaque") attributes.opaque = value.boolean();
        if (name == "optional") attributes.optional = value.boolean();
        if (name == "label") attributes.label = read_paths(value);
        if (name == "object") attributes.object = std::make_shared<ObjectRules>(read_object_rules(value));
        if (name == "assets") attributes.assets = std::make_shared<AssetRules>(read_asset_rules(value));
        if (name == "grid") read_grid(value, attributes);
        if (name == "encoded") attributes.encoded = read_cell_layouts(value);
        if (name == "cells") attributes.cells = std::make_shared<SparseCells>(read_sparse_cells(value));
        if (name == "default" && !lossless)
            attributes.default_value = Document::parse(Source({}, config_as_json(value)), Syntax::json);
        if (name == "tolerance" && !lossless) attributes.tolerance = read_tolerance(value);
    }
    if (const Config* forms = map.find("refers"); forms && forms->is_map()) {
        attributes.reference_forms =
            std::make_shared<std::vector<Attributes>>(read_reference_forms(*forms, attributes));
        attributes.refers = attributes.reference_forms->front().refers;
    }
    if (attributes.table && attributes.table->id && !attributes.key)
        attributes.key = KeyFields({*attributes.table->id});
    // Such a field may be absent whether or not its value is compared.
    if (lossless) attributes.optional |= map.find("default") || (map.find("ignore") && map.at("ignore").boolean());
    attributes.positional |= attributes.grid.has_value();
    if (attributes.positional && (attributes.key || attributes.unordered)) {
        throw map.error("a positional list can have neither a key nor be unordered");
    }
    return attributes;
}

}  // namespace reflectdiff
