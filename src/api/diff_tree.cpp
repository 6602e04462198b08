#include "api/diff_tree.hpp"

#include "diff/walk.hpp"
#include "report/reports.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff {
namespace {

DiffTree owned_tree(const Visit& visit) {
    const Change& change = visit.change;
    const auto json = [](const Node* node) { return node ? to_json(*node) : std::string(); };
    DiffTree tree{.op = public_op(change.op),
                  .kind = change.kind,
                  .path = to_string(visit.path),
                  .is_derived = change.weight == Weight::derived};
    if (change.op == Change::Op::descend) {
        visit_children(visit, [&](const Visit& child) { tree.children.push_back(owned_tree(child)); });
    } else if (change.op == Change::Op::move) {
        tree.moved_to = change.new_index;
    } else {
        tree.old_value = json(change.before);
        tree.new_value = json(change.after);
        if (change.op == Change::Op::replace && is_variant_swap(*visit.before, *visit.after)) {
            tree.op = DiffTree::Op::modified;
            tree.kind = Kind::enumeration;
        }
    }
    return tree;
}

}  // namespace

DiffTree::Op public_op(Change::Op op) {
    switch (op) {
        case Change::Op::replace: return DiffTree::Op::replaced;
        case Change::Op::insert: return DiffTree::Op::inserted;
        case Change::Op::remove: return DiffTree::Op::deleted;
        case Change::Op::move: return DiffTree::Op::moved;
        default: return DiffTree::Op::modified;
    }
}

DiffTree diff_tree_of(const Comparison& comparison) {
    DiffTree tree;
    if (comparison.changes().total() > 0) visit_root(comparison, [&](const Visit& root) { tree = owned_tree(root); });
    return tree;
}

}  // namespace reflectdiff
