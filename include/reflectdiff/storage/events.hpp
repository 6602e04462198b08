#pragma once

#include <memory>
#include <utility>

#include "reflectdiff/storage/detail/event_log.hpp"

namespace reflectdiff::storage {

template <Component T>
class EventReader;

/// One write to a CowStorage, valid during the call that receives it.
template <Component T>
class Event {
public:
    Event(const Event&) = delete;
    Event& operator=(const Event&) = delete;

    [[nodiscard]] Change change() const { return chunk_.changes[offset_]; }
    [[nodiscard]] Entity entity() const { return chunk_.entities[offset_]; }

    /// The value before a modification or removal; null for an insertion.
    [[nodiscard]] const T* original() const {
        return change() == Change::insertion ? nullptr : &chunk_.originals[offset_].value;
    }

    /// The same, to keep. Nothing is copied: the pointer holds the piece of the log, about 4 KiB, in which the value
    /// lies.
    [[nodiscard]] std::shared_ptr<const T> retain() const {
        return original() ? std::shared_ptr<const T>(chunk_.originals, original()) : nullptr;
    }

private:
    friend EventReader<T>;
    Event(const detail::Chunk<T>& chunk, std::size_t offset) : chunk_(chunk), offset_(offset) {}

    const detail::Chunk<T>& chunk_;
    std::size_t offset_;
};

/// Follows the writes to a CowStorage from the moment of `subscribe`. Events are kept until every reader has read them
/// or is gone. A copy reads on by itself, and a reader may outlive its storage. Both calls count as reading the
/// storage.
template <Component T>
class EventReader {
public:
    [[nodiscard]] std::size_t unread() const { return cursor_.end() - cursor_.position(); }

    /// Calls `visit(event)` for each unread event, oldest first. If `visit` writes the storage, those events wait for
    /// the next call.
    template <std::invocable<const Event<T>&> Visit>
    void read(Visit visit) {
        cursor_.read_until(cursor_.end(),
                           [&visit](const auto& chunk, std::size_t offset) { visit(Event<T>(chunk, offset)); });
    }

private:
    template <Component, Layout>
    friend class CowStorage;
    explicit EventReader(detail::Cursor<T> cursor) : cursor_(std::move(cursor)) {}

    detail::Cursor<T> cursor_;
};

}  // namespace reflectdiff::storage
