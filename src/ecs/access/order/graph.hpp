#pragma once

#include <bit>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

/// Directed graphs as bit matrices. An ordering between two sets is an edge for every pair of their systems, so these
/// graphs are dense, and whole rows are joined 64 nodes at a time.
namespace reflectdiff::access {

/// It stores only the words from its lowest member to its highest. A game's orderings are mostly among systems that
/// are declared near one another, so most rows stay short however large the schedule is.
class NodeSet {
public:
    /// Every node below `capacity`.
    [[nodiscard]] static NodeSet full(std::size_t capacity);

    [[nodiscard]] bool contains(std::size_t node) const {
        return covers(node) && (words_[node / word_bits - first_] & bit(node)) != 0;
    }
    void insert(std::size_t node) {
        if (!covers(node)) cover(node / word_bits, node / word_bits + 1);
        words_[node / word_bits - first_] |= bit(node);
    }
    void erase(std::size_t node) {
        if (covers(node)) words_[node / word_bits - first_] &= ~bit(node);
    }
    [[nodiscard]] std::size_t count() const;
    /// The lowest member that `other` has too.
    [[nodiscard]] std::optional<std::size_t> first_shared(const NodeSet& other) const;

    NodeSet& operator|=(const NodeSet& other);

    /// Calls `visit` with each member, in ascending order. It must not add to this set.
    template <class Visit>
    void for_each(const Visit& visit) const {
        for (std::size_t index = 0; index < words_.size(); ++index) {
            for (std::uint64_t rest = words_[index]; rest != 0; rest &= rest - 1) {
                visit((first_ + index) * word_bits + static_cast<std::size_t>(std::countr_zero(rest)));
            }
        }
    }

private:
    static constexpr std::size_t word_bits = 64;
    static constexpr std::uint64_t bit(std::size_t node) { return std::uint64_t{1} << (node % word_bits); }

    [[nodiscard]] std::size_t end() const { return first_ + words_.size(); }
    [[nodiscard]] bool covers(std::size_t node) const { return node / word_bits >= first_ && node / word_bits < end(); }
    void cover(std::size_t begin_word, std::size_t end_word);

    std::size_t first_ = 0;  ///< The number of the first word that is stored.
    std::vector<std::uint64_t> words_;
};

/// Each node's successors.
using Graph = std::vector<NodeSet>;
using NodeList = std::vector<std::size_t>;
using NodeLess = std::function<bool(std::size_t, std::size_t)>;

[[nodiscard]] inline Graph empty_graph(std::size_t nodes) {
    return Graph(nodes);
}

/// The nodes with each before its successors, lower ones first where there is a choice. Nothing if there is a cycle.
[[nodiscard]] std::optional<NodeList> sort_topologically(const Graph& graph);

/// An edge for every path of one step or more. `sequence` is the graph's topological order.
[[nodiscard]] Graph transitive_closure(const Graph& graph, const NodeList& sequence);

/// A shortest path of at least one step, both ends included; empty if there is none. `less` settles ties.
[[nodiscard]] NodeList shortest_path(const Graph& graph, std::size_t from, std::size_t to, const NodeLess& less);

/// One cycle for each tangle (strongly connected component): a shortest through its least node, which is at both ends.
[[nodiscard]] std::vector<NodeList> find_cycles(const Graph& graph, const NodeLess& less);

}  // namespace reflectdiff::access
