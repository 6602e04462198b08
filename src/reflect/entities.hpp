#pragma once

#include <functional>

#include "reflect/lazy_path.hpp"

/// Where a document defines ids and where it refers to them. An id space is named by `defines`; its ids are the keys of
/// a map, the key field of a list, or failing that the list's indices.
namespace reflectdiff {

/// The characters of an id in the source, without quotes or a RON suffix. Empty unless the scalar is an integer or a
/// quoted string with no escapes: only those can be renumbered by putting other such characters in their place.
[[nodiscard]] std::string_view id_token(const Node& scalar);

/// The id of entry `index` of a container that defines ids, and where it is written. The token is empty for an index.
struct EntityId {
    std::string text;
    std::string_view token;
};
[[nodiscard]] EntityId id_of(const Value& container, std::size_t index);
[[nodiscard]] bool is_numbered_by_index(const Value& container);

/// Whether integer `a` is less than `b`, at any length.
[[nodiscard]] bool id_is_less(std::string_view a, std::string_view b);
/// Whether the ids of the container's entries are integers that rise.
[[nodiscard]] bool is_in_order_of_ids(const Value& container);

/// Calls `visit` for each container that defines ids, outer ones first.
void for_each_definition(const Value& root, const std::function<void(const Value&, const LazyPath&)>& visit);

/// As for_each_definition, but it takes the entities of a large world to be of one type, and so opens only the first
/// to see whether they hold further ones.
void for_each_id_space(const Value& value, const LazyPath& lazy_path,
 const std::function<void(const Value&, const LazyPath&)>& visit);

struct Reference {
    const std::string& space;
    const Node& scalar;
    const Value& value;         ///< The scalar's; for a key, its map's.
    const LazyPath& lazy_path;  ///< To the scalar; for a key, to its entry.
    bool is_key;

    /// The id that it names.
    [[nodiscard]] std::string id() const;
    /// Where that id is written, as `id_token` gives it; but it may also be a part of any string.
    [[nodiscard]] std::string_view token() const;
};

/// The id space that the keys of a map refer to, if any. The keys that define ids do not count.
[[nodiscard]] const std::string* space_of_keys(const Value& map);

/// Calls `visit` for each scalar inside `value` whose type or rule says that it refers to an entity. That may include
/// the key field by which an entity is defined.
void for_each_reference(const Value& value, const LazyPath& lazy_path,
                        const std::function<void(const Reference&)>& visit);

/// Whether no type or rule says what this scalar is, so that it may be a reference if it equals an id.
[[nodiscard]] bool is_possible_reference(const Value& value);

/// Whether an id is so long that a value cannot equal it by chance. A short one may as well be a count.
[[nodiscard]] constexpr bool is_beyond_chance(std::string_view id) {
    constexpr std::size_t shortest = 9;
    return id.size() >= shortest;
}

/// The same question for the keys of a map.
[[nodiscard]] bool has_possible_references_as_keys(const Value& map);

/// Calls `visit` for each scalar and each key inside `value` that is a possible reference, as one to `entity_space`.
void for_each_possible_reference(const Value& value, const LazyPath& lazy_path,
                                 const std::function<void(const Reference&)>& visit);

/// The id of the innermost entity on the way to a value.
[[nodiscard]] std::optional<std::string> enclosing_id(const LazyPath& lazy_path);

/// Calls `visit` for each declared reference, and each possible one whose id is beyond chance.
void for_each_sure_reference(const Value& value, const std::function<void(const Reference&)>& visit);

/// Calls `visit` for each value at or below `value` that has the feature. The containers on the way stay unfolded.
void for_each_with(Feature feature, const Value& value, const LazyPath& lazy_path,
                   const std::function<void(const Value&, const LazyPath&)>& visit);

/// Calls `visit` for each list or encoded string that is declared a `grid`.
void for_each_grid(const Value& value, const LazyPath& lazy_path,
                   const std::function<void(const Value&, const LazyPath&)>& visit);

/// The name under which an entry of `container` is shown beside its id: the first of the container's `label` paths
/// that gives text, or without that attribute, a field such as `name`. Empty if there is none.
[[nodiscard]] std::string label_of(const Value& container, std::size_t index);

}  // namespace reflectdiff
