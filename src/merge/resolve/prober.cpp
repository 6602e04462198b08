#include "merge/resolve/prober.hpp"

#include <algorithm>
#include <numeric>

#include "reflect/entities.hpp"
#include "reflect/uniqueness.hpp"

namespace reflectdiff::resolve {
namespace {

/// Whether no check of a file's soundness reads this part, as with a position or a colour.
bool is_plain_value(const Fork& part) {
    if (part.kind != Fork::Kind::whole || !part.values.ours || !part.values.theirs) return false;
    for (const Side side : ours_and_theirs) {
        const Value& value = *part.values[side];
        bool is_read = part.entity || value.grid_width() || value.get(&Attributes::entry_of);
        for (std::size_t i = 0; i < value.size(); ++i) is_read |= value.node().value(i).is_container();
        for_each_sure_reference(value, [&](const Reference& /*reference*/) { is_read = true; });
        if (is_read) return false;
    }
    for (const Fork* step = &part; step->outer; step = step->outer) {
        const auto unique_values = [&](Side side) {
            return unique_values_of(*step->outer->values[side], step->origin[side]);
        };
        if (step->outer->values.ours->get(&Attributes::unique) &&
            unique_values(Side::ours) != unique_values(Side::theirs))
            return false;
    }
    return true;
}

}  // namespace

Prober::Prober(const Forks& forks, const Mixer& mixer) : forks_(forks), mixer_(mixer) {
    constexpr std::size_t most_bytes = std::size_t{64} << 20;
    constexpr std::size_t least_cost = 16 << 10;  // Of one mix, however small the file is.
    constexpr std::size_t fewest_mixes = 8;
    mixes_left_ = fewest_mixes + most_bytes / std::max(forks.files().ours.source().text().size(), least_cost);
}

std::vector<const Fork*> Prober::find_dependency(std::vector<Group> groups) {
    // A mix costs a pass over the whole file, so plain values are left out.
    if (!forks_.form().tables() && !forks_.files().ours.keeps_aliases()) {
        std::erase_if(groups, [](const Group& group) {
            return std::ranges::all_of(group, [](const Fork* part) { return is_plain_value(*part); });
        });
    }
    // Any two indices differ in some bit, so every two groups meet in both of the ways in which they can differ.
    for (std::size_t bit = 1; bit < groups.size(); bit *= 2) {
        for (const bool is_set : {true, false}) {
            if (mixes_left_ == 0) {
                std::vector<const Fork*> parts;
                for (std::size_t i = 0; has_found_any_ && i < groups.size(); ++i) parts.push_back(groups[i].front());
                return parts;
            }
            std::vector<const Group*> order;
            std::vector<const Group*> rest;
            for (std::size_t i = 0; i < groups.size(); ++i)
                (((i & bit) != 0) == is_set ? order : rest).push_back(&groups[i]);
            const std::vector<Defect> defects = defects_of(order);
            if (defects.empty()) continue;
            // The defect comes with one of these groups, and goes again with one of the rest.
            const std::size_t count = order.size();
            order.insert(order.end(), rest.begin(), rest.end());
            has_found_any_ = true;
            return {turning_point(defects.front(), order, 0, count).front(),
                    turning_point(defects.front(), order, order.size(), count).front()};
        }
    }
    return {};
}

std::vector<Defect> Prober::defects_of(std::span<const Group* const> for_theirs) {
    if (mixes_left_ > 0) --mixes_left_;
    Picks picks(forks_.all().size());
    for (const Group* group : for_theirs) {
        for (const Fork* part : *group) picks[part->number].side = Side::theirs;
    }
    return mixer_.mix(picks).defects;
}

const Group& Prober::turning_point(const Defect& defect, std::span<const Group* const> order, std::size_t sound,
                                   std::size_t unsound) {
    const auto is_this = [&](const Defect& other) { return is_same_defect(defect, other); };
    while (std::max(sound, unsound) - std::min(sound, unsound) > 1) {
        const std::size_t middle = std::midpoint(sound, unsound);
        (std::ranges::any_of(defects_of(order.first(middle)), is_this) ? unsound : sound) = middle;
    }
    return *order[std::min(sound, unsound)];
}

}  // namespace reflectdiff::resolve
