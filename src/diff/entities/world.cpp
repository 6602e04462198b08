#include "diff/entities/world.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "syntax/equality.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

Hash id_hash(std::string_view space, std::string_view id) {
    return combine(hash_bytes(space), hash_bytes(id));
}

/// Whether a pattern must take in all of a container's entries, because their keys or indices are data.
bool has_arbitrary_entries(const Value& container) {
    if (container.node().is_map()) return container.defines() || container.is(TypeKind::map);
    const Kind kind = container.kind();
    return kind != Kind::tuple && kind != Kind::tuple_struct;
}

Path pattern_of(const Trail& trail) {
    if (!trail.container) return {};
    Path pattern = pattern_of(*trail.above);
    const Node& node = trail.container->node();
    if (is_wrapper(node)) return pattern;
    if (!has_arbitrary_entries(*trail.container)) {
        pattern.push_back(Steps(node, nullptr, false)(trail.index));
    } else {
        pattern.push_back(node.is_map() ? Step{Step::Kind::glob, "*"} : Step{Step::Kind::any_index});
    }
    return pattern;
}

Hash place_of(const Trail& trail) {
    if (!trail.container || trail.container->defines()) return 0;
    const Node& node = trail.container->node();
    const auto& key = trail.container->get(&Attributes::key);
    if (is_wrapper(node)) return place_of(*trail.above);
    return combine(place_of(*trail.above), node.is_map() ? hash_bytes(node.key(trail.index).text())
                                           : key         ? key->hash_for(node.value(trail.index))
                                                         : 0);
}

}  // namespace

/// Walks values, hashing them with ids masked. What else it notes depends on what it is given.
class World::Reader {
public:
    struct Edge {
        Index from;
        Link link;
    };

    const World* world = nullptr;           ///< To look ids up in.
    World* building = nullptr;              ///< To record contents and sites in.
    std::vector<Hash>* features = nullptr;  ///< To collect one entity's features in.
    std::unordered_map<const Node*, Index> first_members{};
    std::vector<Edge> edges{};

    Hash read_entry(const Value& container, std::size_t index, const Trail& trail, Hash pattern) {
        const char* const outer_id = own_id_;
        own_id_ = container.node().is_list() ? id_of(container, index).token.data() : nullptr;
        const Hash hash = read(container.child(index), trail.into(container, index), {0, pattern});
        own_id_ = outer_id;
        return hash;
    }

    /// Hashes of the path to a value: from its entity, and as a pattern from the root.
    struct Route {
        Hash role;
        Hash pattern;
    };

    Hash read(const Value& value, const Trail& trail, Route route) {
        if (!value.node().is_container()) return read_scalar(value, trail, route);
        if (value.defines()) return read_definitions(value, trail, route);
        const Glance glance(value.node());
        const Value open = value.with_node(*glance);
        const std::string* key_space = space_of_keys(open);
        if (key_space) note_site(*key_space, trail, route, IdSite::Part::keys);
        const bool arbitrary = has_arbitrary_entries(open);
        const bool unordered = open.get(&Attributes::unordered) || open.get(&Attributes::derived_order);
        Hash hash = hash_tag(glance->shape()) +
                    (glance->identity().empty() && !glance->tag().empty() ? hash_bytes(glance->tag()) : 0);
        std::string scratch;
        for (std::size_t i = 0, size = open.size(); i < size; ++i) {
            const Value child = open.child(i);
            if (child.get(&Attributes::ignore) || child.get(&Attributes::counts)) continue;
            const Hash name = glance->is_list() ? (arbitrary ? 0 : i)
                              : key_space       ? 0
                                                : hash_bytes(key_name(glance->key(i), scratch));
            const Route inner{combine(route.role, name), combine(route.pattern, arbitrary ? 0 : name)};
            const Hash content = read(child, trail.into(open, i), inner);
            if (key_space) link(*key_space, key_name(unwrapped(glance->key(i))), combine(inner.role, content));
            if (child.is_derived() && !value.is_derived()) continue;
            hash = glance->is_map() || unordered ? hash + combine(name, content) : combine(hash, content);
        }
        return scramble(hash);
    }

private:
    Hash read_scalar(const Value& value, const Trail& trail, Route route) {
        const Node& node = value.node();
        if (own_id_ && own_id_ >= node.source().data() && own_id_ < node.source().data() + node.source().size())
            return 0;
        if (value.refers() && node.shape() >= Shape::number) {
            note_site(*value.refers(), trail, route, IdSite::Part::value);
            if (link(*value.refers(), node.text(), route.role) || !world) return 0;
        }
        // A value this long that is an id is no accident, even if no type says that it is a reference.
        if (is_beyond_chance(node.text()) && is_possible_reference(value) &&
            link(entity_space, node.text(), route.role)) {
            note_site(std::string(entity_space), trail, route, IdSite::Part::value);
            return 0;
        }
        const Hash hash = hash_scalar(node.shape(), node.text());
        if (features && !value.is_derived()) features->push_back(combine(route.role, hash));
        return hash;
    }

