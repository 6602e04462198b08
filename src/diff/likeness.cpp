#include "diff/likeness.hpp"

#include <algorithm>

#include "syntax/equality.hpp"

namespace reflectdiff {
namespace {

constexpr double alike = 0.25;
/// Up to this many pairs, all are tried.
constexpr std::size_t most_pairs = 40'000;

/// The share of two sorted lists that they have in common.
double overlap(const std::vector<Hash>& a, const std::vector<Hash>& b) {
    if (a.empty() || b.empty()) return a.size() == b.size() ? 1 : 0;
    std::size_t common = 0;
    for (auto left = a.begin(), right = b.begin(); left != a.end() && right != b.end();) {
        common += *left == *right ? 1 : 0;
        const Hash least = std::min(*left, *right);
        left += *left == least ? 1 : 0;
        right += *right == least ? 1 : 0;
    }
    return 2 * static_cast<double>(common) / static_cast<double>(a.size() + b.size());
}

std::vector<Sketch> sketches_of(std::span<const Node* const> nodes) {
    std::vector<Sketch> sketches;
    sketches.reserve(nodes.size());
    for (const Node* node : nodes) sketches.emplace_back(*node);
    return sketches;
}

/// The order-keeping pairs with the greatest total likeness.
std::vector<Index> pair_best(const std::vector<Sketch>& removed, const std::vector<Sketch>& added) {
    const std::size_t width = added.size() + 1;
    std::vector<double> best((removed.size() + 1) * width);
    const auto with_pair = [&](std::size_t i, std::size_t j) {
        const double score = removed[i].likeness(added[j]);
        return score >= alike ? score + best[(i + 1) * width + j + 1] : 0;
    };
    for (std::size_t i = removed.size(); i-- > 0;) {
        for (std::size_t j = added.size(); j-- > 0;) {
            best[i * width + j] = std::max({with_pair(i, j), best[(i + 1) * width + j], best[i * width + j + 1]});
        }
    }
    std::vector<Index> partners(added.size(), no_index);
    for (std::size_t i = 0, j = 0; i < removed.size() && j < added.size() && best[i * width + j] > 0;) {
        if (with_pair(i, j) >= best[i * width + j]) {
            partners[j++] = static_cast<Index>(i++);
        } else {
            ++(best[(i + 1) * width + j] >= best[i * width + j + 1] ? i : j);
        }
    }
    return partners;
}

/// Walks both lists, skipping a few elements of the longer one wherever that gives a clearly better pair.
std::vector<Index> pair_nearby(const std::vector<Sketch>& removed, const std::vector<Sketch>& added) {
    constexpr std::size_t window = 8;
    constexpr double clearly = 0.1;
    std::vector<Index> partners(added.size(), no_index);
    for (std::size_t i = 0, j = 0; i < removed.size() && j < added.size(); ++i, ++j) {
        const std::size_t left = removed.size() - i;
        const std::size_t right = added.size() - j;
        double score = removed[i].likeness(added[j]);
        std::size_t skip = 0;
        for (std::size_t ahead = 1; ahead <= std::min(window, std::max(left, right) - std::min(left, right)); ++ahead) {
            const double other =
                left > right ? removed[i + ahead].likeness(added[j]) : removed[i].likeness(added[j + ahead]);
            if (other < score + clearly) continue;
            score = other;
            skip = ahead;
        }
        (left > right ? i : j) += skip;
        if (score >= alike) partners[j] = static_cast<Index>(i);
    }
    return partners;
}

}  // namespace

Sketch::Sketch(const Node& node) : node_(&node) {
    if (!node.is_container()) return;
    const ScopedUnfold open(node);
    if (node.is_list()) keys_.push_back(open->size());
    for (std::size_t i = 0; node.is_map() && i < std::min<std::size_t>(open->size(), 256); ++i)
        keys_.push_back(hash_bytes(open->key(i).text()));
    add(*open, 0);
    std::ranges::sort(keys_);
    std::ranges::sort(scalars_);
}

void Sketch::add(const Node& node, Hash path) {
    constexpr std::size_t most_scalars = 256;
    constexpr std::size_t most_entries = 48;
    if (!node.is_container()) return scalars_.push_back(combine(path, hash_scalar(node.shape(), node.text())));
    const ScopedUnfold open(node);
    // Elements are taken without their index, so that one insertion does not make all the rest differ.
    for (std::size_t i = 0; i < std::min(open->size(), most_entries) && scalars_.size() < most_scalars; ++i) {
        add(open->value(i), combine(path, open->is_map() ? hash_bytes(open->key(i).text()) : 0));
    }
}

double Sketch::likeness(const Sketch& other) const {
    if (!node_->is_container() || !same_kind(*node_, *other.node_)) return 0;
    return 0.3 * overlap(keys_, other.keys_) + 0.7 * overlap(scalars_, other.scalars_);
}

std::vector<Index> pair_alike(std::span<const Node* const> removed, std::span<const Node* const> added) {
    const auto pair = removed.size() * added.size() <= most_pairs ? pair_best : pair_nearby;
    return pair(sketches_of(removed), sketches_of(added));
}

std::vector<Index> pair_strays(std::span<const Node* const> removed, std::span<const Node* const> added,
                               double least_likeness) {
    std::vector<Index> partners(added.size(), no_index);
    if (removed.empty() || added.empty() || removed.size() * added.size() > most_pairs) return partners;
    const std::vector<Sketch> sketches = sketches_of(removed);
    std::vector<bool> taken(removed.size());
    for (std::size_t j = 0; j < added.size(); ++j) {
        const Sketch sketch(*added[j]);
        double best = 0;
        for (Index i = 0; i < removed.size(); ++i) {
            const double score = taken[i] ? 0 : sketches[i].likeness(sketch);
            if (score < least_likeness || score <= best) continue;
            best = score;
            partners[j] = i;
        }
        if (partners[j] != no_index) taken[partners[j]] = true;
    }
    return partners;
}

}  // namespace reflectdiff
