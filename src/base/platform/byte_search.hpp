#pragma once

#include <bit>
#include <cstddef>
#include <string_view>

#include "base/platform/compiler.hpp"

#if defined(__SSE2__) || defined(_M_X64)
#include <emmintrin.h>
#endif

/// Searches through text that the processor or the C library does much faster than standard C++ would.
namespace reflectdiff::platform {

/// The first control character, byte beyond ASCII or one of `stops`, from `at` on. No bounds are checked, so the text
/// must end in such a byte.
template <char... stops>
[[nodiscard]] inline const char* skip_ascii_text_bytewise(const char* at) {
    while (static_cast<signed char>(*at) >= ' ' && ((*at != stops) && ...)) ++at;
    return at;
}

/// The same, sixteen bytes at a time, so fifteen bytes past the result must be readable. Tokens are too short to gain
/// from more, and every x86-64 processor has SSE2, so there is nothing to choose at run time.
template <char... stops>
[[nodiscard]] REFLECTDIFF_ALWAYS_INLINE inline const char* skip_ascii_text(const char* at) {
#if defined(__SSE2__) || defined(_M_X64)
    for (;; at += sizeof(__m128i)) {
        const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at));
        // The comparison is signed, so bytes from 0x80 up count as small too.
        __m128i is_stop = _mm_cmplt_epi8(bytes, _mm_set1_epi8(' '));
        ((is_stop = _mm_or_si128(is_stop, _mm_cmpeq_epi8(bytes, _mm_set1_epi8(stops)))), ...);
        if (const int found = _mm_movemask_epi8(is_stop); found != 0)
            return at + std::countr_zero(static_cast<unsigned>(found));
    }
#else
    return skip_ascii_text_bytewise<stops...>(at);
#endif
}

/// The end of the part of a quoted string that needs no closer look.
[[nodiscard]] inline const char* skip_plain_string(const char* at) {
    return skip_ascii_text<'"', '\\'>(at);
}

/// Gives what `text.find(part)` gives, but stays fast when the first byte of `part` is a common one.
[[nodiscard]] std::size_t find_bytes(std::string_view text, std::string_view part);

/// Gives what `text.rfind(byte)` gives, but looks at many bytes at a time.
[[nodiscard]] std::size_t find_last_byte(std::string_view text, char byte);

}  // namespace reflectdiff::platform
