#pragma once

#include <memory>
#include <memory_resource>
#include <vector>

#include "reflectdiff/storage/detail/overlay.hpp"
#include "reflectdiff/storage/detail/page_table.hpp"
#include "reflectdiff/storage/detail/trie_table.hpp"
#include "reflectdiff/storage/events.hpp"
#include "reflectdiff/storage/operations.hpp"

namespace reflectdiff::storage {

/// The live components of one type, by entity id. It reports each write as an event, and DeltaStorages are made on it.
/// For `find`, `insert`, `modify`, `erase` and the rest, see operations.hpp.
///
/// As with a standard container, many threads may read, or one may write. Using a `hash` delta counts as reading its
/// base, unless writes are redirected; deltas of the other layouts are independent. A Dispatcher sees to all this.
///
/// It can be moved, which its deltas and readers do not notice, but not copied. What a move leaves behind, here and in
/// a DeltaStorage or EventReader, can only be assigned to or destroyed.
template <Component T, Layout L>
class CowStorage : public detail::Operations<CowStorage<T, L>, T> {
public:
    using Delta = DeltaStorage<T, L>;

    /// `memory` serves the deltas, readers and retained values too, and must outlive them all. It must be thread-safe
    /// if they are used on several threads.
    explicit CowStorage(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
        : memory_(memory),
          ground_(std::allocate_shared<detail::Ground<Table>>(std::pmr::polymorphic_allocator<>(memory), memory)),
          log_(memory),
          side_buffer_(memory) {}
    CowStorage(CowStorage&&) noexcept = default;
    CowStorage& operator=(CowStorage&&) noexcept = default;

    /// While there is no reader and no `hash` delta, writes record nothing.
    [[nodiscard]] EventReader<T> subscribe() const { return EventReader<T>(log_.cursor()); }

    /// Makes this storage look like `version`: a rollback. Readers get an event for each difference, in order of index,
    /// and every delta stays as it is.
    void restore(const Delta& version) {
        if constexpr (L != Layout::hash) {
            if (!redirected_ && !log_.has_readers()) {
                ground_->table.copy_from(version.table_);
                this->size_ = version.size();
                return;
            }
        }
        std::vector<detail::Index> indices = buffered_indices();
        version.table_.for_each_unshared(ground_->table, [&indices](detail::Index index) { indices.push_back(index); });
        detail::sort_distinct(indices);
        constexpr std::size_t ahead = 8;
        for (std::size_t place = 0; place < indices.size(); ++place) {
            if (place + ahead < indices.size()) {
                detail::prefetch(peek(indices[place + ahead]));
                detail::prefetch(version.peek(indices[place + ahead]));
            }
            detail::put(*this, indices[place], version.occupant(indices[place]));
        }
    }

    /// For use with a scheduler of your own; a Dispatcher makes these two calls itself. Between them writes go to a
    /// side buffer, so other threads may use deltas meanwhile. Reads and events show the writes as ever. Both calls
    /// need a quiet point: nobody else uses this storage or its `hash` deltas.
    void begin_redirect() { redirected_ = true; }

    /// Commits the side buffer. Returns how many writes had gone there.
    std::size_t end_redirect() {
        ground_->applied = log_.end();
        apply_side_buffer(ground_->table);
        side_buffer_.clear();
        redirected_ = false;
        return std::exchange(redirected_writes_, 0);
    }

private:
    friend detail::Operations<CowStorage, T>;
    friend Delta;

    using Slot = detail::Slot<T>;
    using Table =
        std::conditional_t<L == Layout::tree, detail::TrieTable<T>,
                           std::conditional_t<L == Layout::paged, detail::PageTable<T>, detail::FlatTable<T>>>;

    [[nodiscard]] const Slot* peek(detail::Index index) const {
        const Slot* buffered = side_buffer_.find(index);
        return buffered ? buffered : ground_->table.peek(index);
    }

    [[nodiscard]] std::vector<detail::Index> buffered_indices() const {
        return {side_buffer_.indices().begin(), side_buffer_.indices().end()};
    }

    template <class Visit>
    void visit_slots(Visit visit) const {
        detail::for_each_over(ground_->table, buffered_indices(), visit,
                              [&](detail::Index index) { visit(index, *peek(index)); });
    }

    /// The event is logged before the slot changes, so the deltas hold still even if the write then throws.
    Slot& open(Change change, Entity entity) {
        Slot& slot = redirected_ ? side_buffer_.find_or_add(entity.index, ground_->table.peek(entity.index))
                                 : ground_->table.open(entity.index);
        log_.append(change, entity, slot);
        if (redirected_) {
            ++redirected_writes_;
        } else {
            ground_->applied = log_.end();
        }
        return slot;
    }

    void vacate(Entity entity) {
        Slot& slot = open(Change::removal, entity);
        if (redirected_) {
            slot = {};
        } else {
            ground_->table.vacate(entity.index);
        }
    }

    template <class Target>
    void apply_side_buffer(Target& table) const {
        side_buffer_.for_each([&table](detail::Index index, const Slot& slot) {
            if (slot.occupied) {
                table.open(index) = slot;
            } else {
                table.vacate(index);
            }
        });
    }

    detail::Memory* memory_;
    std::shared_ptr<detail::Ground<Table>> ground_;
    detail::EventLog<T> log_;
    detail::IndexMap<Slot> side_buffer_;
    bool redirected_ = false;
    std::size_t redirected_writes_ = 0;
};

}  // namespace reflectdiff::storage
