#include "merge/difference.hpp"

#include <algorithm>

#include "diff/differ.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff {
namespace {

/// For two values that are equal to us.
bool may_be_read_differently(const Value& a, const Value& b) {
    const Node& first = a.node();
    const Node& second = b.node();
    if (!first.dialect().has_untyped_scalars || first.syntax() != second.syntax() || is_same_text(first, second))
        return false;
    if (is_dispensable(a) || a.noise() || a.tolerance()) return false;
    for (std::size_t i = 0; i < first.size(); ++i) {
        const bool in_step = first.is_list() || first.key(i).text() == second.key(i).text();
        if (in_step && same_kind(first.value(i), second.value(i)) && first.value(i).size() == second.value(i).size() &&
            may_be_read_differently(a.child(i), b.child(i)))
            return true;
    }
    if (first.is_container() || first.is_alias() || second.is_alias() || (a.type() && !a.is(TypeKind::any)))
        return false;
    if (first.shape() == Shape::number) return first.content() != second.content();
    return first.shape() == Shape::string && (first.form() == Form::plain) != (second.form() == Form::plain) &&
           first.dialect().needs_quotes(first.text());
}

bool holds_real_change(const Change& change, const Value& before, const Value& after) {
    const auto is_real = [&](const Change& child) {
        if (!child.before || !child.after) {
            return !is_dispensable(child.before ? before.child(child.old_index) : after.child(child.new_index));
        }
        return holds_real_change(child, before.child(child.old_index), after.child(child.new_index));
    };
    if (change.op == Change::Op::descend) return std::ranges::any_of(change.children, is_real);
    return change.weight == Weight::real || (before.is_derived() && before.is_essential());
}

}  // namespace

bool is_same_text(const Node& a, const Node& b) {
    if (a.is_container()) return a.same_bytes(b);
    return a.syntax() == b.syntax() && a.shape() == b.shape() && a.source() == b.source() && a.text() == b.text();
}

Difference difference_between(const Value& a, const Value& b) {
    if (is_same_text(a.node(), b.node())) return Difference::none;
    if (same_value(a.node(), b.node())) return may_be_read_differently(a, b) ? Difference::real : Difference::spelling;
    const std::optional<Change> change = diff_values(a, b).change;
    return change && holds_real_change(*change, a, b) ? Difference::real : Difference::slight;
}

}  // namespace reflectdiff
