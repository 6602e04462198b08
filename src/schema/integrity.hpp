#pragma once

#include <compare>
#include <string>
#include <unordered_set>
#include <vector>

#include "reflect/value.hpp"

namespace reflectdiff {

/// A way in which a document does not hang together.
struct Defect {
    enum class Kind : std::uint8_t {
        duplicate,
        dangling,
        unlisted_child,  ///< Its parent does not list it.
        false_child,     ///< It is listed by an entity that it does not name as its parent.
        second_parent,
        listed_twice,
        cycle,
        unlisted_part,
        false_part,
        misshapen_grid,
        repeated_value,  ///< Two elements have a value that is to be `unique`.
        missing_entry,   ///< A number names no entry of its table.
        // Only a merge can tell these two, since it knows what the file was made from.
        undone_deletion,
        orphan,
    };

    Kind kind;
    std::string space;  ///< Empty if the defect is not one of entities.
    /// The entity at fault, and then any others that are involved. With the kind and the space they name the defect,
    /// so that it can be recognised in another version of the file. Without entities, this is a path or a name.
    std::vector<std::string> ids;
    Diagnostic diagnostic;

    /// Whether all of `ids` are equally at fault.
    [[nodiscard]] bool blames_all() const { return kind == Kind::cycle || kind == Kind::repeated_value; }
};

/// Finds ids that are defined twice, references to ids that are not defined, hierarchies that are no trees or whose two
/// sides disagree, parts that their owner does not list, grids that do not have their declared size, values that are
/// not unique, and numbers that name no entry of their table.
///
/// An untyped value that is among `former_ids` counts as a reference. Those are ids, too long to be met by chance, that
/// other versions of the file define.
[[nodiscard]] std::vector<Defect> check_integrity(const Document& document, const Reflector& reflector,
                                                  const std::unordered_set<std::string>& former_ids = {});

}  // namespace reflectdiff
