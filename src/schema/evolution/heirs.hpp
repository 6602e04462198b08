#pragma once

#include <map>
#include <vector>

#include "reflect/value.hpp"

/// Which type, field or variant of a new schema each of the old one has become: its *heir*. That is the one whose `was`
/// names it, or else the one of its name. A `was` that the old schema has too is left over from an earlier change, and
/// does not count. So with
///
///     old    hp: {was: health}, health: Bar          new    hp: {was: health}, health: Bar
///
/// each field is its own heir.
namespace reflectdiff {

/// For each field or variant of `before`, its heir in `after` or null. Several variants may have one heir, but only
/// one field may.
[[nodiscard]] std::vector<const Field*> heirs_of_members(const Type& before, const Type& after);

/// By the old name. A type that has no heir is not there.
[[nodiscard]] std::map<std::string, const Type*, std::less<>> heirs_of_types(const TypeRegistry& before,
                                                                             const TypeRegistry& after);

/// `Grid` for `my::Grid<u8, 4>`, as serde names it in a file.
[[nodiscard]] std::string_view last_word(std::string_view type_name);

/// Whether serde writes the type's values in parentheses, where it has that choice.
[[nodiscard]] inline bool has_fixed_length(const Type& type) {
    return type.kind == TypeKind::array || type.kind == TypeKind::tuple || type.kind == TypeKind::tuple_struct;
}

[[nodiscard]] inline bool is_sequence(const Type& type) {
    return has_fixed_length(type) || type.kind == TypeKind::list || type.kind == TypeKind::set;
}

[[nodiscard]] inline bool is_newtype(const Type& type) {
    return type.kind == TypeKind::tuple_struct && type.parts.size() == 1;
}

[[nodiscard]] inline bool takes_anything(const Type& type) {
    return type.kind == TypeKind::any || type.kind == TypeKind::opaque;
}

/// The type of element `index` of a sequence; null if a tuple has no such member.
[[nodiscard]] const Type* element_type(const Type& sequence, std::size_t index);

}  // namespace reflectdiff
