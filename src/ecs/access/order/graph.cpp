#include "ecs/access/order/graph.hpp"

#include <algorithm>
#include <queue>
#include <ranges>

namespace reflectdiff::access {
namespace {

/// Takes what `root` reaches out of `unseen`, and appends it to `finished` in depth-first post-order.
void explore(const Graph& graph, std::size_t root, NodeSet& unseen, NodeList& finished) {
    if (!unseen.contains(root)) return;
    unseen.erase(root);
    for (NodeList path{root}; !path.empty();) {
        if (const auto next = graph[path.back()].first_shared(unseen)) {
            unseen.erase(*next);
            path.push_back(*next);
        } else {
            finished.push_back(path.back());
            path.pop_back();
        }
    }
}

}  // namespace

NodeSet NodeSet::full(std::size_t capacity) {
    NodeSet nodes;
    for (std::size_t node = 0; node < capacity; ++node) nodes.insert(node);
    return nodes;
}

std::size_t NodeSet::count() const {
    std::size_t total = 0;
    for (const std::uint64_t word : words_) total += static_cast<std::size_t>(std::popcount(word));
    return total;
}

std::optional<std::size_t> NodeSet::first_shared(const NodeSet& other) const {
    for (std::size_t index = std::max(first_, other.first_); index < std::min(end(), other.end()); ++index) {
        const std::uint64_t shared = words_[index - first_] & other.words_[index - other.first_];
        if (shared != 0) return index * word_bits + static_cast<std::size_t>(std::countr_zero(shared));
    }
    return std::nullopt;
}

NodeSet& NodeSet::operator|=(const NodeSet& other) {
    if (other.words_.empty()) return *this;
    cover(other.first_, other.end());
    const auto ours = words_.begin() + static_cast<std::ptrdiff_t>(other.first_ - first_);
    std::ranges::transform(other.words_, std::ranges::subrange(ours, words_.end()), ours, std::bit_or());
    return *this;
}

void NodeSet::cover(std::size_t begin_word, std::size_t end_word) {
    if (words_.empty()) first_ = begin_word;
    if (begin_word < first_) {
        words_.insert(words_.begin(), first_ - begin_word, 0);
        first_ = begin_word;
    }
    if (end_word > end()) words_.resize(end_word - first_);
}

std::optional<NodeList> sort_topologically(const Graph& graph) {
    std::vector<std::size_t> waiting_for(graph.size());
    for (const NodeSet& successors : graph) successors.for_each([&](std::size_t next) { ++waiting_for[next]; });
    std::priority_queue<std::size_t, NodeList, std::greater<>> ready;
    for (std::size_t node = 0; node < graph.size(); ++node) {
        if (waiting_for[node] == 0) ready.push(node);
    }
    NodeList sequence;
    while (!ready.empty()) {
        sequence.push_back(ready.top());
        ready.pop();
        graph[sequence.back()].for_each([&](std::size_t next) {
            if (--waiting_for[next] == 0) ready.push(next);
        });
    }
    if (sequence.size() < graph.size()) return std::nullopt;
    return sequence;
}

Graph transitive_closure(const Graph& graph, const NodeList& sequence) {
    Graph closure = empty_graph(graph.size());
    for (const std::size_t node : std::views::reverse(sequence)) {
        NodeSet& reached = closure[node];
        graph[node].for_each([&](std::size_t next) {
            if (reached.contains(next)) return;
            reached.insert(next);
            reached |= closure[next];
        });
    }
    return closure;
}

NodeList shortest_path(const Graph& graph, std::size_t from, std::size_t to, const NodeLess& less) {
    NodeList came_from(graph.size());
    NodeSet unseen = NodeSet::full(graph.size());
    unseen.erase(from);
    NodeList queue{from};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const std::size_t node = queue[next];
        if (graph[node].contains(to)) {
            NodeList path{to, node};
            while (path.back() != from) path.push_back(came_from[path.back()]);
            std::ranges::reverse(path);
            return path;
        }
        const auto known = static_cast<std::ptrdiff_t>(queue.size());
        while (const auto successor = graph[node].first_shared(unseen)) {
            unseen.erase(*successor);
            came_from[*successor] = node;
            queue.push_back(*successor);
        }
        std::sort(queue.begin() + known, queue.end(), less);
    }
    return {};
}

// Kosaraju's algorithm.
std::vector<NodeList> find_cycles(const Graph& graph, const NodeLess& less) {
    Graph reversed = empty_graph(graph.size());
    NodeSet unseen = NodeSet::full(graph.size());
    NodeList finished;
    for (std::size_t node = 0; node < graph.size(); ++node) {
        graph[node].for_each([&](std::size_t next) { reversed[next].insert(node); });
        explore(graph, node, unseen, finished);
    }
    std::vector<NodeList> cycles;
    unseen = NodeSet::full(graph.size());
    for (const std::size_t root : std::views::reverse(finished)) {
        NodeList tangle;
        explore(reversed, root, unseen, tangle);
        if (tangle.empty() || (tangle.size() == 1 && !graph[root].contains(root))) continue;
        const std::size_t least = *std::ranges::min_element(tangle, less);
        cycles.push_back(shortest_path(graph, least, least, less));
    }
    std::ranges::sort(cycles, less, [](const NodeList& cycle) { return cycle.front(); });
    return cycles;
}

}  // namespace reflectdiff::access
