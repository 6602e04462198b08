#include "diff/sequence.hpp"

#include <algorithm>
#include <numeric>

#include "base/text.hpp"
#include "diff/likeness.hpp"
#include "diff/subsequence.hpp"

namespace reflectdiff {
namespace {

bool written_alike(const Node& a, const Node& b) {
    return a.is_container() ? a.same_bytes(b)
                            : a.shape() == b.shape() && a.text() == b.text() && !a.decoration() && !b.decoration();
}

/// A list of numbers in which this many or fewer differ is always compared by position.
constexpr std::size_t most_parts_of_a_vector = 16;

/// Works on the middle of the lists, between the ends that they share.
class SequenceAligner {
public:
    SequenceAligner(const Value& before, const Value& after, Hasher& hasher, const ValuesEqual& equal)
        : before_(before),
          after_(after),
          old_(before.node().children()),
          new_(after.node().children()),
          hasher_(hasher),
          equal_(equal) {}

    Alignment run() {
        const std::size_t shorter = std::min(old_.size(), new_.size());
        while (head_ < shorter && written_alike(old_[head_], new_[head_])) ++head_;
        while (head_ + tail_ < shorter && written_alike(old_[old_.size() - 1 - tail_], new_[new_.size() - 1 - tail_]))
            ++tail_;
        old_ = old_.subspan(head_, old_.size() - head_ - tail_);
        new_ = new_.subspan(head_, new_.size() - head_ - tail_);
        const bool same_length = old_.size() == new_.size();
        if (same_length && old_.size() <= 1) return align_positions(before_.size(), after_.size());

        sources_.assign(new_.size(), no_index);
        stays_.resize(new_.size());
        if (!old_.empty() && !new_.empty()) {
            old_hashes_ = hasher_.elements(before_, head_, head_ + old_.size());
            new_hashes_ = hasher_.elements(after_, head_, head_ + new_.size());
            if (same_length && has_only_edits_in_place()) return align_positions(before_.size(), after_.size());
            align_middle();
        }
        if (same_length && reads_better_by_position()) return align_positions(before_.size(), after_.size());
        return whole_alignment();
    }

private:
    [[nodiscard]] bool really_equal(Index i, Index j) const {
        return !hasher_.met_tolerance() || equal_(before_.child(head_ + i), after_.child(head_ + j, head_ + i));
    }

    /// Whether each element that differs from the one in its place is unlike all the old ones. Any script needs a
    /// change for each of those, so none is shorter than the one by position, and the search for it can be spared.
    [[nodiscard]] bool has_only_edits_in_place() const {
        constexpr std::size_t tried_first = 8;
        if (hasher_.met_tolerance()) return false;
        std::vector<Hash> edited;
        for (std::size_t j = 0; j < new_.size(); ++j) {
            if (old_hashes_[j] == new_hashes_[j]) continue;
            // A list that has shifted shows it at once.
            if (edited.size() < tried_first && std::ranges::count(old_hashes_, new_hashes_[j]) > 0) return false;
            edited.push_back(new_hashes_[j]);
        }
        const HashIndex index(std::move(edited));
        return std::ranges::all_of(old_hashes_, [&](Hash hash) { return index.first(hash) == no_index; });
    }

    void align_middle() {
        Confirm confirm;
        if (hasher_.met_tolerance()) confirm = [this](Index i, Index j) { return really_equal(i, j); };
        Subsequence common = common_subsequence(old_hashes_, new_hashes_, confirm);
        shortest_ = common.longest;
        sources_ = std::move(common.partners);
        taken_.resize(old_.size());
        for (std::size_t j = 0; j < new_.size(); ++j) {
            if (sources_[j] != no_index) pair(sources_[j], j, true);
        }
        find_moves();
        for (std::size_t j = 0, old_begin = 0, new_begin = 0; j <= new_.size(); ++j) {
            if (j < new_.size() && !stays_[j]) continue;
            const std::size_t old_end = j < new_.size() ? sources_[j] : old_.size();
            if (old_begin < old_end && new_begin < j) pair_in_gap(free_in(old_begin, old_end, new_begin, j));
            old_begin = old_end + 1;
            new_begin = j + 1;
        }
        const Unpaired rest = free_in(0, old_.size(), 0, new_.size());
        adopt(rest, pair_strays(rest.removed, rest.added), false);
    }

    void pair(std::size_t i, std::size_t j, bool stays) {
        sources_[j] = static_cast<Index>(i);
        stays_[j] = stays;
        taken_[i] = true;
    }

    struct Unpaired {
        std::vector<const Node*> removed;
        std::vector<const Node*> added;
    };

    [[nodiscard]] Unpaired free_in(std::size_t old_begin, std::size_t old_end, std::size_t new_begin,
                                   std::size_t new_end) const {
        Unpaired free;
        for (std::size_t i = old_begin; i < old_end; ++i) {
            if (!taken_[i]) free.removed.push_back(&old_[i]);
        }
        for (std::size_t j = new_begin; j < new_end; ++j) {
            if (sources_[j] == no_index) free.added.push_back(&new_[j]);
        }
        return free;
    }

    [[nodiscard]] Index old_index(const Node* node) const { return static_cast<Index>(node - old_.data()); }
    [[nodiscard]] Index new_index(const Node* node) const { return static_cast<Index>(node - new_.data()); }

    void adopt(const Unpaired& free, std::span<const Index> partners, bool stay) {
        for (std::size_t k = 0; k < partners.size(); ++k) {
            if (partners[k] != no_index) pair(old_index(free.removed[partners[k]]), new_index(free.added[k]), stay);
        }
    }

