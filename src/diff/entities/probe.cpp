#include "diff/entities/probe.hpp"

#include <algorithm>

#include "diff/entities/world.hpp"
#include <set>

namespace reflectdiff {
namespace {

struct Signs {
    std::vector<Hash> old_contents;  ///< Of the entities that changed, with ids masked.
    std::vector<Hash> new_contents;
    std::set<std::string> spaces;    ///< Those in which something changed.
    bool indices_shift = false;

    void collect(const Change& change, const Value& before, const Value& after) {
        if (change.op != Change::Op::descend || !before.may_hold_definitions()) return;
        if (before.defines()) spaces.insert(*before.defines());
        for (const Change& child : change.children) {
            if (before.defines() && is_numbered_by_index(before)) indices_shift |= child.old_index != child.new_index;
            if (child.op == Change::Op::move) continue;
            if (before.defines() && child.before) old_contents.push_back(World::masked_hash(before, child.old_index));
            if (before.defines() && child.after) new_contents.push_back(World::masked_hash(after, child.new_index));
            if (child.op == Change::Op::descend)
                collect(child, before.child(child.old_index), after.child(child.new_index));
        }
    }
};

/// Counts the entities of these spaces, but stops once there are more than `most`.
std::size_t count_entities(const Value& value, const std::set<std::string>& spaces, std::size_t most) {
    if (!value.node().is_container() || !value.may_hold_definitions()) return 0;
    std::size_t count = value.defines() && spaces.contains(*value.defines()) ? value.size() : 0;
    for (std::size_t i = 0; i < value.size() && count <= most; ++i) count += count_entities(value.child(i), spaces, most - count);
    return count;
}

}  // namespace

bool may_be_renumbered(const Change& change, const Value& before, const Value& after) {
    Signs signs;
    signs.collect(change, before, after);
    const std::size_t changed = signs.old_contents.size();
    const HashIndex new_contents(std::move(signs.new_contents));
    const auto reappears = [&](Hash content) { return new_contents.first(content) != no_index; };
    const auto explained = static_cast<std::size_t>(std::ranges::count_if(signs.old_contents, reappears));
    // Entities that were both renumbered and edited do not reappear, but then hardly any is left as it was.
    return signs.indices_shift || (explained > 0 && 8 * explained >= changed) ||
           (changed > 0 && count_entities(before, signs.spaces, 2 * changed) <= 2 * changed);
}

}  // namespace reflectdiff
