#pragma once

#include <compare>
#include <unordered_set>

#include "merge/lineage.hpp"
#include "merge/spawn_prints.hpp"
#include "merge/triple.hpp"

namespace reflectdiff {

/// An entity, by the id that it has in all three files once they are numbered alike.
struct EntityKey {
    std::string space;
    std::string id;

    friend auto operator<=>(const EntityKey&, const EntityKey&) = default;
};

/// For each id space whose ids are indices, the common ids of the merged list's entries.
using IndexLists = std::map<std::string, std::vector<std::string>>;

/// Gives each entity one id in all three files, and no two entities the same, so that a merge by id is right.
///
/// The ids are those of the leading side: ours, unless only theirs was renumbered. An entity that the other side
/// spawned keeps its id if that is free, and gets a fresh one otherwise. But if only that side wrote values that may
/// refer to it, and the leader's entity of that id is new too, it is the leader's that gets the fresh id.
class CommonNumbering {
public:
    CommonNumbering(const MergeInputs& originals, const Reflector& reflector, Match match);

    /// The files under the common ids.
    [[nodiscard]] const MergeInputs& inputs() const { return inputs_; }
    [[nodiscard]] const Document& original(Side side) const { return originals_[side].document; }
    [[nodiscard]] const std::vector<Diagnostic>& notes() const { return notes_; }
    [[nodiscard]] bool has_entities() const { return !spaces_.empty(); }

    /// For an entry of a container in `inputs()[side]` that defines ids.
    [[nodiscard]] EntityKey key_of(Side side, const Value& container, std::size_t index) const;
    [[nodiscard]] bool is_in(Side side, const EntityKey& entity) const;
    [[nodiscard]] std::string name_of(const EntityKey& entity) const;
    /// Where the entity stands in a file that has it.
    [[nodiscard]] Place place_of(Side side, const EntityKey& entity) const;
    /// The entities that a side has, but that are not surely the base's of that id.
    [[nodiscard]] const std::set<EntityKey>& guessed(Side side) const { return guessed_[side]; }
    /// Whether both sides list these entities in the order of their ids, so that the result should.
    [[nodiscard]] bool is_sorted(const std::string& space) const { return sorted_spaces_.contains(space); }
    /// From the ids of a file as it was given to the common ones.
    [[nodiscard]] const IdTables& common_ids(Side side) const { return common_ids_[side]; }

    struct Settled {
        Document document;
        IdTables indices;  ///< From common ids, for the spaces whose ids are indices.
        /// The long ids that some file has and this one does not.
        std::unordered_set<std::string> former_ids;
        /// For each side, the entities that it deleted and that this file has.
        Three<std::vector<EntityKey>> undeleted{};
    };
    /// Finishes a merged file: where ids are indices, references get the final ones, and counters pass every id in use.
    /// `lists` has those that were merged entry by entry.
    [[nodiscard]] Settled settle(const Document& merged, const IndexLists& lists) const;

private:
    /// The entities of one space in one file.
    struct Listed {
        std::vector<std::string> ids;                        ///< Common ones, in the file's order.
        std::unordered_map<std::string, std::size_t> place;  ///< From such an id to its member of the roster.
    };

    void number(const std::string& space, const Three<Lineage>& lineages, Side leader, SpawnPrints& prints);
    [[nodiscard]] IdTable final_indices(const std::string& space, const Version& merged, const IndexLists& lists) const;
    [[nodiscard]] Document with_raised_counters(const Document& merged) const;

    const Reflector& reflector_;
    Three<Version> originals_;
    MergeInputs inputs_;
    Three<IdTables> common_ids_{};
    Three<std::set<EntityKey>> guessed_{};
    std::map<std::string, Three<Listed>> spaces_;
    std::set<std::string> sorted_spaces_;
    std::map<std::string, std::uint64_t> next_ids_;  ///< For the spaces in which an entity was given a free id.
    std::vector<Diagnostic> notes_;
};

}  // namespace reflectdiff
