// Myers' algorithm finds a shortest edit script in O((N + M) D) time for D edits. That is quick for two saves of one
// world and quadratic for two unrelated lists, so the search is made in up to three rounds, each with a limit on
// effort:
//
//  1. as it is, which settles nearly equal lists without building any table;
//  2. without the elements that the other side lacks, which changes no result;
//  3. cut at the elements that are unique on both sides, and between them giving up early on each middle snake.
//
// Only the third may miss the shortest script.
#include "diff/subsequence.hpp"

#include <algorithm>
#include <cstddef>
#include <optional>

namespace reflectdiff {
namespace {

using Offset = std::ptrdiff_t;

/// The elements `a_begin` to `a_end` of one sequence, against `b_begin` to `b_end` of the other.
struct Box {
    Offset a_begin, a_end, b_begin, b_end;
};

struct Point {
    Offset a, b;
};

class Myers {
public:
    Myers(std::span<const Hash> a, std::span<const Hash> b, const Confirm& confirm) : a_(a), b_(b), confirm_(confirm) {}

    /// Returns false if that takes more than `effort` steps.
    bool solve_exactly(std::size_t effort) {
        effort_ = static_cast<Offset>(effort);
        most_edits_ = std::numeric_limits<Offset>::max();
        partners.assign(b_.size(), no_index);
        return solve({0, std::ssize(a_), 0, std::ssize(b_)});
    }

    void solve_between(std::span<const Point> anchors) {
        constexpr Offset edits_before_giving_up = 64;
        effort_ = std::numeric_limits<Offset>::max();
        most_edits_ = edits_before_giving_up;
        partners.assign(b_.size(), no_index);
        Point from{0, 0};
        for (const Point& anchor : anchors) {
            solve({from.a, anchor.a, from.b, anchor.b});
            pair(anchor.a, anchor.b);
            from = {anchor.a + 1, anchor.b + 1};
        }
        solve({from.a, std::ssize(a_), from.b, std::ssize(b_)});
    }

    [[nodiscard]] bool same(Offset i, Offset j) const {
        return a_[i] == b_[j] && (!confirm_ || confirm_(static_cast<Index>(i), static_cast<Index>(j)));
    }

    std::vector<Index> partners;

private:
    void pair(Offset i, Offset j) { partners[j] = static_cast<Index>(i); }

    bool solve(Box whole) {
        std::vector<Box> pending{whole};
        while (!pending.empty()) {
            auto [a_begin, a_end, b_begin, b_end] = pending.back();
            pending.pop_back();
            while (a_begin < a_end && b_begin < b_end && same(a_begin, b_begin)) pair(a_begin++, b_begin++);
            while (a_begin < a_end && b_begin < b_end && same(a_end - 1, b_end - 1)) pair(--a_end, --b_end);
            if (a_begin == a_end || b_begin == b_end) continue;
            const std::optional<Point> middle = find_middle({a_begin, a_end, b_begin, b_end});
            if (!middle) return false;
            pending.push_back({middle->a, a_end, middle->b, b_end});
            pending.push_back({a_begin, middle->a, b_begin, middle->b});
        }
        return true;
    }

    /// For each diagonal, how far along the first sequence a path has come, counted from its own end of the box.
    class Front {
    public:
        static constexpr Offset unreached = -1;

        void reset() { reach_.clear(); }
        [[nodiscard]] Offset at(Offset diagonal) const {
            return slot(diagonal) < reach_.size() ? reach_[slot(diagonal)] : unreached;
        }
        void set(Offset diagonal, Offset reach) {
            if (slot(diagonal) >= reach_.size()) reach_.resize(2 * slot(diagonal) + 16, unreached);
            reach_[slot(diagonal)] = reach;
        }

    private:
        static std::size_t slot(Offset diagonal) {
            return static_cast<std::size_t>(diagonal < 0 ? -2 * diagonal - 1 : 2 * diagonal);
        }
        std::vector<Offset> reach_;
    };

    /// Extends the path on `diagonal` by one edit and then by as many matches as follow.
    template <bool forward>
    Offset advance(const Box& box, Offset edits, Offset diagonal) {
        Front& front = forward ? forward_ : backward_;
        const Offset width = box.a_end - box.a_begin;
        const Offset height = box.b_end - box.b_begin;
        const Offset by_insert = front.at(diagonal + 1);
        const Offset by_delete = front.at(diagonal - 1);
        Offset x = edits == 0 ? 0 : front.at(diagonal);
        if (by_insert >= 0 && by_insert - diagonal <= height) x = std::max(x, by_insert);
        if (by_delete >= 0 && by_delete < width) x = std::max(x, by_delete + 1);
        if (x < 0) return Front::unreached;
        const Offset start = x;
        const Offset stop = std::min(width, height + diagonal);
        while (x < stop && (forward ? same(box.a_begin + x, box.b_begin + x - diagonal)
                                    : same(box.a_end - 1 - x, box.b_end - 1 - x + diagonal)))
            ++x;
        effort_ -= 1 + x - start;
        front.set(diagonal, x);
        return x;
    }

