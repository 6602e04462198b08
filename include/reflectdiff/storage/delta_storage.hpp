#pragma once

#include <algorithm>
#include <vector>

#include "reflectdiff/storage/cow_storage.hpp"

namespace reflectdiff::storage {

/// An index that a delta and the target of its commit have both changed, to different ends.
struct Conflict {
    Entity entity;  ///< Who held the index before; if nobody did, the entity that the delta inserted.
    Change ours;    ///< What the delta did.
    Change theirs;  ///< What happened in the target.

    friend bool operator==(const Conflict&, const Conflict&) = default;
};

/// What a commit does when it finds any conflict.
enum class OnConflict {
    refuse,       ///< Write nothing at all.
    keep_theirs,  ///< Write the rest.
    keep_ours,    ///< Write everything.
};

/// A version of a CowStorage. It starts out looking the same, stays constant while the base is written, and takes
/// writes of its own that the base never sees. Commit it, restore the base to it, or just destroy it, on any thread.
/// Any number may live at once, and each may outlive what it was made on. It has the calls of operations.hpp and the
/// thread rules of CowStorage. It can be moved; to copy it, `fork` it.
///
///     CowStorage<Health> live;
///     DeltaStorage before(live);
///     live.erase(orc);             // before.find(orc) still finds it
///     live.restore(before);        // and now so does live.find(orc)
template <Component T, Layout L>
class DeltaStorage : public detail::Operations<DeltaStorage<T, L>, T> {
public:
    using Base = CowStorage<T, L>;

    /// Constant time for `hash` and `tree`, nearly so for `paged`, and linear for `copy`.
    explicit DeltaStorage(const Base& base) : DeltaStorage(base.memory_) { reset(base); }

    /// A delta on `base` that looks like `other`, a storage of any layout. The differences are its own writes, so a
    /// commit carries them into the base. Linear in the size of both.
    template <ReadableStorage Other>
        requires std::same_as<typename Other::value_type, T>
    DeltaStorage(const Base& base, const Other& other) : DeltaStorage(base) {
        other.for_each(
            [this](Entity entity, const T& component) { detail::put(*this, entity.index, {entity, &component}); });
        base.for_each([&](Entity entity, const T& /*component*/) {
            if (!other.occupant(entity.index)) this->erase(entity);
        });
    }

    DeltaStorage(DeltaStorage&&) noexcept = default;
    DeltaStorage& operator=(DeltaStorage&&) noexcept = default;

    /// A delta on this one. For `hash` this takes time linear in the changes so far.
    [[nodiscard]] DeltaStorage fork() const {
        DeltaStorage child(memory_);
        child.reset(*this);
        return child;
    }

    /// Drops this delta and becomes a new one on `base`. A `copy` keeps its memory, so turn a ring of versions this
    /// way.
    void reset(const Base& base) {
        if constexpr (L == Layout::hash) {
            table_.attach(base.ground_, base.log_.cursor());
        } else {
            table_.copy_from(base.ground_->table);
        }
        base.apply_side_buffer(table_);
        this->size_ = base.size();
        origins_.clear();
    }

    /// The same, on another delta.
    void reset(const DeltaStorage& parent) {
        if (&parent != this) table_.copy_from(parent.table_);
        this->size_ = parent.size();
        origins_.clear();
    }

    /// A `hash` delta holds its base's events until it is next used. Call this now and then on one that lies unused for
    /// long, to let them go. It does nothing in the other layouts.
    void catch_up() const {
        if constexpr (L == Layout::hash) table_.catch_up();
    }

    /// Carries this delta's own writes into `target`, usually what it was made on, and returns the conflicts in order
    /// of index. Values are compared, so writes that agree or were taken back never conflict. Unless the commit is
    /// refused, the delta then has no writes of its own; either way it looks as it did. Time follows the number of
    /// writes.
    template <Storage Target>
        requires std::same_as<typename Target::value_type, T>
    [[nodiscard]] std::vector<Conflict> commit(Target& target, OnConflict policy = OnConflict::refuse) {
        std::vector<Conflict> conflicts;
        std::vector<detail::Index> accepted;
        origins_.for_each([&](detail::Index index, const Slot& slot) {
            const Occupant<T> origin = detail::occupant_of(index, &slot);
            const Occupant<T> ours = this->occupant(index);
            const Occupant<T> theirs = target.occupant(index);
            if (detail::identical(ours, origin)) return;
            if (detail::agree(theirs, origin)) return accepted.push_back(index);
            if (detail::agree(ours, origin) || detail::agree(ours, theirs)) return;
            if (policy == OnConflict::keep_ours) accepted.push_back(index);
            conflicts.push_back(
                {(origin ? origin : ours).entity, change_between(origin, ours), change_between(origin, theirs)});
        });
        std::ranges::sort(conflicts, {}, &Conflict::entity);
        if (policy == OnConflict::refuse && !conflicts.empty()) return conflicts;
        detail::sort_distinct(accepted);
        for (const detail::Index index : accepted) detail::put(target, index, this->occupant(index));
        origins_.clear();
        return conflicts;
    }

    /// Calls `visit(before, now)` for each index at which this delta's own writes make a difference, in no fixed order.
    /// Either Occupant may be vacant. Time follows the number of writes.
    template <std::invocable<Occupant<T>, Occupant<T>> Visit>
    void for_each_change(Visit visit) const {
        origins_.for_each([&](detail::Index index, const Slot& slot) {
            const Occupant<T> origin = detail::occupant_of(index, &slot);
            const Occupant<T> ours = this->occupant(index);
            if (!detail::identical(ours, origin)) visit(origin, ours);
        });
    }

private:
    friend detail::Operations<DeltaStorage, T>;
    friend Base;

    using Slot = detail::Slot<T>;
    using Table = std::conditional_t<L == Layout::hash, detail::Overlay<T>, typename Base::Table>;

    explicit DeltaStorage(detail::Memory* memory) : memory_(memory), table_(memory), origins_(memory) {}

    [[nodiscard]] static Change change_between(Occupant<T> before, Occupant<T> after) {
        if (!before) return Change::insertion;
        return after && after.entity == before.entity ? Change::modification : Change::removal;
    }

    [[nodiscard]] const Slot* peek(detail::Index index) const { return table_.peek(index); }

    template <class Visit>
    void visit_slots(Visit visit) const {
        table_.for_each(visit);
    }

    Slot& open(Change /*change*/, Entity entity) {
        Slot& slot = table_.open(entity.index);
        origins_.find_or_add(entity.index, &slot);
        return slot;
    }

    void vacate(Entity entity) {
        origins_.find_or_add(entity.index, peek(entity.index));
        table_.vacate(entity.index);
    }

    detail::Memory* memory_;
    Table table_;
    detail::IndexMap<Slot> origins_;  ///< What each index that we wrote held before.
};

template <Component T, Layout L, class... Other>
DeltaStorage(const CowStorage<T, L>&, const Other&...) -> DeltaStorage<T, L>;

}  // namespace reflectdiff::storage