    bool link(std::string_view space, std::string_view id, Hash role) {
        const Index target = world ? world->find(space, id) : no_index;
        if (target != no_index && building)
            edges.push_back({current_, {role, target, static_cast<Index>(edges.size())}});
        return target != no_index;
    }

    Hash read_definitions(const Value& container, const Trail& trail, Route route) {
        if (!building) return 0;
        const Node& node = container.node();
        const auto& key = container.get(&Attributes::key);
        const Hash entries = combine(route.pattern, 0);
        if (node.is_map()) note_site(*container.defines(), trail, route, IdSite::Part::keys);
        if (node.is_list() && key && key->paths().size() == 1 && node.size() > 0 &&
            seen_sites_.insert(entries + 1).second) {
            IdSite site{pattern_of(trail.into(container, 0))};
            if (key->paths()[0] == Path{{Step::Kind::anchor}}) {
                site.part = IdSite::Part::anchor;
            } else {
                site.pattern.insert(site.pattern.end(), key->paths()[0].begin(), key->paths()[0].end());
            }
            building->sites_[*container.defines()].insert(std::move(site));
        }
        const Index outer = current_;
        const Index first = first_members.at(node.children().data());
        for (Index i = 0; i < node.size(); ++i) {
            current_ = first + i;
            if (outer != 0) edges.push_back({outer, {route.role, current_, i}});
            Member& member = building->members_[current_];
            member.content = combine(member.place, read_entry(container, i, trail, entries));
        }
        current_ = outer;
        return 0;
    }

    void note_site(const std::string& space, const Trail& trail, Route route, IdSite::Part part) {
        if (building && seen_sites_.insert(route.pattern).second)
            building->sites_[space].insert({pattern_of(trail), part});
    }

    Index current_ = 0;
    const char* own_id_ = nullptr;
    std::unordered_set<Hash> seen_sites_;
};

World::World(const Value& root) : members_(1) {
    Reader reader;
    reader.world = reader.building = this;
    std::vector<Hash> ids{0};
    for_each_definition(root, [&](const Value& container, const Trail& trail) {
        const std::string& space = *container.defines();
        if (std::ranges::find(spaces_, space) == spaces_.end()) spaces_.push_back(space);
        const auto space_index = static_cast<Index>(std::ranges::find(spaces_, space) - spaces_.begin());
        const Hash place = combine(hash_bytes(space), place_of(trail));
        reader.first_members[container.node().children().data()] = size();
        for (Index i = 0; i < container.size(); ++i) {
            EntityId id = id_of(container, i);
            ids.push_back(id_hash(space, id.text));
            members_.push_back({space_index, std::move(id.text), !id.token.empty() || is_numbered_by_index(container),
                                static_cast<Index>(containers_.size()), i, place});
        }
        containers_.push_back(container);
    });
    ids_.emplace(std::move(ids));
    reader.read(root, {}, {0, 0});

    const auto gather = [&](Adjacency& adjacency, bool outgoing) {
        adjacency.starts.assign(members_.size() + 1, 0);
        for (const auto& [from, link] : reader.edges) ++adjacency.starts[(outgoing ? from : link.other) + 1];
        std::partial_sum(adjacency.starts.begin(), adjacency.starts.end(), adjacency.starts.begin());
        std::vector<Index> next = adjacency.starts;
        adjacency.links.resize(reader.edges.size());
        for (const auto& [from, link] : reader.edges) {
            adjacency.links[next[outgoing ? from : link.other]++] = outgoing ? link : Link{~link.role, from, 0};
        }
    };
    gather(outgoing_, true);
    gather(incoming_, false);
}

Index World::find(std::string_view space, std::string_view id) const {
    return ids_->first(id_hash(space, id));
}

std::vector<Hash> World::features(Index member) const {
    std::vector<Hash> features{members_[member].place};
    Reader reader;
    reader.world = this;
    reader.features = &features;
    reader.read_entry(containers_[members_[member].container], members_[member].index, {}, 0);
    return features;
}

Hash World::masked_hash(const Value& container, std::size_t index) {
    return Reader().read_entry(container, index, {}, 0);
}

}  // namespace reflectdiff
