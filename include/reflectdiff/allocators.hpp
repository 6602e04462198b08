#pragma once

#include "reflectdiff/allocators/concepts.hpp"
#include "reflectdiff/allocators/detail/atomic.hpp"
#include "reflectdiff/allocators/detail/batched.hpp"
#include "reflectdiff/allocators/detail/flush.hpp"
#include "reflectdiff/allocators/detail/locked.hpp"
#include "reflectdiff/allocators/detail/paged.hpp"
#include "reflectdiff/allocators/detail/two_sided.hpp"
#include "reflectdiff/allocators/operations.hpp"

/// Entity ids that any thread can reserve. This is the one header to include.
///
///     BatchedAllocator world;
///     const BatchedAllocator::Remote handle = world.remote();    // for a loader thread
///     const Reserved id = handle.reserve();                      // there, at any time
///     const Refusal refusal = world.spawn(id.entity, location);  // back on the world's thread
///     world.flush();                                             // once a frame
///
/// All six allocators have the same calls, which allocators/operations.hpp describes with their thread rules.
/// reflectdiff-allocators(7) compares the designs.
namespace reflectdiff::allocators {

/// The one to use unless measurements say otherwise: AtomicAllocator with a pool for the owner and a batch of up to 64
/// ids for each handle. A caller can be refused while idle handles still hold their batches.
class BatchedAllocator : public detail::BasicAllocator<detail::BatchedDesign<detail::NativeSync>> {
public:
    using BasicAllocator::BasicAllocator;
};

/// One index space, and one stack of free ids under a packed atomic word that the owner and every handle pop.
class AtomicAllocator : public detail::BasicAllocator<detail::AtomicDesign<detail::NativeSync>> {
public:
    using BasicAllocator::BasicAllocator;
};

/// One index space, handed out a page of 256 ids at a time to the owner and to each handle. A caller can be refused
/// while others still hold the rest of their pages.
class PagedAllocator : public detail::BasicAllocator<detail::PagedDesign<detail::NativeSync>> {
public:
    using BasicAllocator::BasicAllocator;
};

/// The baseline: a metadata vector, a pending list and a signed cursor. The list is safe only while the world is
/// borrowed, so a remote call sleeps until the owner's next `flush` reserves on its behalf.
class FlushAllocator : public detail::BasicAllocator<detail::FlushDesign<detail::NativeSync>> {
public:
    using BasicAllocator::BasicAllocator;
};

/// The baseline, with remote ids coming down from the top of the index space into a second metadata vector. Freed
/// high ids join the owner's list, so remote callers never recycle: steady loading uses up any id space.
class TwoSidedAllocator : public detail::BasicAllocator<detail::TwoSidedDesign<detail::NativeSync>> {
public:
    using BasicAllocator::BasicAllocator;
};

/// TwoSidedAllocator, plus a second pending list under a lock. `flush` refills it, so remote callers recycle.
class LockedAllocator : public detail::BasicAllocator<detail::LockedDesign<detail::NativeSync>> {
public:
    using BasicAllocator::BasicAllocator;
};

}  // namespace reflectdiff::allocators
