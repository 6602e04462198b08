#include "merge/portrait.hpp"

#include <algorithm>
#include <set>

#include "reflect/entities.hpp"
#include "reflect/identity_marks.hpp"
#include "reflect/scalars.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

bool is_key_field(const KeyFields* key, const Node& name) {
    const auto is_it = [&](const Path& path) { return path.size() == 1 && path[0].name == name.text(); };
    return key && std::ranges::any_of(key->paths(), is_it);
}

bool may_hold_id(const Value& scalar) {
    return scalar.refers() || (is_beyond_chance(scalar.node().text()) && scalar.node().shape() == Shape::number &&
                               is_possible_reference(scalar));
}

}  // namespace

Portrait::Portrait(const Value& container, std::size_t index, FoundBy found_by) {
    for (const IdentityMark& mark : identity_marks(container, index, found_by.key)) {
        // Beside an id, a first string is more likely a state than a name.
        if (mark.kind == IdentityMark::Kind::first && (found_by.key || found_by.by_id)) continue;
        each_mark_.push_back(combine(hash_bytes(to_string(mark.path)), hash_bytes(mark.text)));
        marks_ += each_mark_.back();
        is_named_ |= mark.kind == IdentityMark::Kind::name;
    }
    // A variant's name counts as much as one of its fields.
    const Node& element = container.node().value(index);
    const bool has_variant = !element.tag().empty() && element.tag() != "Some";
    const double tag_weight = has_variant ? 1.0 / static_cast<double>(unwrapped(element).size() + 1) : 0;
    if (has_variant) parts_.push_back({hash_bytes(element.tag()), tag_weight});
    add(container.child(index), 0, 1 - tag_weight, found_by);
    std::ranges::sort(parts_, {}, [](const Part& part) { return std::pair(part.hash, part.weight); });
    std::ranges::sort(each_mark_);
    std::ranges::sort(paths_);
    paths_.erase(std::ranges::unique(paths_).begin(), paths_.end());
}

void Portrait::add(const Value& value, Hash path, double weight, FoundBy found_by) {
    const ScopedUnfold unfolded(value.node());
    const Value open = value.with_node(*unfolded);
    std::vector<std::size_t> counted;
    for (std::size_t i = 0; i < open.size(); ++i) {
        const bool is_left_out = unfolded->is_map() && (is_key_field(found_by.key, unfolded->key(i)) ||
                                                        (open.child(i).is_derived() && !value.is_derived()));
        if (!is_left_out) counted.push_back(i);
    }
    if (counted.empty()) {
        const bool has_no_value = unfolded->is_container() || (found_by.by_id && may_hold_id(value));
        parts_.push_back({combine(path, has_no_value ? 0 : hash_scalar(value)), weight});
        if (!unfolded->is_container()) paths_.push_back(path);
    }
    std::string scratch;
    for (const std::size_t i : counted) {
        // Only numbers are taken with their index, so that one insertion does not make all the rest differ.
        const Hash step = unfolded->is_map() ? hash_bytes(key_name(unfolded->key(i), scratch))
                          : unfolded->value(i).shape() == Shape::number ? i + 1
                                                                        : 0;
        add(open.child(i), combine(path, step), weight / static_cast<double>(counted.size()),
            {.by_id = found_by.by_id});
    }
}

double Portrait::distance(const Portrait& other) const {
    double own_kept = 0;
    double other_kept = 0;
    for (auto left = parts_.begin(), right = other.parts_.begin();
         left != parts_.end() && right != other.parts_.end();) {
        if (left->hash == right->hash) {
            own_kept += left->weight;
            other_kept += right->weight;
        }
        const Hash least = std::min(left->hash, right->hash);
        left += left->hash == least ? 1 : 0;
        right += right->hash == least ? 1 : 0;
    }
    return std::max(0.0, 1 - std::max(own_kept, other_kept));
}

