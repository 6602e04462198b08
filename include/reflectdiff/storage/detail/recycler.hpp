#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <mutex>
#include <new>

#include "reflectdiff/storage/detail/shared.hpp"

namespace reflectdiff::storage::detail {

/// The memory of one table's nodes. A ring of versions drops in each tick as many nodes as it makes, and the heap pays
/// several cache misses for each. So some dropped nodes of the two kinds are kept, for the next to be made in. That
/// is only while the table has *guests*, versions that were copied from it, so the last of those leaves nothing behind.
///
/// Nodes may outlive their table, on any thread. A Recycler therefore ends itself, once its table, its guests and they
/// are gone.
template <class First, class Second>
class Recycler final : public Memory {
public:
    /// The table's share. It makes the Recycler when first asked for it, which a version that is only read never does.
    class Handle {
    public:
        explicit Handle(Memory* upstream) : upstream_(upstream) {}

        [[nodiscard]] Memory* upstream() const { return upstream_; }

        [[nodiscard]] Memory* get() {
            if (!made_) made_.reset(std::pmr::polymorphic_allocator<>(upstream_).new_object<Recycler>(upstream_));
            return made_.get();
        }

        /// For a table that is about to become a copy of the one that has `source`.
        void become_guest_of(const Handle& source) {
            Recycler* host = source.made_ ? source.made_.get() : source.host_.get();
            if (host == made_.get()) host = nullptr;
            if (host == host_.get()) return;
            if (host) {
                const std::lock_guard lock(host->mutex_);
                ++host->guests_;
            }
            host_.reset(host);
        }

    private:
        struct Leave {
            void operator()(Recycler* host) const noexcept {
                std::unique_lock lock(host->mutex_);
                --host->guests_;
                host->settle(lock);
            }
        };

        struct Abandon {
            void operator()(Recycler* recycler) const noexcept {
                std::unique_lock lock(recycler->mutex_);
                recycler->has_table_ = false;
                recycler->settle(lock);
            }
        };

        Memory* upstream_;
        std::unique_ptr<Recycler, Abandon> made_;
        std::unique_ptr<Recycler, Leave> host_;
    };

    explicit Recycler(Memory* upstream) : upstream_(upstream) {}

private:
    /// Spare memory is at most this fraction of what is in use.
    static constexpr std::size_t used_per_spare = 8;

    struct Spare {
        Spare* next;
    };

    struct Shelf {
        std::size_t size;
        std::size_t alignment;
        Spare* top = nullptr;
    };

    [[nodiscard]] Shelf* shelf_for(std::size_t size, std::size_t alignment) {
        for (Shelf& shelf : shelves_) {
            if (shelf.size == size && shelf.alignment == alignment) return &shelf;
        }
        return nullptr;
    }

    [[nodiscard]] void* take_from(Shelf& shelf) {
        spare_bytes_ -= shelf.size;
        return std::exchange(shelf.top, shelf.top->next);
    }

    void* do_allocate(std::size_t size, std::size_t alignment) override {
        const std::lock_guard lock(mutex_);
        Shelf* const shelf = shelf_for(size, alignment);
        void* const memory = shelf && shelf->top ? take_from(*shelf) : upstream_->allocate(size, alignment);
        if (shelf && shelf->top) prefetch_bytes(shelf->top, size);
        used_bytes_ += size;
        return memory;
    }

    void do_deallocate(void* memory, std::size_t size, std::size_t alignment) override {
        std::unique_lock lock(mutex_);
        used_bytes_ -= size;
        if (Shelf* const shelf = shelf_for(size, alignment)) {
            shelf->top = new (memory) Spare{shelf->top};
            spare_bytes_ += size;
        } else {
            upstream_->deallocate(memory, size, alignment);
        }
        settle(lock);
    }

    [[nodiscard]] bool do_is_equal(const Memory& other) const noexcept override { return this == &other; }

    /// Gives back the spares beyond the limit, and then this object if nothing can reach it any more.
    void settle(std::unique_lock<std::mutex>& lock) noexcept {
        const std::size_t limit = has_table_ && guests_ > 0 ? used_bytes_ / used_per_spare : 0;
        for (Shelf& shelf : shelves_) {
            while (spare_bytes_ > limit && shelf.top)
                upstream_->deallocate(take_from(shelf), shelf.size, shelf.alignment);
        }
        if (has_table_ || guests_ > 0 || used_bytes_ > 0) return;
        lock.unlock();
        std::pmr::polymorphic_allocator<>(upstream_).delete_object(this);
    }

    Memory* upstream_;
    std::mutex mutex_;
    std::array<Shelf, 2> shelves_{{{sizeof(First), alignof(First)}, {sizeof(Second), alignof(Second)}}};
    std::size_t used_bytes_ = 0;
    std::size_t spare_bytes_ = 0;
    std::size_t guests_ = 0;
    bool has_table_ = true;
};

}  // namespace reflectdiff::storage::detail
