// Highway compiles this file once for each instruction set. Only its headers are used: its library would add to what
// users must link, and to the time that a program takes to start.
#include "base/platform/digit_runs.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>

// Only AVX2 is chosen at run time, and not on Windows: GCC misaligns its spills there (bug 54412), and MSVC has no way
// to ask for it but Highway's library.
#if defined(__x86_64__) && !defined(_WIN32)
#define HWY_DISABLED_TARGETS ((HWY_AVX2 - 1) | HWY_SSE4)
#else
#define HWY_COMPILE_ONLY_STATIC
#endif
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/platform/vector/digit_runs.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace reflectdiff::platform::HWY_NAMESPACE {  // NOLINT(readability-identifier-naming)

namespace lanes = hwy::HWY_NAMESPACE;

constexpr std::size_t block_bytes = 64;

/// A bit for each of the 64 bytes at `at`, which is set for a digit.
HWY_INLINE std::uint64_t digit_bits(const char* at) {
    const lanes::CappedTag<std::uint8_t, block_bytes> bytes;
    std::uint64_t bits = 0;
    for (std::size_t done = 0; done < block_bytes; done += lanes::Lanes(bytes)) {
        const auto loaded = lanes::LoadU(bytes, reinterpret_cast<const std::uint8_t*>(at) + done);
        std::array<std::uint8_t, sizeof bits> stored{};
        lanes::StoreMaskBits(bytes, lanes::Lt(lanes::Sub(loaded, lanes::Set(bytes, '0')), lanes::Set(bytes, 10)),
                             stored.data());
        bits |= std::bit_cast<std::uint64_t>(stored) << done;
    }
    return bits;
}

/// The same for the end of a text, from `at` on, which is shorter than a block.
HWY_INLINE std::uint64_t digit_bits_of_end(std::string_view text, std::size_t at) {
    if (text.size() >= block_bytes)
        return digit_bits(text.data() + text.size() - block_bytes) >> (at + block_bytes - text.size());
    std::array<char, block_bytes> padded{};
    std::memcpy(padded.data(), text.data() + at, text.size() - at);
    return digit_bits(padded.data());
}

/// The blocks overlap, so that each run of `fewest` digits lies within one.
// NOLINTNEXTLINE(misc-use-internal-linkage)
std::string_view first_digit_run(std::string_view text, std::size_t fewest) {
    for (std::size_t at = 0; at < text.size(); at += block_bytes - fewest + 1) {
        const std::uint64_t digits =
            text.size() - at >= block_bytes ? digit_bits(text.data() + at) : digit_bits_of_end(text, at);
        std::uint64_t starts = digits;
        for (std::size_t length = 1; length < fewest; length *= 2)
            starts &= starts >> std::min(length, fewest - length);
        if (starts == 0) continue;
        const int skipped = std::countr_zero(starts);
        std::size_t end = at + static_cast<std::size_t>(skipped + std::countr_one(digits >> skipped));
        while (end < text.size() && text[end] >= '0' && text[end] <= '9') ++end;
        return text.substr(at + skipped, end - at - skipped);
    }
    return {};
}

}  // namespace reflectdiff::platform::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace reflectdiff::platform {

std::string_view find_digit_run(std::string_view text, std::size_t fewest) {
    static_assert(std::endian::native == std::endian::little);
#if (HWY_TARGETS & HWY_AVX2) && !defined(HWY_COMPILE_ONLY_STATIC)
    static const bool has_avx2 = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
    if (has_avx2) return N_AVX2::first_digit_run(text, fewest);
#endif
    return HWY_STATIC_DISPATCH(first_digit_run)(text, fewest);
}

}  // namespace reflectdiff::platform
#endif
