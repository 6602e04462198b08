#pragma once

#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "reflect/value.hpp"

namespace reflectdiff {

using IdTable = std::unordered_map<std::string, std::string>;
/// A table for each id space.
using IdTables = std::map<std::string, IdTable>;

/// The entities that one file defines in one id space.
struct Roster {
    struct Member {
        std::string id;
        std::size_t container;  ///< Among the roster's.
        std::size_t index;
    };

    std::vector<Value> containers;
    std::vector<Member> members;
    std::unordered_map<std::string, std::size_t> by_id;
    bool by_index = false;   ///< The ids are indices into a list.
    bool is_stable = false;  ///< The ids are never reused or renumbered.

    [[nodiscard]] const Member* find(const std::string& id) const;
    [[nodiscard]] const Value& container_of(const Member& member) const { return containers[member.container]; }
    [[nodiscard]] Value value_of(const Member& member) const { return container_of(member).child(member.index); }
    /// The entity that this one is a part of, if the schema says how to find it.
    [[nodiscard]] const Member* owner_of(const Member& member) const;
    /// Its label, or its owner's. Empty if there is none.
    [[nodiscard]] std::string name_of(const Member& member) const;
};

/// A file, and the entities in it.
struct Version {
    Version(Document file, const Reflector& reflector);

    /// An empty one for a space that the file does not define.
    [[nodiscard]] const Roster& roster(const std::string& space) const;

    /// The file with other ids, in definitions and references alike. An untyped value that equals an id too long for
    /// chance counts as a reference.
    [[nodiscard]] Document with_ids(const IdTables& new_ids) const;

    Document document;
    Value root;
    std::map<std::string, Roster> rosters;
};

}  // namespace reflectdiff
