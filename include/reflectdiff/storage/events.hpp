#pragma once

#include <memory>
#include <utility>

#include "reflectdiff/storage/detail/event_log.hpp"

namespace reflectdiff::storage {

/// One write to a CowStorage, valid during the call that receives it.
template <Component T>
class Event {
public:
    Event(const detail::Record<T>& record, const std::shared_ptr<detail::Record<T>[]>& owner)
        : record_(record), owner_(owner) {}
    Event(const Event&) = delete;
    Event& operator=(const Event&) = delete;

    [[nodiscard]] Change change() const { return record_.change; }
    [[nodiscard]] Entity entity() const { return record_.entity; }

    /// The value before a modification or removal; null for an insertion.
    [[nodiscard]] const T* original() const { return record_.before.occupied ? &record_.before.value : nullptr; }

    /// The same, to keep. Nothing is copied: the pointer holds the 4 KiB of the log in which the value lies.
    [[nodiscard]] std::shared_ptr<const T> retain() const {
        return original() ? std::shared_ptr<const T>(owner_, original()) : nullptr;
    }

private:
    const detail::Record<T>& record_;
    const std::shared_ptr<detail::Record<T>[]>& owner_;
};

/// Follows the writes to a CowStorage from the moment it was made. Events are kept until every reader has read them or
/// is gone. A copy reads on by itself, and a reader may outlive its storage.
template <Component T>
class EventReader {
public:
    explicit EventReader(detail::Cursor<T> cursor) : cursor_(std::move(cursor)) {}

    [[nodiscard]] std::size_t unread() const { return cursor_.end() - cursor_.position(); }

    /// Calls `visit(event)` for each unread event, oldest first. This counts as reading the storage. If `visit` writes
    /// it, those events wait for the next call.
    template <std::invocable<const Event<T>&> Visit>
    void read(Visit visit) {
        cursor_.read_until(cursor_.end(),
                           [&visit](const auto& record, const auto& owner) { visit(Event<T>(record, owner)); });
    }

private:
    detail::Cursor<T> cursor_;
};

}  // namespace reflectdiff::storage
