#include <fmt/core.h>

#include "base/text.hpp"
#include "diff/walk.hpp"
#include "report/escape.hpp"
#include "report/names.hpp"
#include "report/reports.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff {
namespace {

std::string_view op_name(Change::Op op) {
    constexpr std::array<std::string_view, 5> names{"modify", "replace", "insert", "delete", "move"};
    return names.at(static_cast<std::size_t>(op));
}

void append_side(std::string& out, std::string_view name, const Node* value) {
    if (!value || value->shape() == Shape::absent) return;
    out.append(",\"").append(name).append("\":");
    append_json(out, *value);
    // Without this, a change of tag would show two equal values.
    if (value->syntax() == Syntax::yaml && !value->tag().empty())
        out += fmt::format(R"(,"{}_tag":{})", name, json_string(value->tag()));
}

void append_change(std::string& out, const Visit& visit) {
    const Change& change = visit.change;
    out.append(out.back() == '[' ? "\n" : ",\n")
        .append(R"({"op":")")
        .append(op_name(change.op))
        .append(R"(","path":[)");
    for (const Step& step : visit.path) {
        if (&step != visit.path.data()) out += ',';
        append_json(out, step);
    }
    out += ']';
    if (change.op == Change::Op::move) {
        out += fmt::format(R"(,"to":{})", change.new_index);
    } else {
        append_side(out, "old", change.before);
        append_side(out, "new", change.after);
    }
    out += change.weight == Weight::derived ? R"(,"derived":true})" : "}";
}

}  // namespace

std::string json_report(const Comparison& comparison) {
    const bool is_replaced = comparison.change && comparison.change->op == Change::Op::replace &&
                             !is_variant_swap(comparison.old_root(), comparison.new_root());
    std::string out = fmt::format(R"({{"diff":"{}")", is_replaced            ? "replaced"
                                                      : comparison.differs() ? "modified"
                                                                             : "no_change");
    if (const Reflector& reflector = *comparison.reflector; !reflector.name.empty()) {
        out += fmt::format(R"(,"{}":{})", origin_of(reflector), json_string(reflector.name));
    }
    if (comparison.renumbered > 0) out += fmt::format(R"(,"renumbered":{})", comparison.renumbered);
    out += R"(,"changes":[)";
    visit_leaves(comparison, [&](const Visit& visit) { append_change(out, visit); });
    out += out.back() == '[' ? "]}\n" : "\n]}\n";
    return printable_json(with_real_ids(std::move(out), comparison.renumbering));
}

}  // namespace reflectdiff
