#pragma once

#include <cstring>
#include <memory>
#include <type_traits>
#include <utility>

#include "reflectdiff/detail/compiler.hpp"
#include "reflectdiff/storage/concepts.hpp"
#include "reflectdiff/storage/detail/slot.hpp"

namespace reflectdiff::storage::detail {

template <class T>
[[nodiscard]] Occupant<T> occupant_of(Index index, const Slot<T>* slot) {
    return slot && slot->occupied ? Occupant<T>{{index, slot->generation}, &slot->value} : Occupant<T>{};
}

/// Where the compiler cannot say which bytes are padding, this may miss a match. That costs a needless write.
template <class T>
[[nodiscard]] bool have_same_bytes(const T& first, const T& second) {
    const auto match = [](const void* one, const void* other) { return std::memcmp(one, other, sizeof(T)) == 0; };
    const bool match_whole = std::is_empty_v<T> || match(std::addressof(first), std::addressof(second));
    if constexpr (compiler_detail::can_clear_padding && !std::has_unique_object_representations_v<T>) {
        if (match_whole) return true;
        T copies[]{first, second};
        compiler_detail::clear_padding(&copies);
        return match(copies, copies + 1);
    }
    return match_whole;
}

/// Whether one can stand for the other. A plain struct goes by its bytes: `==` takes -0.0 for 0.0, and a rollback that
/// left the one for the other would put a game out of step with its peers.
template <class T>
[[nodiscard]] bool identical(Occupant<T> first, Occupant<T> second) {
    if (!first || !second) return !first && !second;
    if (first.entity != second.entity) return false;
    if constexpr (std::is_trivially_copyable_v<T>) {
        return have_same_bytes(*first.component, *second.component);
    } else {
        return *first.component == *second.component;
    }
}

/// Whether the two are no conflict: identical, as a NaN is to its copy, or else equal.
template <class T>
[[nodiscard]] bool agree(Occupant<T> first, Occupant<T> second) {
    if (first && second && first.entity == second.entity && *first.component == *second.component) return true;
    return identical(first, second);
}

/// Makes `target` hold `wanted` at `index`, with the fewest writes.
template <Storage Target>
void put(Target& target, Index index, Occupant<typename Target::value_type> wanted) {
    const auto held = target.occupant(index);
    if (identical(wanted, held)) return;
    if (!wanted) {
        target.erase(held.entity);
        return;
    }
    auto value = *wanted.component;  // A write to the target may move it.
    if (held && held.entity == wanted.entity) {
        target.assign(wanted.entity, std::move(value));
        return;
    }
    if (held) target.erase(held.entity);
    target.insert(wanted.entity, std::move(value));
}

}  // namespace reflectdiff::storage::detail
