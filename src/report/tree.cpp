#include <fmt/format.h>

#include "diff/walk.hpp"
#include "report/preview.hpp"
#include "report/reports.hpp"

namespace reflectdiff {
namespace {

void write_tree(const Visit& visit, Palette palette, std::string& out) {
    const Change& change = visit.change;
    const auto shown = [&](const Node* node, Ink ink) { return palette(ink, preview(*node, whole_value)); };
    const auto both = [&] { return shown(change.before, Ink::red) + " -> " + shown(change.after, Ink::green); };
    out.append(2 * visit.path.size(), ' ');
    if (visit.parent) out += palette(Ink::bold, to_string({visit.path.back()})) + ": ";
    switch (change.op) {
        case Change::Op::modify: out += "Modified(value) " + both(); break;
        case Change::Op::replace:
            out += (is_variant_swap(*visit.before, *visit.after) ? "Modified(enum) Swapped " : "Replaced ") + both();
            break;
        case Change::Op::insert: out += "Inserted " + shown(change.after, Ink::green); break;
        case Change::Op::remove: out += "Deleted " + shown(change.before, Ink::red); break;
        case Change::Op::move: out += fmt::format("Moved to {}", change.new_index); break;
        case Change::Op::descend: out += fmt::format("Modified({})", name_of(change.kind)); break;
    }
    out += '\n';
    if (change.op == Change::Op::descend)
        visit_children(visit, [&](const Visit& child) { write_tree(child, palette, out); });
}

}  // namespace

bool is_variant_swap(const Value& before, const Value& after) {
    const auto is_enum = [](const Value& value) {
        return value.kind() == Kind::enumeration ||
               (value.declared() && value.declared()->resolved().kind == TypeKind::option);
    };
    return is_enum(before) && is_enum(after);
}

std::string tree_report(const Comparison& comparison, Palette palette) {
    if (comparison.changes().total() == 0) return "NoChange\n";
    std::string out;
    visit_root(comparison, [&](const Visit& root) { write_tree(root, palette, out); });
    return out;
}

}  // namespace reflectdiff
