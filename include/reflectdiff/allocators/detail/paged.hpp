#pragma once

#include <algorithm>
#include <mutex>
#include <vector>

#include "reflectdiff/allocators/detail/source.hpp"
#include "reflectdiff/detail/compiler.hpp"

namespace reflectdiff::allocators::detail {

/// Ids set aside for one caller, behind a latch in case threads share it. That costs one atomic exchange, on a cache
/// line that normally no other thread touches.
template <class Sync>
class alignas(cache_line) Tray {
public:
    [[nodiscard]] bool try_lock() { return !latch_.exchange(true, std::memory_order_acquire); }
    void unlock() { latch_.store(false, std::memory_order_release); }

    void lock() {
        while (!try_lock()) Sync::spin_while(latch_, [](bool held) { return held; });
    }

    std::vector<Entity> ids;

private:
    AtomicOf<Sync, bool, "tray latch"> latch_{false};
};

/// Fills trays with a page of ids at a time, under a lock: freed ids if there are any, else a run of fresh ones.
template <class Sync>
class PageDepot : public SourceBase<Sync> {
public:
    using Stash = Tray<Sync>;

    /// Pages are smaller in a small space, which a few idle handles could otherwise hold whole.
    explicit PageDepot(IdSpace space)
        : fresh(space), page_size_(std::clamp<std::uint64_t>(space.capacity() / least_pages, 1, largest_page)) {}

    [[nodiscard]] std::size_t page_size() const { return page_size_; }

    std::size_t take(Stash& tray, IdSpan auto out) {
        const std::lock_guard latch(tray);
        const std::size_t count = pour(tray.ids, out);
        return count == out.size() ? count : count + take_from_new_pages(tray.ids, out.subspan(count));
    }

    void give_back(Stash& tray) { deposit(tray.ids); }

    /// Empties `ids` into the depot.
    void deposit(std::vector<Entity>& ids) {
        if (ids.empty()) return;
        const std::lock_guard lock(mutex_);
        freed_.insert(freed_.end(), ids.begin(), ids.end());
        ids.clear();
    }

    /// Returns `look(freed ids)`.
    auto inspect(auto look) {
        const std::lock_guard lock(mutex_);
        return look(freed_);
    }

    FreshIndices<Sync> fresh;

private:
    static constexpr std::uint64_t largest_page = 256;
    static constexpr std::uint64_t least_pages = 16;

    REFLECTDIFF_NEVER_INLINE std::size_t take_from_new_pages(std::vector<Entity>& page, std::span<Entity> out) {
        std::size_t count = 0;
        while (count < out.size() && refill(page)) count += pour(page, out.subspan(count));
        return count;
    }

    bool refill(std::vector<Entity>& page) {
        page.resize(page_size_);
        std::size_t count = inspect([&](std::vector<Entity>& freed) { return pour(freed, std::span(page)); });
        if (count == 0) count = fresh.take(std::span(page));
        page.resize(count);
        std::ranges::reverse(page);
        return count > 0;
    }

    std::size_t page_size_;
    MutexOf<Sync, "depot lock"> mutex_;
    std::vector<Entity> freed_;
};

template <class Sync>
class PagedDesign : public OneSpaceDesign<PageDepot<Sync>> {
    using Base = OneSpaceDesign<PageDepot<Sync>>;

public:
    static constexpr std::string_view name = "paged";

    using Base::Base;
    using Base::source;

    std::size_t take(IdSpan auto out) { return source()->take(tray_, out); }

    void recycle(Entity id) {
        if (freed_.size() == source()->page_size()) flush();
        freed_.push_back(id);
    }

    void flush() { source()->deposit(freed_); }

    [[nodiscard]] IdUsage usage() {
        return Base::usage_with(bytes_of(freed_) + bytes_of(tray_.ids) + source()->inspect(bytes_of<Entity>));
    }

    [[nodiscard]] std::vector<Entity> free_ids() {
        std::vector<Entity> ids = source()->inspect([](const std::vector<Entity>& freed) { return freed; });
        ids.insert(ids.end(), freed_.begin(), freed_.end());
        ids.insert(ids.end(), tray_.ids.begin(), tray_.ids.end());
        return ids;
    }

private:
    std::vector<Entity> freed_;  ///< The page that frees are filling.
    Tray<Sync> tray_;
};

}  // namespace reflectdiff::allocators::detail
