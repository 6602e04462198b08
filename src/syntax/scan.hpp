#pragma once

#include <bit>

#if defined(__SSE2__)
#include <emmintrin.h>
#endif

/// The inner loops of the JSON and RON readers. They check no bounds: the zero bytes after a Source's text stop them.
namespace reflectdiff::scan {

/// The first quote, backslash, control character or non-ASCII byte from `at` on.
[[nodiscard]] inline const char* plain_string_bytewise(const char* at) {
    while (static_cast<signed char>(*at) >= ' ' && *at != '"' && *at != '\\') ++at;
    return at;
}

/// The same, sixteen bytes at a time. Every x86-64 processor has SSE2, so there is nothing to choose at run time.
[[nodiscard]] inline const char* plain_string(const char* at) {
#if defined(__SSE2__)
    for (;; at += sizeof(__m128i)) {
        const __m128i bytes = _mm_loadu_si128(reinterpret_cast<const __m128i*>(at));
        const __m128i marks =
            _mm_or_si128(_mm_cmpeq_epi8(bytes, _mm_set1_epi8('"')), _mm_cmpeq_epi8(bytes, _mm_set1_epi8('\\')));
        // The comparison is signed, so bytes from 0x80 up count as small too.
        const int found = _mm_movemask_epi8(_mm_or_si128(marks, _mm_cmplt_epi8(bytes, _mm_set1_epi8(' '))));
        if (found != 0) return at + std::countr_zero(static_cast<unsigned>(found));
    }
#else
    return plain_string_bytewise(at);
#endif
}

[[nodiscard]] inline const char* digits(const char* at) {
    while (static_cast<unsigned char>(*at - '0') < 10) ++at;
    return at;
}

[[nodiscard]] inline const char* blanks(const char* at) {
    if (static_cast<unsigned char>(*at) > ' ') return at;
    while (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\r') ++at;
    return at;
}

/// The end of the JSON number at `at`; null if there is none.
[[nodiscard]] inline const char* number(const char* at) {
    if (*at == '-') ++at;
    const char* end = *at == '0' ? at + 1 : digits(at);
    if (end == at) return nullptr;
    if (*end == '.') {
        at = end + 1;
        end = digits(at);
        if (end == at) return nullptr;
    }
    if ((*end | ' ') != 'e') return end;
    at = end + (end[1] == '-' || end[1] == '+' ? 2 : 1);
    end = digits(at);
    return end == at ? nullptr : end;
}

}  // namespace reflectdiff::scan
