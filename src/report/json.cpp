#include <array>

#include "base/json_writer.hpp"
#include "diff/walk.hpp"
#include "reflect/path_json.hpp"
#include "report/reports.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff {
namespace {

std::string_view op_name(Change::Op op) {
    constexpr std::array<std::string_view, 5> names{"modify", "replace", "insert", "delete", "move"};
    return names.at(static_cast<std::size_t>(op));
}

/// `side` is `old` or `new`.
void write_side(JsonWriter& json, std::string_view side, const Node* value) {
    if (!value || value->shape() == Shape::absent) return;
    write_json(json.key(side), *value);
    // Without this, a change of tag would show two equal values.
    if (value->dialect().has_tags && !value->tag().empty()) json.key(std::string(side) + "_tag").string(value->tag());
}

void write_change(JsonWriter& json, const Visit& visit) {
    const Change& change = visit.change;
    json.new_line().begin_object().key("op").string(op_name(change.op)).key("path").begin_array();
    for (const Step& step : visit.path) write_json(json, step);
    json.end_array();
    if (change.op == Change::Op::move) {
        json.key("to").integer(change.new_index);
    } else {
        write_side(json, "old", change.before);
        write_side(json, "new", change.after);
    }
    if (change.weight == Weight::derived) json.key("derived").boolean(true);
    json.end_object();
}

std::string_view verdict_on(const Comparison& comparison) {
    const bool is_replaced = comparison.change && comparison.change->op == Change::Op::replace &&
                             !is_variant_swap(comparison.old_root(), comparison.new_root());
    return is_replaced ? "replaced" : comparison.differs() ? "modified" : "no_change";
}

}  // namespace

std::string json_report(const Comparison& comparison) {
    JsonWriter json(JsonLayout::compact);
    json.begin_object().key("diff").string(verdict_on(comparison));
    if (const Reflector& reflector = *comparison.reflector; !reflector.name.empty())
        json.key(origin_of(reflector)).string(reflector.name);
    if (comparison.renumbered > 0) json.key("renumbered").integer(comparison.renumbered);
    json.key("changes").begin_array();
    const std::size_t size_with_no_changes = json.size();
    visit_leaves(comparison, [&](const Visit& visit) { write_change(json, visit); });
    if (json.size() > size_with_no_changes) json.new_line();
    return printable_json(json.end_array().end_object().take_file());
}

}  // namespace reflectdiff
