#pragma once

#include <optional>

#include "diff/entities/renumbering.hpp"
#include "reflect/value.hpp"

namespace reflectdiff {

/// The names of a document's entities, which reports show beside ids: `target: 7 (Goblin)`. The index of ids is built
/// when a reference first needs it.
class EntityNames {
public:
    /// `renumbering` and `restorer` are what made `root`, if anything did.
    explicit EntityNames(const Value& root, const Renumbering* renumbering = nullptr,
                         const IdRestorer* restorer = nullptr)
        : root_(root), renumbering_(renumbering), restorer_(restorer) {}

    struct Location {
        const Value& container;
        std::size_t index;
    };
    /// Where an entity is defined. If `id` is from this document, it must be a view of the scalar that holds it.
    [[nodiscard]] std::optional<Location> locate(const std::string& space, std::string_view id);
    /// The same for the entity that a reference names.
    [[nodiscard]] std::optional<Location> locate(const Value& reference);
    /// The id by which references name an entry of a container that defines ids.
    [[nodiscard]] std::string id_in_references(const Value& container, std::size_t index) const;

    /// The name of an entry of a container, or of its owner; empty if it has none.
    [[nodiscard]] std::string of_entry(const Value& container, std::size_t index);
    /// The name of the entity that a scalar refers to; empty if it is no reference, or that has none.
    [[nodiscard]] std::string of_target(const Value& reference);

private:
    struct Entry {
        Index container;
        Index index;
    };
    void build_index();
    /// What a renumbering made of the references to an element that is numbered by its index.
    [[nodiscard]] std::optional<std::string> renumbered_index(const Value& container, std::size_t index) const;
    /// The key of an entry. A deleted entity shares its id with the one that took it over, but not its key.
    [[nodiscard]] Hash key_of(Hash space, std::string_view id, std::string_view written_at) const;

    Value root_;
    const Renumbering* renumbering_;
    const IdRestorer* restorer_;
    std::vector<Value> containers_;
    std::vector<Entry> entries_;
    std::optional<HashIndex> keys_;  ///< Of the entries.
};

/// Whether the entry at `step` of this container is a thing that may have a name of its own.
[[nodiscard]] bool may_have_name(const Value& container, const Step& step);

}  // namespace reflectdiff
