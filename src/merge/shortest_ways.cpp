// The usual table of edit distances, filled once from the start and once from the end. A step lies on a shortest way
// if the cost up to it, its own and the cost after it add up to the least. Only a band round the diagonal is kept,
// which is widened until no way outside it could be as short.
#include "merge/shortest_ways.hpp"

#include <algorithm>

namespace reflectdiff {
namespace {

using Cost = std::uint32_t;
using BecomingAt = std::function<Becoming(std::size_t, std::size_t)>;
constexpr Cost unreachable = std::numeric_limits<Cost>::max() / 4;

Cost cost_of(Becoming becoming) {
    return becoming == Becoming::kept ? 0 : becoming == Becoming::edited ? 1 : unreachable;
}

/// The least cost of turning the first `i` old elements into the first `j` new ones.
class CostBand {
public:
    CostBand(std::size_t old_size, std::size_t new_size, std::size_t slack, const BecomingAt& becoming)
        : new_size_(new_size),
          behind_(old_size - std::min(old_size, new_size) + slack),
          ahead_(new_size - std::min(old_size, new_size) + slack),
          costs_((old_size + 1) * (behind_ + ahead_ + 1), unreachable) {
        for (std::size_t i = 0; i <= old_size; ++i) {
            for (std::size_t j = first(i); j <= last(i); ++j) {
                Cost least = i + j == 0 ? 0 : unreachable;
                if (i > 0) least = std::min(least, at(i - 1, j) + 1);
                if (j > 0) least = std::min(least, at(i, j - 1) + 1);
                if (i > 0 && j > 0) least = std::min(least, at(i - 1, j - 1) + cost_of(becoming(i - 1, j - 1)));
                costs_[slot(i, j)] = least;
            }
        }
    }

    [[nodiscard]] std::size_t first(std::size_t i) const { return i - std::min(i, behind_); }
    [[nodiscard]] std::size_t last(std::size_t i) const { return std::min(new_size_, i + ahead_); }
    [[nodiscard]] Cost at(std::size_t i, std::size_t j) const {
        return j >= first(i) && j <= last(i) ? costs_[slot(i, j)] : unreachable;
    }

private:
    [[nodiscard]] std::size_t slot(std::size_t i, std::size_t j) const {
        return i * (behind_ + ahead_ + 1) + (j + behind_ - i);
    }

    std::size_t new_size_;
    std::size_t behind_;
    std::size_t ahead_;
    std::vector<Cost> costs_;
};

std::vector<ElementFate> read_fates(std::size_t old_size, std::size_t new_size, const CostBand& forward,
                                    const CostBand& backward, const BecomingAt& becoming) {
    const Cost least = forward.at(old_size, new_size);
    const auto rest = [&](std::size_t i, std::size_t j) { return backward.at(old_size - i, new_size - j); };
    const auto pairs = [&](std::size_t i, std::size_t j) {
        return j < new_size && forward.at(i, j) + cost_of(becoming(i, j)) + rest(i + 1, j + 1) == least;
    };
    const auto deletes = [&](std::size_t i, std::size_t j) { return forward.at(i, j) + 1 + rest(i + 1, j) == least; };

    std::vector<ElementFate> fates(old_size);
    std::size_t next = 0;
    for (std::size_t i = 0; i < old_size; ++i) {
        std::size_t partners = 0;
        bool may_be_deleted = false;
        for (std::size_t j = forward.first(i); j <= forward.last(i); ++j) {
            partners += pairs(i, j) ? 1 : 0;
            may_be_deleted |= deletes(i, j);
        }
        fates[i].is_certain = partners + (may_be_deleted ? 1 : 0) == 1;
        while (!pairs(i, next) && !deletes(i, next)) ++next;
        if (pairs(i, next)) fates[i].partner = static_cast<Index>(next++);
    }
    return fates;
}

}  // namespace

std::optional<std::vector<ElementFate>> fates_on_shortest_ways(std::size_t old_size, std::size_t new_size,
                                                               const BecomingAt& becoming) {
    constexpr std::size_t most_cells = 16'000'000;
    const std::size_t growth = std::max(old_size, new_size) - std::min(old_size, new_size);
    for (std::size_t slack = 2; (old_size + 1) * (growth + 2 * slack + 1) <= most_cells; slack *= 4) {
        const CostBand forward(old_size, new_size, slack, becoming);
        // To leave the band and come back takes more steps than this.
        if (forward.at(old_size, new_size) > growth + 2 * slack + 1) continue;
        const CostBand backward(old_size, new_size, slack, [&](std::size_t i, std::size_t j) {
            return becoming(old_size - 1 - i, new_size - 1 - j);
        });
        return read_fates(old_size, new_size, forward, backward, becoming);
    }
    return std::nullopt;
}

}  // namespace reflectdiff
