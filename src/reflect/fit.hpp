#pragma once

#include "reflect/type.hpp"

/// How serde writes each kind of type, in each syntax.
namespace reflectdiff {

/// What a node turns out to be when it is read as a declared type.
struct Reading {
    /// Never an alias or a `one_of`, and an Option or newtype only where the node is `None` or spells the wrapper out.
    /// Where a name or tag gives an enum's variant, this is the variant's own type. Null if the node does not fit.
    const Type* type = nullptr;
    const Type* enumeration = nullptr;  ///< Set if the node is a variant of this enum.
    const Field* variant = nullptr;     ///< Null for a variant that the enum does not have.
};

/// Looks at the node's own shape only, not at its children. Ranges and field names are for validation to check.
[[nodiscard]] Reading read_as(const Node& node, const Type& declared);

/// The name of the variant that a node would be if it were read as an enum; empty if it cannot be one.
[[nodiscard]] inline std::string_view variant_name(const Node& node) {
    return node.dialect().variant_name(node);
}

/// The number in a scalar of a numeric type. In YAML that may be text with a leading zero, such as `007`.
[[nodiscard]] std::optional<std::string> number_in(const Node& node);

}  // namespace reflectdiff