std::size_t Portrait::differences(const Portrait& other) const {
    std::vector<Part> shared;
    std::ranges::set_intersection(parts_, other.parts_, std::back_inserter(shared), {}, &Part::hash, &Part::hash);
    return std::max(parts_.size(), other.parts_.size()) - shared.size();
}

bool Portrait::contradicts(const Portrait& other) const {
    return !std::ranges::includes(each_mark_, other.each_mark_) && !std::ranges::includes(other.each_mark_, each_mark_);
}

bool Portrait::shares_fields(const Portrait& other) const {
    std::vector<Hash> shared;
    std::ranges::set_intersection(paths_, other.paths_, std::back_inserter(shared));
    return 2 * shared.size() >= std::min(paths_.size(), other.paths_.size());
}

PortraitIndex::PortraitIndex(std::vector<const Portrait*> portraits) : portraits_(std::move(portraits)) {
    for (std::size_t index = 0; index < portraits_.size(); ++index) {
        for (const Portrait::Part& part : portraits_[index]->parts_) {
            std::vector<std::size_t>& holders = holders_[part.hash];
            if (holders.empty() || holders.back() != index) holders.push_back(index);
        }
    }
}

PortraitIndex::Nearest PortraitIndex::nearest(const Portrait& portrait) const {
    constexpr std::size_t most_holders_of_a_rare_value = 128;
    Nearest found;
    std::set<std::size_t> candidates;
    for (const Portrait::Part& part : portrait.parts_) {
        const auto holders = holders_.find(part.hash);
        if (holders == holders_.end()) continue;
        if (holders->second.size() > most_holders_of_a_rare_value) {
            found.runner_up -= part.weight;
        } else {
            candidates.insert(holders->second.begin(), holders->second.end());
        }
    }
    for (const std::size_t candidate : candidates) {
        double distance = portrait.distance(*portraits_[candidate]);
        if (!found.index || distance < found.distance) {
            std::swap(distance, found.distance);
            found.index = candidate;
        }
        found.runner_up = std::min(found.runner_up, distance);
    }
    if (!found.index || candidates.size() == 1) return found;
    // The weights are only a guess at what matters. One that takes no more edits to reach is just as near.
    const std::size_t edits = portrait.differences(*portraits_[*found.index]);
    const auto takes_no_more = [&](std::size_t rival) {
        return rival != *found.index && portrait.differences(*portraits_[rival]) <= edits;
    };
    if (std::ranges::any_of(candidates, takes_no_more)) found.runner_up = found.distance;
    return found;
}

Portrait portrait_of_entity(const Value& container, std::size_t index) {
    const auto& key = container.get(&Attributes::key);
    return {container, index, {.key = key ? &*key : nullptr, .by_id = true}};
}

bool SameIdJudge::is_sure(const Portrait& old_one, const Portrait& new_one) {
    if (old_one.contradicts(new_one)) return false;
    const double distance = old_one.distance(new_one);
    // With no mark in common, or one gained or lost, the values have to speak for it.
    const bool marks_agree =
        old_one.marks() == new_one.marks() && (old_one.has_marks() || old_one.shares_fields(new_one));
    if (!marks_agree && distance > greatest_distance_alike) return false;
    // An entity with no name, and with hardly any of its several values left, may be a new one under a reused id.
    constexpr std::size_t several = 3;
    constexpr double nearly_all = 0.7;
    if (!old_one.is_named() && old_one.field_count() >= several && distance > nearly_all) return false;
    if (effort_ < before_.size() + after_.size()) return old_one.is_named() || distance <= greatest_distance_alike;
    effort_ -= before_.size() + after_.size();
    const auto has_better_match = [&](const Portrait& one, std::span<const Portrait> candidates) {
        return std::ranges::any_of(candidates, [&](const Portrait& rival) {
            return rival.marks() == one.marks() && 2 * one.distance(rival) < distance - 1e-9;
        });
    };
    return !has_better_match(new_one, before_) && !has_better_match(old_one, after_);
}

}  // namespace reflectdiff
