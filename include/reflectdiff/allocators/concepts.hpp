#pragma once

#include <concepts>
#include <span>
#include <string_view>
#include <vector>

#include "reflectdiff/allocators/types.hpp"

namespace reflectdiff::allocators {

/// What every allocator offers, for code that works with any of them. operations.hpp describes each call.
template <class A>
concept EntityAllocator =
    std::constructible_from<A, IdSpace> && std::copyable<typename A::Remote> &&
    requires(A owner, const A reader, const typename A::Remote remote, Entity id, std::span<Entity> ids) {
        { A::name } -> std::convertible_to<std::string_view>;
        { A::remote_waits } -> std::convertible_to<bool>;
        { A::remote_recycles } -> std::convertible_to<bool>;
        { owner.reserve() } -> std::same_as<Reserved>;
        { owner.reserve(ids) } -> std::same_as<Bulk>;
        { owner.spawn(id, Location{}) } -> std::same_as<Refusal>;
        { owner.free(id) } -> std::same_as<Refusal>;
        { owner.free(ids) } -> std::same_as<Bulk>;
        owner.flush();
        { owner.usage() } -> std::same_as<IdUsage>;
        { owner.free_ids() } -> std::same_as<std::vector<Entity>>;
        { reader.find(id) } -> std::same_as<const Location*>;
        { reader.remote() } -> std::same_as<typename A::Remote>;
        { reader.owns(remote) } -> std::same_as<bool>;
        { remote.reserve() } -> std::same_as<Reserved>;
        { remote.reserve(ids) } -> std::same_as<Bulk>;
        { remote.closed() } -> std::same_as<bool>;
    };

}  // namespace reflectdiff::allocators
