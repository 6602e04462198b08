#pragma once

// What the public headers ask of the compiler beyond standard C++. They cannot include the library's own sources, so
// this is the one file outside src/base/platform that names an attribute or a builtin.

/// Keeps a rare, slow path out of the function that calls it, so that the caller stays small enough to be inlined.
#if defined(__GNUC__) || defined(__clang__)
#define REFLECTDIFF_NEVER_INLINE [[gnu::noinline]]
#else
#define REFLECTDIFF_NEVER_INLINE __declspec(noinline)
#endif

#ifdef __has_builtin
#if __has_builtin(__builtin_clear_padding)
#define REFLECTDIFF_CAN_CLEAR_PADDING true
#endif
#endif
#ifndef REFLECTDIFF_CAN_CLEAR_PADDING
#define REFLECTDIFF_CAN_CLEAR_PADDING false
#endif

// Not `detail`, which would be ambiguous with `storage::detail` for whoever uses both namespaces.
namespace reflectdiff::compiler_detail {

/// Starts to bring the memory at `address` into the cache. It is only a hint, so any address will do.
#if defined(__GNUC__) || defined(__clang__)
[[gnu::always_inline]] inline void prefetch(const void* address) {
    __builtin_prefetch(address);
}
#else
inline void prefetch(const void* /*address*/) {}
#endif

/// Whether the compiler can say which bytes of an object are padding. GCC can, and Clang 19 cannot.
inline constexpr bool can_clear_padding = REFLECTDIFF_CAN_CLEAR_PADDING;

/// Sets the padding bytes of `object` to zero. Does nothing unless `can_clear_padding`.
template <class T>
void clear_padding([[maybe_unused]] T* object) {
#if REFLECTDIFF_CAN_CLEAR_PADDING
    __builtin_clear_padding(object);
#endif
}

}  // namespace reflectdiff::compiler_detail

#undef REFLECTDIFF_CAN_CLEAR_PADDING
