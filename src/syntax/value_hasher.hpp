#pragma once

#include <unordered_map>

#include "base/hash.hpp"
#include "syntax/node.hpp"

namespace reflectdiff {

/// Gives what hash_value does, and remembers it for large containers, so that hashing at every level of a deep value
/// stays linear. The nodes must outlive it.
class ValueHasher {
public:
    [[nodiscard]] Hash operator()(const Node& node);

private:
    std::unordered_map<const Node*, Hash> known_;  ///< By the container's children.
};

}  // namespace reflectdiff
