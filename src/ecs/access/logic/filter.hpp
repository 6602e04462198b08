#pragma once

#include <vector>

#include "ecs/access/access.hpp"

namespace reflectdiff::access {

/// The components of one entity: a finite set.
using Archetype = ComponentSet;

/// A condition on an entity: it has all of `with`, none of `without`, and meets one alternative of each choice.
///
/// An engine multiplies the choices out into clauses, and so needs 2^30 of them for thirty `Or` pairs. A Filter stays
/// as large as it was written, and solver.hpp answers questions about it in that form.
struct Filter {
    using Choice = std::vector<Filter>;

    ComponentSet with{};
    ComponentSet without{};  ///< May be infinite, which says "nothing but the exceptions".
    std::vector<Choice> choices{};

    /// With no alternatives this matches nothing.
    [[nodiscard]] static Filter any_of(Choice alternatives);
    Filter& operator&=(Filter other);

    [[nodiscard]] bool matches(const Archetype& entity) const;
    /// The components that some part of the filter asks for, and all that it names.
    [[nodiscard]] ComponentSet wanted() const;
    [[nodiscard]] ComponentSet named() const;

private:
    [[nodiscard]] bool has_empty_choice() const { return !choices.empty() && choices.front().empty(); }
};

[[nodiscard]] inline Filter operator&(Filter first, Filter second) {
    first &= std::move(second);
    return first;
}

}  // namespace reflectdiff::access
