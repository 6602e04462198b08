#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "ecs/sim/workload.hpp"
#include "reflectdiff/allocators/types.hpp"

namespace reflectdiff::sim::reserve {

struct Workload {
    std::uint64_t id_bits = 32;
    std::uint64_t frames = 600;
    std::uint64_t local_per_frame = 100;
    std::uint64_t remote_threads = 2;
    std::uint64_t remote_per_frame = 100;  ///< For each thread.
    std::uint64_t lifetime = 10;           ///< Frames from an id's reservation to its free.
    std::uint64_t lookups_per_frame = 1000;
    std::uint64_t ids_per_call = 1;
    std::uint64_t seed = 1;

    [[nodiscard]] std::vector<Key> keys() {
        constexpr std::uint64_t most = 100'000'000;
        return {whole_key("id_bits", id_bits, 1, 32),
                whole_key("frames", frames, 1, most),
                whole_key("local_per_frame", local_per_frame, 0, most),
                whole_key("remote_threads", remote_threads, 0, 256),
                whole_key("remote_per_frame", remote_per_frame, 0, most),
                whole_key("lifetime", lifetime, 1, most),
                whole_key("lookups_per_frame", lookups_per_frame, 0, most),
                whole_key("ids_per_call", ids_per_call, 1, most),
                whole_key("seed", seed, 0, UINT64_MAX)};
    }

    [[nodiscard]] allocators::IdSpace space() const { return allocators::IdSpace(static_cast<unsigned>(id_bits)); }
    [[nodiscard]] std::uint64_t remote_ids_per_frame() const { return remote_threads * remote_per_frame; }
    [[nodiscard]] std::uint64_t ids_per_frame() const { return local_per_frame + remote_ids_per_frame(); }
    /// A frame reserves before it frees.
    [[nodiscard]] std::uint64_t peak_live() const { return ids_per_frame() * std::min(frames, lifetime + 1); }
};

}  // namespace reflectdiff::sim::reserve
