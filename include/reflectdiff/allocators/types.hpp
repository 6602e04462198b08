#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "reflectdiff/entity.hpp"
#include "reflectdiff/error.hpp"

namespace reflectdiff::allocators {

/// Why an allocator did not do as it was asked. A refused call changes nothing.
enum class Refusal : std::uint8_t {
    none,
    exhausted,  ///< No index is within the caller's reach. Free some ids and `flush`.
    closed,     ///< The handle's allocator is gone.
    stale,      ///< The id was freed already, or its index has another generation.
    unknown,    ///< This allocator has not handed the id out.
    spawned,    ///< The id has a location already.
};

/// A few words for a message, such as `the id space is exhausted`.
[[nodiscard]] std::string_view describe(Refusal refusal);
std::ostream& operator<<(std::ostream& out, Refusal refusal);

/// An id, or the placeholder and the reason why there is none. True if there is an id.
struct [[nodiscard]] alignas(8) Reserved {
    Entity entity = Entity::placeholder();
    Refusal refusal = Refusal::unknown;

    explicit operator bool() const noexcept { return refusal == Refusal::none; }
};

/// The result of a bulk call: the first `count` ids are done, and `refusal` says what stopped the next one.
struct [[nodiscard]] Bulk {
    std::size_t count = 0;
    Refusal refusal = Refusal::none;

    explicit operator bool() const noexcept { return refusal == Refusal::none; }
};

/// Where a spawned entity's components are. The allocator only stores it.
struct Location {
    std::uint32_t table = 0;
    std::uint32_t row = 0;

    friend bool operator==(Location, Location) = default;
};

/// How wide ids are. Narrow ones suit a network protocol, or a test that wants to see exhaustion or a wrap.
class IdSpace {
public:
    /// Throws an Error unless there are 1 to 32 index bits and 2 to 32 generation bits.
    explicit IdSpace(unsigned index_bits = 32, unsigned generation_bits = 32);

    [[nodiscard]] std::uint32_t top_index() const noexcept { return top_index_; }
    [[nodiscard]] std::uint32_t last_generation() const noexcept { return last_generation_; }

    /// How many ids can live at once. With 32 bits one index is spare, so that every count fits 32 bits too.
    [[nodiscard]] std::uint64_t capacity() const noexcept {
        return std::min<std::uint64_t>(std::uint64_t{top_index_} + 1, UINT32_MAX);
    }

private:
    std::uint32_t top_index_;
    std::uint32_t last_generation_;
};

struct IdUsage {
    std::uint64_t indices = 0;  ///< Taken from the index space so far, whether live or freed since.
    std::uint64_t bytes = 0;    ///< Of metadata and free lists. What handles hold is not counted.
    std::uint64_t wraps = 0;    ///< Times that a generation started over, after which a very old id looks live again.
};

}  // namespace reflectdiff::allocators
