#pragma once

#include "merge/numbering.hpp"

namespace reflectdiff {

/// The entities whose fate is part of a conflict. Whoever wins it decides whether each of them exists, what its parent
/// is, and every reference to it. All else about them merges as usual.
///
/// Say that theirs deleted a guard, and ours changed its script. If only the script followed the winner, keeping ours
/// would leave a script with no object. So the object, its other components, its children and its place among its
/// parent's children are all in dispute, and either choice gives a whole scene.
class Disputes {
public:
    Disputes(const CommonNumbering& numbering, const Reflector& reflector)
        : numbering_(numbering), reflector_(reflector) {}

    [[nodiscard]] bool empty() const { return entities_.empty() && !has_texts(); }
    [[nodiscard]] bool has_texts() const { return !texts_.empty(); }
    [[nodiscard]] bool contains(const EntityKey& entity) const { return entities_.contains(entity); }

    /// Adds the entity, and those that must come and go with it. Returns false if it was in dispute already.
    bool add(const EntityKey& entity);

    /// Puts values of one side in dispute, and with them any new entity that they stand in. `texts` are parts of the
    /// text of `root`.
    void add(Side side, const Value& root, std::span<const std::string_view> texts);

    /// Whether a value of that file holds or names something in dispute, or is the parent link of such an entity.
    [[nodiscard]] bool concern(Side side, const Value& value, bool is_inside_disputed) const;

    /// The entities that `side` began to refer to, although on the other side they may have become something else.
    [[nodiscard]] std::vector<EntityKey> doubtful_targets_of(Side side);

private:
    struct Mention {
        EntityKey from;  ///< Empty outside any entity.
        EntityKey to;
        bool is_parent_link;
    };
    struct Mentions {
        std::vector<Mention> all;
        std::multimap<EntityKey, std::size_t> by_source;
        std::multimap<EntityKey, std::size_t> by_target;
    };

    [[nodiscard]] const Mentions& mentions_in(Side side);
    [[nodiscard]] bool holds_disputed_text(const Node& node) const;
    void add_dependents(const EntityKey& entity, Side holder);
    /// The one side that has the entity, if only one does.
    [[nodiscard]] std::optional<Side> sole_holder(const EntityKey& entity) const;

    const CommonNumbering& numbering_;
    const Reflector& reflector_;
    std::set<EntityKey> entities_;
    std::set<const char*> texts_;  ///< Where the values in dispute start.
    Three<std::optional<Mentions>> mentions_{};
};

}  // namespace reflectdiff
