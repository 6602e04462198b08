#pragma once

// What the sources ask of the compiler beyond standard C++. REFLECTDIFF_NEVER_INLINE and platform::prefetch come from
// the header below, since the public headers need them too.
#include "reflectdiff/detail/compiler.hpp"

/// Has a function inlined even where the compiler would judge it too large. A free function also needs `inline`.
#define REFLECTDIFF_ALWAYS_INLINE [[gnu::always_inline]]

/// Keeps a variable, and whatever it points to, in the object file although nothing refers to it.
#define REFLECTDIFF_KEEP_UNUSED [[gnu::used]]

namespace reflectdiff::platform {

/// Makes the compiler compute `value` although nothing uses it. For code that is being timed.
template <class T>
void keep_computed(const T& value) {
    asm volatile("" : : "r,m"(value) : "memory");
}

}  // namespace reflectdiff::platform
