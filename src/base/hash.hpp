#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace reflectdiff {

/// Patches store these hashes, so none of the functions here may ever change its results.
using Hash = std::uint64_t;

/// XXH3, 64 bits.
[[nodiscard]] Hash hash_bytes(std::string_view bytes);

/// Spreads every bit of `value` over the result (the finaliser of SplitMix64).
[[nodiscard]] constexpr Hash scramble(Hash value) {
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9U;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EBU;
    return value ^ (value >> 31);
}

/// The hash of `first` followed by `second`. Where order must not count, add hashes instead.
[[nodiscard]] constexpr Hash combine(Hash first, Hash second) {
    return scramble(first * 0x9E3779B97F4A7C15U + second + 1);
}

/// Sixteen hexadecimal digits.
[[nodiscard]] std::string to_hex(Hash hash);

}  // namespace reflectdiff
