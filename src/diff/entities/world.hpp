#pragma once

#include <map>
#include <set>
#include <span>

#include "reflect/entities.hpp"

namespace reflectdiff {

/// Where ids of one space are written: the scalars that a pattern finds, their keys, or their anchors.
struct IdPattern {
    enum class Part { value, keys, anchor };

    Path pattern;
    Part part = Part::value;

    friend auto operator<=>(const IdPattern&, const IdPattern&) = default;
};

/// A reference from one entity to another, seen from one of them.
struct Link {
    Hash role;  ///< The path of the reference inside its entity, without list indices.
    Index other;
    Index order;  ///< Among the references that its entity makes.
};

/// The entities of a document as a graph. Entity 0 stands for all that is outside any entity; one that is nested in
/// another is linked from that.
class World {
public:
    struct Member {
        Index space = no_index;
        std::string id{};
        bool is_renumberable = false;
        Index container = no_index;
        Index index = 0;
        Hash place = 0;    ///< Of its container.
        Hash content = 0;  ///< With its place, and with its id and its references masked.
    };

    explicit World(const Value& root);

    [[nodiscard]] Index size() const { return static_cast<Index>(members_.size()); }
    [[nodiscard]] const Member& operator[](Index member) const { return members_[member]; }
    [[nodiscard]] std::span<const Link> outgoing(Index member) const { return outgoing_.of(member); }
    [[nodiscard]] std::span<const Link> incoming(Index member) const { return incoming_.of(member); }
    [[nodiscard]] const std::string& space_of(Index member) const { return spaces_[members_[member].space]; }

    /// The first entity with this id, or `no_index`.
    [[nodiscard]] Index find(std::string_view space, std::string_view id) const;
    /// The container in which the entity is entry `index`.
    [[nodiscard]] const Value& container_of(Index member) const { return containers_[members_[member].container]; }
    /// Each scalar of the entity, other than ids, hashed with its path. Reads the entity again.
    [[nodiscard]] std::vector<Hash> features(Index member) const;
    [[nodiscard]] const std::map<std::string, std::set<IdPattern>>& sites() const { return sites_; }

    /// The `content` that an entry of a container would have, leaving out its place. Needs no World.
    [[nodiscard]] static Hash masked_hash(const Value& container, std::size_t index);

private:
    class Reader;

    struct Adjacency {
        std::vector<Index> starts;
        std::vector<Link> links;
        [[nodiscard]] std::span<const Link> of(Index member) const {
            return std::span(links).subspan(starts[member], starts[member + 1] - starts[member]);
        }
    };

    std::vector<std::string> spaces_;
    std::vector<Value> containers_;
    std::vector<Member> members_;
    std::optional<HashIndex> ids_;
    Adjacency outgoing_;
    Adjacency incoming_;
    std::map<std::string, std::set<IdPattern>> sites_;
};

}  // namespace reflectdiff
