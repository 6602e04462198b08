#include "merge/aliases.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "merge/triple.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff {
namespace {

/// The places and values that have one anchor name. In a file of several documents there may be several.
struct Anchored {
    std::set<Hash> paths;  ///< Without indices, which change.
    std::set<Hash> values;
};
using Anchors = std::map<std::string_view, Anchored>;

void collect_anchors(const Node& node, Hash path, Anchors& anchors) {
    if (const Decoration* decoration = node.decoration();
        decoration && !decoration->anchor.empty() && node.identity().empty()) {
        anchors[decoration->anchor].paths.insert(path);
        anchors[decoration->anchor].values.insert(hash_value(node));
    }
    for (std::size_t i = 0; i < node.size(); ++i)
        collect_anchors(node.value(i), node.is_map() ? combine(path, hash_bytes(node.key(i).text())) : path, anchors);
}

bool overlap(const std::set<Hash>& a, const std::set<Hash>& b) {
    return std::ranges::any_of(a, [&](Hash hash) { return b.contains(hash); });
}

/// Whether every name that both have stands for the same thing: it has its old value, or its old place while its old
/// value has not gone to another name.
bool keep_their_meaning(const Anchors& before, const Anchors& after) {
    std::set<Hash> values_under_other_names;
    for (const auto& [name, now] : after) {
        const auto then = before.find(name);
        if (then == before.end() || !overlap(then->second.values, now.values))
            values_under_other_names.insert(now.values.begin(), now.values.end());
    }
    return std::ranges::all_of(before, [&](const Anchors::value_type& then) {
        const auto now = after.find(then.first);
        return now == after.end() || overlap(then.second.values, now->second.values) ||
               (overlap(then.second.paths, now->second.paths) &&
                !overlap(then.second.values, values_under_other_names));
    });
}

}  // namespace

bool have_aliases(const MergeInputs& files) {
    const auto shares_text = [](const Node& document) {
        return document.is_container() && !document.is_self_contained();
    };
    return std::ranges::any_of(all_files, [&](Side side) {
        return files[side].dialect().has_anchors && std::ranges::any_of(files[side].stream().children(), shares_text);
    });
}

std::optional<MergeInputs> keeping_aliases(const MergeInputs& files) {
    MergeInputs written = files;
    Three<Anchors> anchors;
    for (const Side side : all_files) {
        if (files[side].root().shape() == Shape::absent) continue;
        if (!files[side].dialect().has_anchors) return std::nullopt;
        written[side] = files[side].keeping_aliases();
        collect_anchors(written[side].root(), 0, anchors[side]);
    }
    const auto is_new_on_both_sides = [&](const Anchors::value_type& ours) {
        const auto theirs = anchors.theirs.find(ours.first);
        return !anchors.base.contains(ours.first) && theirs != anchors.theirs.end() &&
               !overlap(ours.second.values, theirs->second.values);
    };
    const bool are_steady = keep_their_meaning(anchors.base, anchors.ours) &&
                            keep_their_meaning(anchors.base, anchors.theirs) &&
                            std::ranges::none_of(anchors.ours, is_new_on_both_sides);
    return are_steady ? std::optional(std::move(written)) : std::nullopt;
}

}  // namespace reflectdiff
