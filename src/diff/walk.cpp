#include "diff/walk.hpp"

#include <algorithm>

namespace reflectdiff {
namespace {

bool is_reported(const Change& change) {
    return change.op == Change::Op::descend ? std::ranges::any_of(change.children, is_reported)
                                            : change.weight != Weight::renumbering;
}

/// Points the old side of `change`, and of all below it, at `node`, which has the same entries as its own.
void redirect_old_side(Change& change, const Node& node) {
    change.before = &node;
    for (Change& child : change.children) {
        if (child.before) redirect_old_side(child, node.value(child.old_index));
    }
}

}  // namespace

std::string Visit::name() const {
    if (!parent || !may_have_name(*parent->before, path.back())) return {};
    return after ? new_names.of_entry(*parent->after, change.new_index)
                 : old_names.of_entry(*parent->before, change.old_index);
}

void visit_root(const Comparison& comparison, const std::function<void(const Visit&)>& visit) {
    const auto start_at = [&](const Change& root, const Value& old_root, const IdRestorer* restorer) {
        EntityNames old_names(old_root, &comparison.renumbering, restorer);
        EntityNames new_names(comparison.new_root());
        visit({root, nullptr, {}, old_root, comparison.new_root(), old_names, new_names});
    };
    const StandIns& stand_ins = comparison.renumbering.stand_ins;
    if (stand_ins.empty()) return start_at(comparison.change.value(), comparison.old_root(), nullptr);

    IdRestorer restorer(stand_ins);
    const Node& old_root = restorer.restore(comparison.old_root().node());
    Change root = comparison.change.value();
    redirect_old_side(root, old_root);
    start_at(root, comparison.reflector->root(old_root), &restorer);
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
