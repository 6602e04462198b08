#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>

#include "reflectdiff/entity.hpp"

namespace reflectdiff::storage {

/// How a storage and its deltas are built. All four behave alike and differ only in cost.
enum class Layout {
    copy,   ///< A delta is a full copy.
    hash,   ///< A delta is a table of changes, and reads everything else from its base.
    tree,   ///< Base and deltas share the nodes of a persistent trie.
    paged,  ///< Base and deltas share pages, each copied when it is first written.
};

enum class Change : std::uint8_t { insertion, modification, removal };

/// Needs a default constructor, copying and `==`. That tells a real conflict from two writes that agree, and what a
/// restore may leave alone, so it must compare all that matters.
template <class T>
concept Component = std::regular<T>;

/// What a storage holds at one index.
template <class T>
struct Occupant {
    Entity entity{};
    const T* component = nullptr;  ///< Null if the index is vacant.

    explicit operator bool() const { return component != nullptr; }
};

/// What a DeltaStorage can be made to look like.
template <class S>
concept ReadableStorage = requires(const S storage, Entity entity, void visit(Entity, const typename S::value_type&)) {
    { storage.find(entity) } -> std::same_as<const typename S::value_type*>;
    { storage.occupant(entity.index) } -> std::same_as<Occupant<typename S::value_type>>;
    { storage.size() } -> std::same_as<std::size_t>;
    storage.for_each(visit);
};

/// What a delta can be committed to: a CowStorage or DeltaStorage of any layout. operations.hpp describes each call.
template <class S>
concept Storage =
    ReadableStorage<S> && requires(S storage, Entity entity, S::value_type value, void edit(typename S::value_type&)) {
        { storage.insert(entity, value) } -> std::same_as<bool>;
        { storage.assign(entity, value) } -> std::same_as<bool>;
        { storage.modify(entity, edit) } -> std::same_as<bool>;
        { storage.erase(entity) } -> std::same_as<bool>;
    };

template <Component T, Layout L = Layout::hash>
class CowStorage;

template <Component T, Layout L = Layout::hash>
class DeltaStorage;

}  // namespace reflectdiff::storage
