// A set runs before another if a path of orderings leads there, and such a path may step into and out of other sets:
//
//     A before Outer,  Inner in Outer,  Inner before B        so A is before B
//
// To follow that, each set is two nodes, its start and its end. A is before B if B's start can be reached from A's end.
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

    [[nodiscard]] bool is_before(std::size_t a, std::size_t b) const { return time_[end(a)].contains(start(b)); }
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

}  // namespace

void add_engine_order(ScheduleDraft& draft, Rules release) {
    const Config* sets = engine_sets(release, draft.schedule().name);
    if (!sets || std::ranges::any_of(draft.schedule().systems, &System::is_exported)) return;
    const EngineOrder order(*sets);
    std::map<std::size_t, NodeReference> used;
    for (const auto& [name, site] : draft.possible_sets()) {
        const std::optional<std::size_t> set = order.find(name);
        if (!set || used.contains(*set)) continue;
        NodeReference& declared = used[*set] = draft.declare_set(name, site);
        declared.name = name;
        declared.site = site;
        draft.schedule().sets[declared.index].owner = SystemSet::Owner::engine;
    }
    for (const auto& entry : used) {
        const auto& [set, node] = entry;
        bool is_nested = false;
        for (const auto& outer : used) {
            if (order.is_before(set, outer.first)) draft.link(node, Link::Kind::before, outer.second, node.site);
            const auto is_between = [&](const auto& middle) {
                return order.is_inside(entry.first, middle.first) && order.is_inside(middle.first, outer.first);
            };
            if (!order.is_inside(set, outer.first) || std::ranges::any_of(used, is_between)) continue;
            draft.link(node, Link::Kind::in_set, outer.second, node.site);
            is_nested = true;
        }
        // What is before an inner set is before what follows the outer one only if the inner one has a system.
        if (!is_nested) continue;
        System stand_in{{.name = "(Bevy's systems in " + node.name + ')', .site = node.site}};
        stand_in.is_external = true;
        draft.link(draft.add(std::move(stand_in)), Link::Kind::in_set, node, node.site);
    }
}

}  // namespace reflectdiff::access
