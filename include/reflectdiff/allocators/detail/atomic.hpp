#pragma once

#include <string_view>
#include <vector>

#include "reflectdiff/allocators/detail/free_stack.hpp"
#include "reflectdiff/allocators/detail/source.hpp"

namespace reflectdiff::allocators::detail {

template <class Sync, class Stack>
struct StackSource : SourceBase<Sync> {
    explicit StackSource(IdSpace space) : fresh(space) {}

    std::size_t take(typename SourceBase<Sync>::Stash& /*stash*/, IdSpan auto out) { return take_remote(out); }

    std::size_t take_local(IdSpan auto out) { return fill_up(out, pop_local(out)); }

    std::size_t pop_local(IdSpan auto out) {
        return pop_all(out, [this](IdSpan auto rest) { return stack.pop_local(rest); });
    }

    std::size_t take_remote(IdSpan auto out) {
        return fill_up(out, pop_all(out, [this](IdSpan auto rest) { return stack.pop_remote(rest); }));
    }

    /// Adds fresh ids to the `count` that `out` has.
    std::size_t fill_up(IdSpan auto out, std::size_t count) {
        if (count == out.size()) return count;
        return count == 0 ? fresh.take(out) : count + fresh.take(out.subspan(count));
    }

    Stack stack;
    FreshIndices<Sync> fresh;
};

template <class Sync, class Stack = FreeStack<Sync>>
class AtomicDesign : public OneSpaceDesign<StackSource<Sync, Stack>> {
    using Base = OneSpaceDesign<StackSource<Sync, Stack>>;

public:
    static constexpr std::string_view name = "atomic";

    using Base::Base;
    using Base::source;

    std::size_t take(IdSpan auto out) { return source()->take_local(out); }

    void recycle(Entity id) {
        if (freed_.size() == frees_per_push) flush();
        freed_.push_back(id);
    }

    void flush() {
        source()->stack.push(freed_);
        freed_.clear();
    }

    [[nodiscard]] IdUsage usage() { return Base::usage_with(bytes_of(freed_) + source()->stack.bytes()); }

    [[nodiscard]] std::vector<Entity> free_ids() {
        std::vector<Entity> ids = source()->stack.ids();
        ids.insert(ids.end(), freed_.begin(), freed_.end());
        return ids;
    }

private:
    static constexpr std::size_t frees_per_push = 128;

    std::vector<Entity> freed_;  ///< Out of everyone's reach until it is pushed.
};

}  // namespace reflectdiff::allocators::detail
