#include "ecs/sim/reserve/driver.hpp"

#include "reflectdiff/allocators.hpp"

namespace reflectdiff::sim::reserve {

std::vector<Design> native_designs() {
    using namespace allocators;
    return {DriverOf<FlushAllocator>::design(),  DriverOf<TwoSidedAllocator>::design(),
            DriverOf<LockedAllocator>::design(), DriverOf<PagedAllocator>::design(),
            DriverOf<AtomicAllocator>::design(), DriverOf<BatchedAllocator>::design()};
}

}  // namespace reflectdiff::sim::reserve
