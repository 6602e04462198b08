#pragma once

#include <map>
#include <optional>

#include "reflect/path.hpp"

/// What a schema tells reports about the scene in a file. None of it changes a diff, a patch or a merge.
/// man/reflectdiff-schema.5.md describes each field, under REPORTS.
namespace reflectdiff {

/// A list in which each element sets one property, such as `{name: speed, value: 4}`.
struct PropertyRules {
    Path list{};
    Path name{};
    std::vector<Path> value{};
    std::optional<Path> target{};  ///< To a reference to the object, in another file, that has the property.
    std::string names_object{};    ///< A glob for the property that gives the object its name.
    std::string places_object{};   ///< The same for its position, without the axis at the end.
    std::string part_step{};       ///< A glob for the step of a JSON Pointer, used as a name, that is a part's id.
};

/// How an object stands for a copy of the objects of another file.
struct InstanceRules {
    std::vector<Path> of{};  ///< To the reference to that file.
    /// An entry that only gives an id to a thing inside an instance has these: to the instance, and to the original.
    std::optional<Path> inside{};
    std::optional<Path> original{};
    bool has_xor_ids = false;  ///< The id of a thing inside an instance is its original's XOR the instance's.
};

/// The `object` attribute. Paths start at the object's fields; of several, the first that leads to a value counts.
struct ObjectRules {
    bool is_wrapped = false;  ///< The fields are under one key, which is the kind.
    std::vector<Path> name{};
    std::string name_beside{};  ///< A field beside the object's list.
    std::vector<Path> kind{};

    std::vector<Path> parent{};
    std::optional<Path> children{};     ///< For objects that do not name their parents.
    std::optional<Path> parent_path{};  ///< To the names of all its ancestors, with dots between.
    std::vector<std::string> lists{};   ///< Fields that list its children or parts.

    std::string parts{};  ///< The field that holds its parts.
    std::vector<Path> part_kind{};
    std::optional<Path> part_ids{};  ///< For parts that are entries of their own.
    std::optional<PropertyRules> properties{};
    std::optional<InstanceRules> instance{};

    std::vector<Path> position{};
    bool is_frame = false;
    bool y_points_down = false;

    // Which values of a new object matter.
    std::vector<std::string> implied{};    ///< Globs for kinds.
    std::vector<std::string> routine{};    ///< Globs for fields and kinds.
    std::vector<std::string> inherited{};  ///< Globs for fields that usually equal the parent's.
    /// By `field` or `field.part`, as in `scale.x`.
    std::map<std::string, std::string, std::less<>> usual{};
    /// Globs for a kind, and for its fields.
    std::vector<std::pair<std::string, std::vector<std::string>>> notable{};
};

/// The `assets` attribute: how references name other files of a project.
struct AssetRules {
    std::string id{};        ///< The field of a reference that names a file.
    std::string local_id{};  ///< The field that names a thing in that file, or alone, in this one.
    std::string sidecar{};   ///< What is added to a file's name for the file that holds its id.
    std::string sidecar_key{};
    bool has_several_ids = false;        ///< A sidecar also gives ids to the parts of its file.
    bool has_packed_kinds = false;       ///< A kind may be the id of a script: five hex digits, and the rest in base64.
    std::vector<std::string> folders{};  ///< Of a project. Every project has the first.
    std::vector<std::string> first{};    ///< The extensions of the files that are most often named.
    std::map<std::string, std::string, std::less<>> known{};  ///< Names by `ID` or `ID#LOCAL_ID`.
};

}  // namespace reflectdiff
