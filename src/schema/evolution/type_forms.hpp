#pragma once

#include <optional>

#include "reflectdiff/schema_change.hpp"
#include "schema/evolution/heirs.hpp"

/// Which values a type takes, as far as that can be told without looking inside them. Each type here is resolved,
/// unless it says otherwise.
namespace reflectdiff {

/// What any type is: `struct`, `(u8, u8)`, `u8 or String`. The summary is its name, or else that.
[[nodiscard]] std::string form_of(const Type& type);
[[nodiscard]] std::string summary_of(const Type& type);

/// Of an array, a tuple or a tuple struct.
[[nodiscard]] std::optional<std::size_t> fixed_length_of(const Type& sequence);

/// For two numbers, or two types of different kinds. Nothing if they are the same.
[[nodiscard]] std::optional<SchemaChange::Effect> effect_of_retyping(const Type& before, const Type& after);

/// Those of a `one_of`; any other type is its own.
[[nodiscard]] std::vector<const Type*> alternatives_of(const Type& type);

struct AlternativePairs {
    /// Each old alternative with each new one that will read some of its values.
    std::vector<std::pair<const Type*, const Type*>> pairs;
    bool loses_values = false;  ///< Some have no new alternative of their shape.
};

[[nodiscard]] AlternativePairs pair_alternatives(const Type& before, const Type& after);

}  // namespace reflectdiff
