#pragma once

#include "reflect/identity.hpp"
#include "reflect/value.hpp"

namespace reflectdiff {

/// The steps to the entries of a container. The elements of a list go by the key that the schema gives it, if any.
/// See Steps for `may_repeat`.
[[nodiscard]] inline Steps steps_into(const Value& container, bool may_repeat) {
    const auto& key = container.get(&Attributes::key);
    return {container.node(), key && container.node().is_list() ? &*key : nullptr, may_repeat};
}

}  // namespace reflectdiff
