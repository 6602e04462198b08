#pragma once

// What the sources ask of the compiler beyond standard C++. REFLECTDIFF_NEVER_INLINE and prefetch are defined in the
// header below, since the public headers need them too.
#include "reflectdiff/detail/compiler.hpp"

/// Has a function inlined even where the compiler would judge it too large. A free function also needs `inline`.
#define REFLECTDIFF_ALWAYS_INLINE [[gnu::always_inline]]

/// Has every call in a function inlined, for a library's small templates that the compiler would otherwise leave apart.
#define REFLECTDIFF_INLINE_ALL_CALLS [[gnu::flatten]]

/// Keeps a variable, and whatever it points to, in the object file although nothing refers to it.
#define REFLECTDIFF_KEEP_UNUSED [[gnu::used]]

namespace reflectdiff::platform {

using compiler_detail::prefetch;

}  // namespace reflectdiff::platform
