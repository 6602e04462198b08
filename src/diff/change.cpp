#include "diff/change.hpp"

#include <algorithm>

namespace reflectdiff {

void Tally::add(const Change& change) {
    if (change.op == Change::Op::descend) {
        for (const Change& child : change.children) add(child);
    } else if (change.weight == Weight::derived) {
        ++derived;
    } else if (change.weight == Weight::real) {
        switch (change.op) {
            case Change::Op::insert: ++inserted; break;
            case Change::Op::remove: ++removed; break;
            case Change::Op::move: ++moved; break;
            default: ++modified;
        }
    }
}

Tally tally(const Change& change) {
    Tally counts;
    counts.add(change);
    return counts;
}

bool has_repeated_keys(const Change& change) {
    return (change.repeats && change.pairing == Pairing::keys) ||
           std::ranges::any_of(change.children, has_repeated_keys);
}

ChildSteps::ChildSteps(const Change& parent)
    : by_index_(parent.before->is_list() && !parent.fields),
      old_(*parent.before, parent.fields.get(), parent.repeats),
      new_(*parent.after, parent.fields.get(), parent.repeats) {}

Step ChildSteps::operator()(const Change& child) const {
    return child.op == Change::Op::insert && !by_index_ ? new_(child.new_index) : old_(child.position());
}

}  // namespace reflectdiff
