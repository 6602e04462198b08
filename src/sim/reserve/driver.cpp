#include "sim/reserve/driver.hpp"

#include "reflectdiff/entity/atomic.hpp"
#include "reflectdiff/entity/batched.hpp"
#include "reflectdiff/entity/flush.hpp"
#include "reflectdiff/entity/locked.hpp"
#include "reflectdiff/entity/paged.hpp"
#include "reflectdiff/entity/two_sided.hpp"

namespace reflectdiff::sim::reserve {

std::vector<Design> native_designs() {
    return {DriverOf<FlushAllocator>::design(),  DriverOf<TwoSidedAllocator>::design(),
            DriverOf<LockedAllocator>::design(), DriverOf<PagedAllocator>::design(),
            DriverOf<AtomicAllocator>::design(), DriverOf<BatchedAllocator>::design()};
}

}  // namespace reflectdiff::sim::reserve
