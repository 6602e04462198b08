// A set runs before another if a path of orderings leads there, and such a path may step into and out of other sets:
//
//     A before Outer,  Inner in Outer,  Inner before B        so A is before B
//
// To follow that, each set is two nodes, its start and its end. A is before B if B's start can be reached from A's end.
//
// Bevy's own systems carry order too. If one that is in A runs before B, whatever is before A is before B, though A
// itself is not. The draft gets a stand-in for such a system.
#include "ecs/access/manifest/engine_order.hpp"

#include "ecs/access/manifest/engine_facts.hpp"
#include "ecs/access/order/graph.hpp"

namespace reflectdiff::access {
namespace {

class EngineOrder {
public:
    explicit EngineOrder(const Config& sets)
        : time_(empty_graph(2 * sets.entries().size())), membership_(empty_graph(sets.entries().size())) {
        for (const ConfigEntry& set : sets.entries()) index_.emplace(set.key.text(), index_.size());
        for (const ConfigEntry& entry : sets.entries()) {
            const std::size_t set = index_.at(entry.key.text());
            time_[start(set)].insert(end(set));
            for (const Config& name : entry.value.section("before").items())
                time_[end(set)].insert(start(index_.at(name.text())));
            for (const Config& name : entry.value.section("in_set").items()) {
                const std::size_t outer = index_.at(name.text());
                membership_[set].insert(outer);
                time_[start(outer)].insert(start(set));
                time_[end(set)].insert(end(outer));
            }
        }
        for (Graph* graph : {&time_, &membership_})
            *graph = transitive_closure(*graph, sort_topologically(*graph).value());
    }

    /// The set that `name` spells, with or without a path into Bevy before it.
    [[nodiscard]] std::optional<std::size_t> find(std::string_view name) const {
        if (is_engine_crate(name.substr(0, name.find(':')))) {
            while (contains(name, "::") && name.front() >= 'a') name.remove_prefix(name.find("::") + 2);
        }
        const auto found = index_.find(name);
        return found == index_.end() ? std::nullopt : std::optional(found->second);
    }

    enum class End { first, last };

    /// Whether one end of the set `a` comes before one end of `b`.
    [[nodiscard]] bool leads(std::size_t a, End from, std::size_t b, End to) const {
        return time_[from == End::first ? start(a) : end(a)].contains(to == End::first ? start(b) : end(b));
    }
    [[nodiscard]] bool is_inside(std::size_t inner, std::size_t outer) const {
        return membership_[inner].contains(outer);
    }

private:
    static std::size_t start(std::size_t set) { return 2 * set; }
    static std::size_t end(std::size_t set) { return 2 * set + 1; }

    std::map<std::string_view, std::size_t> index_;
    Graph time_;
    Graph membership_;
};

struct UsedSet {
    std::size_t index;
    NodeReference node;
};

std::vector<UsedSet> declare_used_sets(ScheduleDraft& draft, const EngineOrder& order) {
    std::vector<UsedSet> used;
    for (const auto& [name, site] : draft.possible_sets()) {
        const std::optional<std::size_t> index = order.find(name);
        if (!index || std::ranges::count(used, *index, &UsedSet::index) > 0) continue;
        NodeReference node = draft.declare_set(name, site);
        node.name = name;
        node.site = site;
        draft.schedule().sets[node.index].owner = SystemSet::Owner::engine;
        used.push_back({*index, std::move(node)});
    }
    return used;
}

/// Stands for some of Bevy's systems in a set.
NodeReference add_stand_in(ScheduleDraft& draft, const NodeReference& set) {
    System stand_in{{.name = "(Bevy's, in " + set.name + ')', .site = set.site}};
    stand_in.is_external = true;
    const NodeReference node = draft.add(std::move(stand_in));
    draft.link(node, Link::Kind::in_set, set, set.site);
    return node;
}

/// For two sets of which neither holds the other.
void link_in_time(ScheduleDraft& draft, const EngineOrder& order, const UsedSet& a, const UsedSet& b) {
    using End = EngineOrder::End;
    const auto leads = [&](End from, End to) { return order.leads(a.index, from, b.index, to); };
    const auto link = [&](const NodeReference& from, const NodeReference& to) {
        draft.link(from, Link::Kind::before, to, a.node.site);
    };
    if (leads(End::last, End::first)) return link(a.node, b.node);
    if (leads(End::first, End::first)) link(add_stand_in(draft, a.node), b.node);
    if (leads(End::last, End::last)) link(a.node, add_stand_in(draft, b.node));
    if (leads(End::first, End::first) || leads(End::last, End::last) || !leads(End::first, End::last)) return;
    const NodeReference earlier = add_stand_in(draft, a.node);
    link(earlier, add_stand_in(draft, b.node));
}

}  // namespace

void add_engine_order(ScheduleDraft& draft, Rules release) {
    const Config* sets = engine_sets(release, draft.schedule().name);
    if (!sets || draft.possible_sets().empty() || std::ranges::any_of(draft.schedule().systems, &System::is_exported))
        return;
    const EngineOrder order(*sets);
    const std::vector<UsedSet> used = declare_used_sets(draft, order);
    for (const UsedSet& a : used) {
        bool is_nested = false;
        for (const UsedSet& b : used) {
            const auto is_between = [&](const UsedSet& middle) {
                return order.is_inside(a.index, middle.index) && order.is_inside(middle.index, b.index);
            };
            if (order.is_inside(a.index, b.index)) {
                is_nested = true;
                if (std::ranges::none_of(used, is_between)) draft.link(a.node, Link::Kind::in_set, b.node, a.node.site);
            } else if (&a != &b && !order.is_inside(b.index, a.index)) {
                link_in_time(draft, order, a, b);
            }
        }
        // What is before an inner set is before what follows the outer one only if the inner one has a system.
        if (is_nested) add_stand_in(draft, a.node);
    }
}

}  // namespace reflectdiff::access
