#include "diff/walk.hpp"

#include <algorithm>

namespace reflectdiff {
namespace {

bool is_reported(const Change& change) {
    return change.op == Change::Op::descend ? std::ranges::any_of(change.children, is_reported)
                                            : change.weight != Weight::renumbering;
}

}  // namespace

void visit_root(const Comparison& comparison, const std::function<void(const Visit&)>& visit) {
    visit({comparison.change.value(), nullptr, {}, comparison.old_root(), comparison.new_root()});
}

void visit_children(const Visit& parent, const std::function<void(const Visit&)>& visit,
                    const std::function<bool(const Change&)>& wanted) {
    const ChildSteps steps(parent.change);
    Path path = parent.path;
    path.emplace_back();
    for (const Change& child : parent.change.children) {
        if (!is_reported(child) || (wanted && !wanted(child))) continue;
        path.back() = steps(child);
        Visit inner{child, &parent, path, std::nullopt, std::nullopt};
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
