// The two formats for programs: JSON and CSV.

#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "base/text.hpp"
#include "ecs/sim/report/formats.hpp"

namespace reflectdiff::sim {
namespace {

constexpr std::uint64_t results_version = 1;

void write_json_cell(JsonWriter& json, const Cell& cell) {
    if (const auto* text = std::get_if<std::string>(&cell)) {
        json.string(*text);
    } else if (const auto* flag = std::get_if<bool>(&cell)) {
        json.boolean(*flag);
    } else if (const auto* whole = std::get_if<std::uint64_t>(&cell)) {
        json.integer(*whole);
    } else if (const auto* real = std::get_if<double>(&cell)) {
        json.real(*real);
    } else {
        json.null();
    }
}

void write_json_table(JsonWriter& json, std::string_view key, const Table& table) {
    json.key(key).begin_array();
    for (const auto& row : table.rows) {
        json.begin_object();
        for (std::size_t index = 0; index < row.size(); ++index) {
            write_json_cell(json.key(table.columns[index].key), row[index]);
        }
        json.end_object();
    }
    json.end_array();
}

void write_json_strings(JsonWriter& json, std::string_view key, const std::vector<std::string>& strings) {
    json.key(key).begin_array();
    for (const std::string& text : strings) json.string(text);
    json.end_array();
}

std::string csv_field(const Cell& cell) {
    if (const auto* flag = std::get_if<bool>(&cell)) return *flag ? "true" : "false";
    if (const auto* whole = std::get_if<std::uint64_t>(&cell)) return std::to_string(*whole);
    if (const auto number = number_in(cell)) return fmt::format("{}", *number);
    const auto* text = std::get_if<std::string>(&cell);
    if (!text) return {};
    std::string field = printable(*text);
    // A spreadsheet would run such a field as a formula.
    if (!field.empty() && contains("=+-@", field.front())) field.insert(0, "'");
    return field.find_first_of(",\"") == std::string::npos ? field : '"' + replace_all(field, "\"", "\"\"") + '"';
}

}  // namespace

std::string to_json(const Results& results) {
    JsonWriter json;
    json.begin_object().key("version").integer(results_version).key("machine").string(results.machine);
    json.key("workload").begin_object();
    for (const Setting& setting : results.workload) write_json_cell(json.key(setting.key), setting.value);
    json.end_object();
    write_json_table(json, "runs", results.runs);
    for (const Table& table : results.tables) {
        if (!table.json_key.empty()) write_json_table(json, table.json_key, table);
    }
    write_json_strings(json, "notes", results.notes);
    write_json_strings(json, "failures", results.failures);
    write_json_strings(json, "recommendation", results.recommendation);
    write_json_strings(json, "recommended", results.recommended);
    json.key("busy").boolean(results.busy);
    return json.end_object().text();
}

std::string to_csv(const Results& results) {
    std::vector<std::string> fields;
    fields.reserve(results.runs.columns.size());
    for (const Column& column : results.runs.columns) fields.push_back(csv_field(column.key));
    std::string out = join(fields, ",") + '\n';
    for (const auto& row : results.runs.rows) {
        fields.clear();
        for (const Cell& cell : row) fields.push_back(csv_field(cell));
        out += join(fields, ",") + '\n';
    }
    return out;
}

}  // namespace reflectdiff::sim