    /// A point that a shortest script passes half way. The box must differ at both ends.
    std::optional<Point> find_middle(const Box& box) {
        const Offset width = box.a_end - box.a_begin;
        const Offset height = box.b_end - box.b_begin;
        const Offset skew = width - height;
        forward_.reset();
        backward_.reset();
        Point furthest{0, 0};
        for (Offset edits = 0; edits <= most_edits_; ++edits) {
            if (effort_ < 0) return std::nullopt;
            // Diagonals outside the box are skipped two at a time, which keeps their parity.
            const Offset lowest = edits <= height ? -edits : -height + ((edits - height) & 1);
            const Offset highest = std::min(edits, width);
            for (Offset diagonal = lowest; diagonal <= highest; diagonal += 2) {
                const Offset x = advance<true>(box, edits, diagonal);
                if (x < 0) continue;
                if (2 * x - diagonal > furthest.a + furthest.b) furthest = {x, x - diagonal};
                const Offset other = backward_.at(skew - diagonal);
                if (other >= 0 && x + other >= width) return Point{box.a_begin + x, box.b_begin + x - diagonal};
            }
            for (Offset diagonal = lowest; diagonal <= highest; diagonal += 2) {
                const Offset x = advance<false>(box, edits, diagonal);
                const Offset other = forward_.at(skew - diagonal);
                if (x >= 0 && other >= 0 && x + other >= width) return Point{box.a_end - x, box.b_end - x + diagonal};
            }
        }
        return Point{box.a_begin + furthest.a, box.b_begin + furthest.b};
    }

    std::span<const Hash> a_;
    std::span<const Hash> b_;
    const Confirm& confirm_;
    Front forward_;
    Front backward_;
    Offset effort_ = 0;
    Offset most_edits_ = 0;
};

/// The elements of a sequence that also occur in another.
struct Shared {
    Shared(std::span<const Hash> all, const HashIndex& other) {
        for (Index i = 0; i < all.size(); ++i) {
            if (other.first(all[i]) == no_index) continue;
            hashes.push_back(all[i]);
            origins.push_back(i);
        }
    }

    std::vector<Hash> hashes;
    std::vector<Index> origins;
};

std::vector<Point> unique_anchors(const Shared& a, const Shared& b, const Myers& search) {
    const HashIndex in_a(a.hashes);
    const HashIndex in_b(b.hashes);
    std::vector<Index> twins(b.hashes.size(), no_index);
    for (Index j = 0; j < twins.size(); ++j) {
        const Index i = in_a.first(b.hashes[j]);
        if (in_b.is_unique(j) && in_a.is_unique(i) && search.same(i, j)) twins[j] = i;
    }
    const std::vector<bool> rising = longest_rising(twins);
    std::vector<Point> anchors;
    for (Index j = 0; j < twins.size(); ++j) {
        if (rising[j]) anchors.push_back({twins[j], j});
    }
    return anchors;
}

}  // namespace

Subsequence common_subsequence(std::span<const Hash> a, std::span<const Hash> b, const Confirm& confirm, std::size_t patience) {
    const std::size_t size = a.size() + b.size();
    if (Myers quick(a, b, confirm); quick.solve_exactly(16 * size + 100'000)) return {std::move(quick.partners)};

    const Shared shared_a(a, HashIndex({b.begin(), b.end()}));
    const Shared shared_b(b, HashIndex({a.begin(), a.end()}));
    Confirm confirm_shared;
    if (confirm) confirm_shared = [&](Index i, Index j) { return confirm(shared_a.origins[i], shared_b.origins[j]); };
    Myers search(shared_a.hashes, shared_b.hashes, confirm_shared);
    Subsequence result{std::vector<Index>(b.size(), no_index)};
    if (!search.solve_exactly(32 * size + patience)) {
        const bool all_unique =
            !HashIndex(shared_a.hashes).has_repeats() && shared_a.hashes.size() == shared_b.hashes.size();
        search.solve_between(unique_anchors(shared_a, shared_b, search));
        result.longest = all_unique;
    }
    for (std::size_t j = 0; j < search.partners.size(); ++j) {
        if (search.partners[j] != no_index) result.partners[shared_b.origins[j]] = shared_a.origins[search.partners[j]];
    }
    return result;
}

std::vector<bool> longest_rising(std::span<const Index> values) {
    // `ends[n]` is where the best subsequence of length n + 1 so far ends, and `end_values[n]` its last value.
    std::vector<Index> ends;
    std::vector<Index> end_values;
    std::vector<Index> previous(values.size(), no_index);
    for (Index i = 0; i < values.size(); ++i) {
        if (values[i] == no_index) continue;
        std::size_t length = ends.size();
        if (length > 0 && end_values.back() > values[i]) {
            length = static_cast<std::size_t>(std::ranges::lower_bound(end_values, values[i]) - end_values.begin());
        } else {
            ends.emplace_back();
            end_values.emplace_back();
        }
        ends[length] = i;
        end_values[length] = values[i];
        if (length > 0) previous[i] = ends[length - 1];
    }
    std::vector<bool> marks(values.size());
    for (Index i = ends.empty() ? no_index : ends.back(); i != no_index; i = previous[i]) marks[i] = true;
    return marks;
}

}  // namespace reflectdiff
