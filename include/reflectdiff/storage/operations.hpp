#pragma once

// The calls of both CowStorage and DeltaStorage. Name those two, not this template.

#include <utility>
#include <vector>

#include "reflectdiff/storage/concepts.hpp"
#include "reflectdiff/storage/detail/occupants.hpp"

namespace reflectdiff::storage::detail {

/// An index holds one entity at a time. An id with that index and another generation is stale: it finds nothing, and
/// every write with it returns false and changes nothing.
template <class Self, class T>
class Operations {
public:
    using value_type = T;

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool contains(Entity entity) const { return find(entity) != nullptr; }

    /// The component, or null. It is valid until this storage is written, or for a `hash` delta until its base is.
    [[nodiscard]] const T* find(Entity entity) const {
        const Slot<T>* slot = self().peek(entity.index);
        return slot && slot->occupied && slot->generation == entity.generation ? &slot->value : nullptr;
    }

    /// The same for whichever generation holds `index`.
    [[nodiscard]] Occupant<T> occupant(std::uint32_t index) const { return occupant_of(index, self().peek(index)); }

    /// Calls `visit(entity, component)` in ascending order of index, whatever the layout and the history. `visit` may
    /// write any storage but this one; the reference is valid as `find`'s pointer is.
    template <std::invocable<Entity, const T&> Visit>
    void for_each(Visit visit) const {
        self().visit_slots([&visit](Index index, const Slot<T>& slot) {
            if (slot.occupied) visit(Entity{index, slot.generation}, slot.value);
        });
    }

    /// False if the index is taken.
    bool insert(Entity entity, T value) {
        if (occupant(entity.index)) return false;
        self().open(Change::insertion, entity) = {std::move(value), entity.generation, true};
        ++size_;
        return true;
    }

    /// Calls `edit(component)`, which must leave this storage alone. False if the entity has no component.
    template <std::invocable<T&> Edit>
    bool modify(Entity entity, Edit edit) {
        if (!contains(entity)) return false;
        edit(self().open(Change::modification, entity).value);
        return true;
    }

    /// False if the entity has no component: this never inserts.
    bool assign(Entity entity, T value) {
        return modify(entity, [&value](T& component) { component = std::move(value); });
    }

    /// Calls `edit(entity, component)` for all. Each counts as modified.
    template <std::invocable<Entity, T&> Edit>
    void modify_each(Edit edit) {
        std::vector<Entity> entities;
        entities.reserve(size_);
        for_each([&entities](Entity entity, const T& /*component*/) { entities.push_back(entity); });
        for (const Entity entity : entities) edit(entity, self().open(Change::modification, entity).value);
    }

    /// False if the entity has no component.
    bool erase(Entity entity) {
        if (!contains(entity)) return false;
        self().vacate(entity);
        --size_;
        return true;
    }

private:
    // `Self` supplies `peek`, `visit_slots`, `open` and `vacate`.
    friend Self;
    Operations() = default;

    [[nodiscard]] const Self& self() const { return static_cast<const Self&>(*this); }
    Self& self() { return static_cast<Self&>(*this); }

    std::size_t size_ = 0;
};

}  // namespace reflectdiff::storage::detail
