#include "schema/compound_attributes.hpp"

#include <fmt/format.h>

#include "schema/attribute_reader.hpp"

namespace reflectdiff {
namespace {

CellLayout read_cell_layout(const Config& map) {
    map.allow_keys({"bytes", "id_bytes", "compression", "when"});
    constexpr unsigned widest_cell = 8;
    CellLayout layout{.bytes = static_cast<unsigned>(map.at("bytes").integer(1, widest_cell))};
    if (const Config* id_bytes = map.find("id_bytes")) {
        layout.id_bytes =
            static_cast<unsigned>(id_bytes->integer(1, std::min(layout.bytes, CellLayout::full_id_bytes)));
        if (layout.bytes - layout.id_bytes > widest_cell - CellLayout::full_id_bytes)
            throw id_bytes->error("a cell can have at most 4 bytes after its id");
    }
    if (const Config* compression = map.find("compression")) {
        static const std::array<std::string, 4> names{"none", "zlib", "gzip", "zstd"};
        constexpr std::array kinds{Compression::none, Compression::zlib, Compression::gzip, Compression::zstd};
        layout.compression = kinds.at(compression->choice(names));
    }
    for (const auto& [field, value] : map.section("when").entries())
        layout.when.emplace_back(field.text(), value.text());
    return layout;
}

std::vector<Path> read_operands(const Config& list, std::size_t count, std::string_view what) {
    if (!list.is_list() || list.items().size() != count) throw list.error(fmt::format("expected {}", what));
    return read_paths(list);
}

IdRun read_id_run(const Config& list) {
    if (!list.is_list() || list.items().size() != 2) throw list.error("expected a first id and a last one");
    return {list.items()[0].integer(0, UINT64_MAX), list.items()[1].integer(0, UINT64_MAX)};
}

}  // namespace

const std::string& read_name(const Config& scalar) {
    if (scalar.text().empty()) throw scalar.error("expected a name, found empty text");
    return scalar.text();
}

KeyFields read_fields(const Config& one_or_many) {
    std::vector<Path> paths;
    for (const Config& field : one_or_many.one_or_many())
        paths.push_back(field.text() == first_key_field ? parse_key_field(field.text()) : read_path(field));
    KeyFields fields(std::move(paths));
    if (fields.empty()) throw one_or_many.error("expected at least one key field");
    return fields;
}

std::vector<CellLayout> read_cell_layouts(const Config& one_or_many) {
    std::vector<CellLayout> layouts;
    for (const Config& layout : one_or_many.one_or_many()) layouts.push_back(read_cell_layout(layout));
    return layouts;
}

SparseCells read_sparse_cells(const Config& map) {
    map.allow_keys({"x", "y", "tile", "size", "y_up"});
    return {.x = read_path(map.at("x")),
            .y = read_path(map.at("y")),
            .tile = read_path(map.at("tile")),
            .size = map.find("size") ? read_name(map.at("size")) : "",
            .y_is_up = map.find("y_up") && map.at("y_up").boolean()};
}

Formula read_formula(const Config& formula) {
    using Kind = Formula::Kind;
    if (formula.is_scalar() && formula.text() == "uses") return {.kind = Kind::uses};
    const auto no_formula = [&] {
        return formula.error("expected `uses`, or a map with one of count, least, extent, encloses and rank");
    };
    if (!formula.is_map()) throw no_formula();
    formula.allow_keys({"count", "least", "extent", "encloses", "rank", "stands_for"});
    const Config* stands_for = formula.find("rank") ? formula.find("stands_for") : nullptr;
    if (formula.entries().size() != (stands_for ? 2 : 1)) throw no_formula();
    if (const Config* space = formula.find("count")) return {.kind = Kind::count, .space = read_name(*space)};
    if (const Config* least = formula.find("least"))
        return {.kind = Kind::least, .paths = read_operands(*least, 2, "a list and a field")};
    if (const Config* extent = formula.find("extent"))
        return {.kind = Kind::extent, .paths = read_operands(*extent, 3, "a list, a field and a size")};
    if (const Config* encloses = formula.find("encloses"))
        return {.kind = Kind::encloses, .paths = read_operands(*encloses, 3, "a list, a field and a start")};
    if (!formula.find("rank")) throw no_formula();
    return {.kind = Kind::rank,
            .paths = read_fields(formula.at("rank")).paths(),
            .stands_for = stands_for ? std::optional(read_path(*stands_for)) : std::nullopt};
}

std::vector<IdRun> read_id_runs(const Config& one_or_many) {
    if (!one_or_many.items().empty() && !one_or_many.items()[0].is_list()) return {read_id_run(one_or_many)};
    std::vector<IdRun> runs;
    for (const Config& run : one_or_many.items()) runs.push_back(read_id_run(run));
    return runs;
}

TableRules read_table_rules(const Config& map) {
    map.allow_keys({"name", "id", "by", "ranges", "size", "palette"});
    TableRules rules{.name = read_name(map.at("name"))};
    if (const Config* id = map.find("id")) rules.id = read_path(*id);
    if (const Config* by = map.find("by")) rules.by = read_fields(*by);
    if (const Config* ranges = map.find("ranges")) rules.has_ranges = ranges->boolean();
    if (const Config* size = map.find("size")) rules.size = read_path(*size);
    if (const Config* palette = map.find("palette")) rules.is_palette = palette->boolean();
    if (rules.has_ranges && !(rules.id && rules.by)) throw map.error("a table of `ranges` needs `id` and `by`");
    if (rules.size && !rules.has_ranges) throw map.at("size").error("`size` is only for a table of `ranges`");
    return rules;
}

std::vector<Attributes> read_reference_forms(const Config& map, const Attributes& shared) {
    std::vector<Attributes> forms;
    for (const auto& [prefix, space] : map.entries()) {
        Attributes& form = forms.emplace_back();
        form.refers = read_name(space);
        form.prefix = read_name(prefix);
        form.none = shared.none;
        form.until = shared.until;
    }
    if (forms.empty()) throw map.error("expected at least one prefix");
    return forms;
}

}  // namespace reflectdiff
