#pragma once

#include <optional>
#include <string>

#include "reflect/identity.hpp"
#include "syntax/document.hpp"

namespace reflectdiff {

struct Type;

/// The id space that `Entity` values refer to.
inline constexpr std::string_view entity_space = "entities";

/// What a schema says about a value besides its type, on a type, a field or a path. man/reflectdiff-schema.5.md
/// describes each. One that is false or empty is not set.
struct Attributes {
    // How values are compared.
    std::optional<KeyFields> key{};
    bool unordered = false;
    bool positional = false;
    bool opaque = false;
    bool ignore = false;
    bool only = false;
    std::optional<std::string> tolerance{};
    std::optional<Document> default_value{};
    bool optional = false;
    const Type* type = nullptr;  ///< In a rule: the type to read the value as.

    // How changes are shown.
    bool derived = false;
    bool derived_order = false;  ///< What `unordered` means in a preset that was only recognised.
    std::optional<std::string> noise{};
    std::optional<std::vector<Path>> label{};
    std::optional<Path> owner{};
    std::optional<std::string> grid{};  ///< The width: a number, or the name of a field beside the list.
    std::optional<std::string> grid_height{};

    // How values are merged.
    bool whole = false;
    bool binds = false;
    bool essential = false;

    // Entities. The first three name an id space.
    std::optional<std::string> defines{};
    std::optional<std::string> refers{};
    std::optional<std::string> counts{};
    std::optional<std::vector<std::string>> none{};  ///< Globs for the values that name no entity of this file.
    std::optional<std::string> unless{};  ///< A key beside the reference which shows that it points into another file.
    std::optional<std::string> prefix{};  ///< What stands before the id in a reference.
    std::optional<std::string> retype{};
    bool parent = false;
    bool children = false;
    bool roots = false;
    bool parts = false;
    bool stable = false;
    std::optional<bool> described{};

    /// Takes from `weaker` whatever is not set here.
    void inherit(const Attributes& weaker);
};

}  // namespace reflectdiff