    void find_moves() {
        const Unpaired free = free_in(0, old_.size(), 0, new_.size());
        std::vector<Hash> removed;
        std::vector<Hash> added;
        for (const Node* node : free.removed) removed.push_back(old_hashes_[old_index(node)]);
        for (const Node* node : free.added) added.push_back(new_hashes_[new_index(node)]);
        std::vector<Index> partners = HashIndex(std::move(removed)).pair_in_order(added);
        for (std::size_t k = 0; k < partners.size(); ++k) {
            if (partners[k] != no_index &&
                !really_equal(old_index(free.removed[partners[k]]), new_index(free.added[k])))
                partners[k] = no_index;
        }
        adopt(free, partners, false);
    }

    /// As many scalars as there were before are edits of them; containers are paired if they are alike.
    void pair_in_gap(const Unpaired& free) {
        const auto is_scalar = [](const Node* node) { return !node->is_container(); };
        if (!std::ranges::all_of(free.removed, is_scalar) || !std::ranges::all_of(free.added, is_scalar)) {
            adopt(free, pair_alike(free.removed, free.added), true);
        } else if (free.removed.size() == free.added.size()) {
            adopt(free, align_positions(free.removed.size(), free.added.size()).sources, true);
        }
    }

    /// Numbers in a list that keeps its length are a vector or a grid, whose parts do not move: `[1, 0, 0]` to
    /// `[0, 0, 1]` is two changes and no move. Only a long run that shifted, as in a queue, says otherwise.
    [[nodiscard]] bool reads_better_by_position() const {
        const std::size_t differing = differing_positions();
        if (!is_list_of_numbers(before_) || !is_list_of_numbers(after_)) return differing <= script_length();
        return differing <= std::max(most_parts_of_a_vector, 4 * script_length());
    }

    [[nodiscard]] std::size_t differing_positions() const {
        std::size_t count = 0;
        for (Index i = 0; i < old_.size(); ++i)
            count += old_hashes_[i] != new_hashes_[i] || !really_equal(i, i) ? 1 : 0;
        return count;
    }

    [[nodiscard]] std::size_t script_length() const {
        auto count = static_cast<std::size_t>(std::count(taken_.begin(), taken_.end(), false));
        for (Index j = 0; j < new_.size(); ++j) {
            const Index i = sources_[j];
            count += (stays_[j] ? 0 : 1) +
                     (i != no_index && (old_hashes_[i] != new_hashes_[j] || !really_equal(i, j)) ? 1 : 0);
        }
        return count;
    }

    [[nodiscard]] Alignment whole_alignment() const {
        Alignment alignment{.pairing = Pairing::sequence,
                            .sources = std::vector<Index>(after_.size()),
                            .stays = std::vector<bool>(after_.size(), true),
                            .shortest = shortest_};
        std::iota(alignment.sources.begin(), alignment.sources.end(), Index{0});
        std::iota(alignment.sources.end() - static_cast<std::ptrdiff_t>(tail_), alignment.sources.end(),
                  static_cast<Index>(before_.size() - tail_));
        for (std::size_t j = 0; j < new_.size(); ++j) {
            alignment.sources[head_ + j] = sources_[j] == no_index ? no_index : static_cast<Index>(head_ + sources_[j]);
            if (!stays_[j]) alignment.stays[head_ + j] = false;
        }
        return alignment;
    }

    const Value& before_;
    const Value& after_;
    std::span<const Node> old_;
    std::span<const Node> new_;
    Hasher& hasher_;
    const ValuesEqual& equal_;
    std::size_t head_ = 0;
    std::size_t tail_ = 0;
    std::vector<Hash> old_hashes_;
    std::vector<Hash> new_hashes_;
    std::vector<Index> sources_;
    std::vector<bool> stays_;
    std::vector<bool> taken_;  ///< For each old element: whether it has a partner.
    bool shortest_ = true;
};

}  // namespace

Alignment align_positions(std::size_t old_size, std::size_t new_size) {
    Alignment alignment{.pairing = Pairing::position, .sources = std::vector<Index>(new_size, no_index)};
    std::iota(alignment.sources.begin(),
              alignment.sources.begin() + static_cast<std::ptrdiff_t>(std::min(old_size, new_size)), Index{0});
    return alignment;
}

bool is_list_of_numbers(const Value& list) {
    const auto is_number = [](const Node& node) { return node.shape() == Shape::number; };
    return std::ranges::all_of(list.node().children(), is_number) && (list.size() == 0 || !list.child(0).refers());
}

std::optional<Alignment> align_resized_grids(const Value& before, const Value& after) {
    const std::size_t old_width = before.grid_width().value_or(0);
    const std::size_t new_width = after.grid_width().value_or(0);
    if (old_width == 0 || new_width == 0 || old_width == new_width) return std::nullopt;
    Alignment alignment{.pairing = Pairing::sequence,
                        .sources = std::vector<Index>(after.size(), no_index),
                        .stays = std::vector<bool>(after.size())};
    for (std::size_t cell = 0; cell < after.size(); ++cell) {
        const std::size_t x = cell % new_width;
        const std::size_t y = cell / new_width;
        if (x >= old_width || y > before.size() / old_width || y * old_width + x >= before.size()) continue;
        alignment.sources[cell] = static_cast<Index>(y * old_width + x);
        alignment.stays[cell] = true;
    }
    return alignment;
}

Alignment align_sequences(const Value& before, const Value& after, Hasher& hasher, const ValuesEqual& equal) {
    const bool is_short = before.size() == after.size() && before.size() <= most_parts_of_a_vector;
    if (is_short && is_list_of_numbers(before) && is_list_of_numbers(after))
        return align_positions(before.size(), after.size());
    return SequenceAligner(before, after, hasher, equal).run();
}

}  // namespace reflectdiff
