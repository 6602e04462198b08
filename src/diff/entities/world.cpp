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

Path pattern_of(const LazyPath& lazy_path) {
    if (!lazy_path.container) return {};
    Path pattern = pattern_of(*lazy_path.above);
    const Node& node = lazy_path.container->node();
    if (is_wrapper(node)) return pattern;
    if (!has_arbitrary_entries(*lazy_path.container)) {
        pattern.push_back(Steps(node, nullptr, false)(lazy_path.index));
    } else {
        pattern.push_back(node.is_map() ? Step{Step::Kind::glob, "*"} : Step{Step::Kind::any_index});
    }
    return pattern;
}

Hash place_of(const LazyPath& lazy_path) {
    if (!lazy_path.container || lazy_path.container->defines()) return 0;
    const Node& node = lazy_path.container->node();
    const auto& key = lazy_path.container->get(&Attributes::key);
    if (is_wrapper(node)) return place_of(*lazy_path.above);
    return combine(place_of(*lazy_path.above), node.is_map() ? hash_bytes(node.key(lazy_path.index).text())
                                               : key         ? key->hash_for(node.value(lazy_path.index))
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

    Hash read_entry(const Value& container, std::size_t index, const LazyPath& lazy_path, Hash pattern) {
        const char* const outer_id = own_id_;
        own_id_ = container.node().is_list() ? id_of(container, index).token.data() : nullptr;
        const Hash hash = read(container.child(index), lazy_path.into(container, index), {0, pattern});
        own_id_ = outer_id;
        return hash;
    }

    /// Hashes of the path to a value: from its entity, and as a pattern from the root.
    struct PathHashes {
        Hash role;
        Hash pattern;
    };

    Hash read(const Value& value, const LazyPath& lazy_path, PathHashes hashes) {
        if (!value.node().is_container()) return read_scalar(value, lazy_path, hashes);
        if (value.defines()) return read_definitions(value, lazy_path, hashes);
        const ScopedUnfold unfolded(value.node());
        const Value open = value.with_node(*unfolded);
        const std::string* key_space = space_of_keys(open);
        if (key_space) note_site(*key_space, lazy_path, hashes, IdPattern::Part::keys);
        const bool arbitrary = has_arbitrary_entries(open);
        const bool unordered = open.get(&Attributes::unordered) || open.get(&Attributes::derived_order);
        Hash hash = hash_tag(unfolded->shape()) +
                    (unfolded->identity().empty() && !unfolded->tag().empty() ? hash_bytes(unfolded->tag()) : 0);
        std::string scratch;
        for (std::size_t i = 0, size = open.size(); i < size; ++i) {
            const Value child = open.child(i);
            if (child.get(&Attributes::ignore) || child.get(&Attributes::counts)) continue;
            const Hash name = unfolded->is_list() ? (arbitrary ? 0 : i)
                              : key_space         ? 0
                                                  : hash_bytes(key_name(unfolded->key(i), scratch));
            const PathHashes inner{combine(hashes.role, name), combine(hashes.pattern, arbitrary ? 0 : name)};
            const Hash content = read(child, lazy_path.into(open, i), inner);
            if (key_space) link(*key_space, key_name(unwrapped(unfolded->key(i))), combine(inner.role, content));
            if (child.is_derived() && !value.is_derived()) continue;
            hash = unfolded->is_map() || unordered ? hash + combine(name, content) : combine(hash, content);
        }
        return scramble(hash);
    }

private:
    Hash read_scalar(const Value& value, const LazyPath& lazy_path, PathHashes hashes) {
        const Node& node = value.node();
        if (own_id_ && own_id_ >= node.source().data() && own_id_ < node.source().data() + node.source().size())
            return 0;
        if (value.refers() && node.shape() >= Shape::number) {
            note_site(*value.refers(), lazy_path, hashes, IdPattern::Part::value);
            if (link(*value.refers(), value.referred_id(), hashes.role) || !world) return 0;
        }
        // A value this long that is an id is no accident, even if no type says that it is a reference.
        if (is_beyond_chance(node.text()) && is_possible_reference(value) &&
            link(entity_space, node.text(), hashes.role)) {
            note_site(std::string(entity_space), lazy_path, hashes, IdPattern::Part::value);
            return 0;
        }
        const Hash hash = hash_scalar(node.shape(), node.text());
        if (features && !value.is_derived()) features->push_back(combine(hashes.role, hash));
        return hash;
    }

    bool link(std::string_view space, std::string_view id, Hash role) {
        const Index target = world ? world->find(space, id) : no_index;
        if (target != no_index && building)
            edges.push_back({current_, {role, target, static_cast<Index>(edges.size())}});
        return target != no_index;
    }

    Hash read_definitions(const Value& container, const LazyPath& lazy_path, PathHashes hashes) {
        if (!building) return 0;
        const Node& node = container.node();
        const auto& key = container.get(&Attributes::key);
        const Hash entries = combine(hashes.pattern, 0);
        if (node.is_map()) note_site(*container.defines(), lazy_path, hashes, IdPattern::Part::keys);
        if (node.is_list() && key && key->paths().size() == 1 && node.size() > 0 &&
            seen_sites_.insert(entries + 1).second) {
            IdPattern site{pattern_of(lazy_path.into(container, 0))};
            if (key->paths()[0] == Path{{Step::Kind::anchor}}) {
                site.part = IdPattern::Part::anchor;
            } else {
                site.pattern.insert(site.pattern.end(), key->paths()[0].begin(), key->paths()[0].end());
            }
            building->sites_[*container.defines()].insert(std::move(site));
        }
        const Index outer = current_;
        const Index first = first_members.at(node.children().data());
        for (Index i = 0; i < node.size(); ++i) {
            current_ = first + i;
            if (outer != 0) edges.push_back({outer, {hashes.role, current_, i}});
            Member& member = building->members_[current_];
            member.content = combine(member.place, read_entry(container, i, lazy_path, entries));
        }
        current_ = outer;
        return 0;
    }

    void note_site(const std::string& space, const LazyPath& lazy_path, PathHashes hashes, IdPattern::Part part) {
        if (building && seen_sites_.insert(hashes.pattern).second)
            building->sites_[space].insert({pattern_of(lazy_path), part});
    }

    Index current_ = 0;
    const char* own_id_ = nullptr;
    std::unordered_set<Hash> seen_sites_;
};

World::World(const Value& root) : members_(1) {
    Reader reader;
    reader.world = reader.building = this;
    std::vector<Hash> ids{0};
    for_each_definition(root, [&](const Value& container, const LazyPath& lazy_path) {
        const std::string& space = *container.defines();
        if (std::ranges::find(spaces_, space) == spaces_.end()) spaces_.push_back(space);
        const auto space_index = static_cast<Index>(std::ranges::find(spaces_, space) - spaces_.begin());
        const Hash place = combine(hash_bytes(space), place_of(lazy_path));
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
