#pragma once

// What the sources ask of the compiler beyond standard C++. REFLECTDIFF_NEVER_INLINE and prefetch are defined in the
// header below, since the public headers need them too.
#include "reflectdiff/detail/compiler.hpp"

#if defined(__GNUC__) || defined(__clang__)
/// Has a function inlined even where the compiler would judge it too large. A free function also needs `inline`.
#define REFLECTDIFF_ALWAYS_INLINE [[gnu::always_inline]]
/// Has every call in a function inlined, for a library's small templates that the compiler would otherwise leave apart.
#define REFLECTDIFF_INLINE_ALL_CALLS [[gnu::flatten]]
#else
#define REFLECTDIFF_ALWAYS_INLINE
#define REFLECTDIFF_INLINE_ALL_CALLS
#endif

namespace reflectdiff::platform {

using compiler_detail::prefetch;

}  // namespace reflectdiff::platform
