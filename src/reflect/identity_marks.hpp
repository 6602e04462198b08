#pragma once

#include <string>
#include <vector>

#include "reflect/value.hpp"

/// An index, or an id that can be reused, does not prove which thing stands there. `{"type": "door", "hp": 5}` and
/// `{"type": "chest", "hp": 5}` are alike, but they are not one thing. The marks of an element are the parts that say
/// what it is, as opposed to what state it is in.
namespace reflectdiff {

struct IdentityMark {
    enum class Kind : std::uint8_t {
        tag,    ///< A RON name, a YAML tag or an enum's variant.
        name,   ///< The label, or a field such as `name` or `uuid`: it picks out one thing.
        sort,   ///< A field such as `type` or `kind`, which many things may share.
        first,  ///< The first string of an element that has no name or sort, since that often is one.
    };

    Kind kind;
    Path path;         ///< From the element; it may be a pattern. Empty for a tag.
    std::string text;  ///< A number is in its canonical spelling.

    friend bool operator==(const IdentityMark&, const IdentityMark&) = default;
};

/// The marks of entry `index` of `container`. References are not marks, nor are the `key` fields by which it was found.
[[nodiscard]] std::vector<IdentityMark> identity_marks(const Value& container, std::size_t index,
                                                       const KeyFields* key = nullptr);

}  // namespace reflectdiff
