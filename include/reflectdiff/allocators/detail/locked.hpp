#pragma once

#include <algorithm>
#include <mutex>
#include <utility>
#include <vector>

#include "reflectdiff/allocators/detail/two_sided.hpp"
#include "reflectdiff/detail/compiler.hpp"

namespace reflectdiff::allocators::detail {

template <class Sync>
struct LockedSource : SourceBase<Sync> {
    explicit LockedSource(IdSpace space) : ends(space) {}

    std::size_t take(typename SourceBase<Sync>::Stash& /*stash*/, IdSpan auto out) {
        const std::size_t count = take_lent(out);
        return count == out.size() ? count : count + ends.take_high(out.subspan(count));
    }

    std::size_t take_lent(IdSpan auto out) {
        const std::lock_guard lock(mutex);
        demand += out.size();
        return pour(lent, out);
    }

    TwoEnds<Sync> ends;
    MutexOf<Sync, "list lock"> mutex;
    std::vector<Entity> lent;  ///< The second pending list.
    std::size_t demand = 0;    ///< Ids asked of it since the last flush.
};

template <class Sync>
class LockedDesign : public TwoSidedDesign<Sync, LockedSource<Sync>> {
    using Base = TwoSidedDesign<Sync, LockedSource<Sync>>;

public:
    static constexpr std::string_view name = "locked";
    static constexpr bool remote_recycles = true;

    using Base::Base;

    /// The owner takes the lock only when it would otherwise have to refuse.
    std::size_t take(IdSpan auto out) {
        const std::size_t count = Base::take(out);
        return count == out.size() ? count : count + take_back(out.subspan(count));
    }

    /// Tops the second list up to the most that any frame has asked of it; with all there is, once the ends meet.
    void flush() {
        Base::flush();
        LockedSource<Sync>& shared = *this->source();
        const std::lock_guard lock(shared.mutex);
        peak_demand_ = std::max(peak_demand_, std::exchange(shared.demand, 0));
        this->list().lend(shared.ends.have_met() ? SIZE_MAX : peak_demand_ - shared.lent.size(), shared.lent);
    }

    [[nodiscard]] IdUsage usage() {
        IdUsage usage = Base::usage();
        const std::lock_guard lock(this->source()->mutex);
        usage.bytes += bytes_of(this->source()->lent);
        return usage;
    }

    [[nodiscard]] std::vector<Entity> free_ids() {
        std::vector<Entity> ids = Base::free_ids();
        const std::lock_guard lock(this->source()->mutex);
        ids.insert(ids.end(), this->source()->lent.begin(), this->source()->lent.end());
        return ids;
    }

private:
    REFLECTDIFF_NEVER_INLINE std::size_t take_back(std::span<Entity> out) {
        const std::lock_guard lock(this->source()->mutex);
        return pour(this->source()->lent, out);
    }

    std::size_t peak_demand_ = 0;
};

}  // namespace reflectdiff::allocators::detail
