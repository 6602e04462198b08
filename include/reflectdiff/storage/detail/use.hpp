#pragma once

#include <cstddef>
#include <memory>
#include <type_traits>
#include <typeindex>

#include "reflectdiff/storage/concepts.hpp"

namespace reflectdiff::storage::detail {

/// What a Claim tells the dispatcher.
struct Use {
    enum class Role { plain, written_base, delta };

    const void* object = nullptr;
    bool writes = false;
    Role role = Role::plain;
    /// A delta counts as a delta of every base of its type, since a system may reset it onto any of them.
    std::type_index family = typeid(void);

    // For a written base.
    bool deltas_read_base = false;
    void* base = nullptr;
    void (*begin_redirect)(void* base) = nullptr;
    std::size_t (*end_redirect)(void* base) = nullptr;
};

// These take pointers so that a class derived from a storage finds the storage's overload.

std::false_type is_storage(const volatile void* object);
template <Component T, Layout L>
std::true_type is_storage(const CowStorage<T, L>* base);
template <Component T, Layout L>
std::true_type is_storage(const DeltaStorage<T, L>* delta);

[[nodiscard]] inline Use use_at(const volatile void* object) {
    return {.object = const_cast<const void*>(object)};
}

template <Component T, Layout L>
[[nodiscard]] Use use_at(const DeltaStorage<T, L>* delta) {
    return {.object = delta, .role = Use::Role::delta, .family = typeid(CowStorage<T, L>*)};
}

template <Component T, Layout L>
[[nodiscard]] Use use_at(const CowStorage<T, L>* base) {
    return {.object = base};
}

template <Component T, Layout L>
[[nodiscard]] Use use_at(CowStorage<T, L>* base) {
    using Base = CowStorage<T, L>;
    return {.object = base,
            .role = Use::Role::written_base,
            .family = typeid(Base*),
            .deltas_read_base = L == Layout::hash,
            .base = base,
            .begin_redirect = [](void* storage) { static_cast<Base*>(storage)->begin_redirect(); },
            .end_redirect = [](void* storage) { return static_cast<Base*>(storage)->end_redirect(); }};
}

/// Whether there is a storage behind a pointer, array, optional or standard container. The depth is limited because a
/// type may be its own `value_type`.
template <class Object, int Depth = 0>
[[nodiscard]] consteval bool hides_a_storage() {
    if constexpr (Depth > 3 || !std::is_object_v<Object>) {
        return false;
    } else if constexpr (std::is_pointer_v<Object> || std::is_array_v<Object>) {
        return hides_a_storage<std::remove_pointer_t<std::decay_t<Object>>, Depth + 1>();
    } else if constexpr (decltype(is_storage(static_cast<Object*>(nullptr)))::value) {
        return Depth > 0;
    } else if constexpr (requires { typename Object::element_type; }) {
        return hides_a_storage<typename Object::element_type, Depth + 1>();
    } else if constexpr (requires { typename Object::mapped_type; }) {
        return hides_a_storage<typename Object::mapped_type, Depth + 1>();
    } else if constexpr (requires { typename Object::value_type; }) {
        return hides_a_storage<typename Object::value_type, Depth + 1>();
    }
    return false;
}

/// A const object is read, and any other written.
template <class Object>
[[nodiscard]] Use use_of(Object& object) {
    static_assert(!hides_a_storage<Object>(), "claim each storage itself, not a pointer to it or a container of them");
    Use use = use_at(std::addressof(object));
    use.writes = !std::is_const_v<Object>;
    return use;
}

}  // namespace reflectdiff::storage::detail
