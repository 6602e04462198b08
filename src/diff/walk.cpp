#include "diff/walk.hpp"

#include <algorithm>

namespace reflectdiff {
namespace {

/// Points the old side of `change`, and of all below it, at `node`, which has the same entries as its own.
void redirect_old_side(Change& change, const Node& node) {
    change.before = &node;
    for (Change& child : change.children) {
        if (child.before) redirect_old_side(child, node.value(child.old_index));
    }
}

}  // namespace

bool is_reported(const Change& change) {
    return change.op == Change::Op::descend ? std::ranges::any_of(change.children, is_reported)
                                            : change.weight != Weight::renumbering;
}

ShownComparison::ShownComparison(const Comparison& comparison)
    : change_(comparison.change ? &*comparison.change : nullptr), old_root_(comparison.old_root()) {
    const StandIns& stand_ins = comparison.renumbering.stand_ins;
    if (!change_ || stand_ins.empty()) return;
    const Node& old_root = restorer_.emplace(stand_ins).restore(old_root_.node());
    redirect_old_side(restored_change_.emplace(*change_), old_root);
    change_ = &*restored_change_;
    old_root_ = comparison.reflector->root(old_root);
}

std::string Visit::name() const {
    if (!parent || !may_have_name(*parent->before, path.back())) return {};
    return after ? new_names.of_entry(*parent->after, change.new_index)
                 : old_names.of_entry(*parent->before, change.old_index);
}

void visit_root(const Comparison& comparison, const std::function<void(const Visit&)>& visit) {
    const ShownComparison shown(comparison);
    EntityNames old_names(shown.old_root(), &comparison.renumbering, shown.restorer());
    EntityNames new_names(comparison.new_root());
    visit({*shown.change(), nullptr, {}, shown.old_root(), comparison.new_root(), old_names, new_names});
}

void visit_children(const Visit& parent, const std::function<void(const Visit&)>& visit,
                    const std::function<bool(const Change&)>& wanted) {
    const ChildSteps steps(parent.change);
    Path path = parent.path;
    path.emplace_back();
    for (const Change& child : parent.change.children) {
        if (!is_reported(child) || (wanted && !wanted(child))) continue;
        path.back() = steps(child);
        Visit inner{child, &parent, path, std::nullopt, std::nullopt, parent.old_names, parent.new_names};
        if (child.before) inner.before = parent.before->child(child.old_index);
        if (child.after) inner.after = parent.after->child(child.new_index, child.position());
        visit(inner);
    }
}

void visit_leaves(const Comparison& comparison, const std::function<void(const Visit&)>& visit) {
    const std::function<void(const Visit&)> descend = [&](const Visit& at) {
        at.change.op == Change::Op::descend ? visit_children(at, descend) : visit(at);
    };
    if (comparison.change) visit_root(comparison, descend);
}

}  // namespace reflectdiff
