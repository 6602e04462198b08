#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "reflectdiff/allocators/detail/pending_list.hpp"
#include "reflectdiff/allocators/detail/source.hpp"

namespace reflectdiff::allocators::detail {

/// Where remote callers leave a request, and sleep until the owner has answered it or is gone.
template <class Sync>
class RequestQueue : public SourceBase<Sync> {
public:
    std::size_t take(typename SourceBase<Sync>::Stash& /*stash*/, std::span<Entity> out) {
        Request request{out};
        std::unique_lock lock(mutex_);
        if (this->closed()) return 0;
        requests_.push_back(&request);
        answered_.wait(lock, [&] { return request.count.has_value(); });
        return *request.count;
    }

    /// `fill(out)` returns how many ids it put there.
    void answer(auto fill) {
        const std::lock_guard lock(mutex_);
        if (requests_.empty()) return;
        for (Request* request : requests_) request->count = fill(request->out);
        requests_.clear();
        answered_.notify_all();
    }

    void close() {
        SourceBase<Sync>::close();
        answer([](std::span<Entity>) { return std::size_t{0}; });
    }

private:
    struct Request {
        std::span<Entity> out;
        std::optional<std::size_t> count{};
    };

    MutexOf<Sync, "queue lock"> mutex_;
    ConditionOf<Sync, "answered"> answered_;
    std::vector<Request*> requests_;
};

template <class Sync>
class FlushDesign {
public:
    using Source = RequestQueue<Sync>;
    static constexpr std::string_view name = "flush";
    static constexpr bool remote_waits = true;
    static constexpr bool remote_recycles = true;
    static constexpr Slot::State freed_state = Slot::State::vacant;

    explicit FlushDesign(IdSpace space) : capacity_(space.capacity()) {}

    [[nodiscard]] const std::shared_ptr<Source>& source() const { return source_; }
    [[nodiscard]] const PlainSlots& slots() const { return list_.slots(); }

    std::size_t take(IdSpan auto out) {
        return list_.take(out, [this](std::uint64_t /*end*/) { return capacity_; });
    }

    [[nodiscard]] Slot* settled_slot(std::uint32_t index) {
        settle();
        return slots().find(index) ? &list_.slots().at(index) : nullptr;
    }

    void recycle(Entity id) { list_.push(id.index); }

    void flush() {
        source_->answer([this](std::span<Entity> out) { return take(out); });
        settle();
    }

    [[nodiscard]] IdUsage usage() {
        settle();
        return {.indices = slots().low.size(), .bytes = list_.bytes()};
    }

    [[nodiscard]] std::vector<Entity> free_ids() {
        settle();
        return list_.ids();
    }

private:
    void settle() {
        list_.settle([this] { return capacity_; });
    }

    std::uint64_t capacity_;
    std::shared_ptr<Source> source_ = std::make_shared<Source>();
    PendingList<Sync, PlainSlots> list_{{}};
};

}  // namespace reflectdiff::allocators::detail
