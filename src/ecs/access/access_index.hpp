#pragma once

#include <unordered_map>
#include <vector>

#include "ecs/access/access.hpp"
#include "ecs/access/order/graph.hpp"

namespace reflectdiff::access {

/// Who reads and writes each component. Few pairs of systems share any data, and this finds those without trying all.
class AccessIndex {
public:
    explicit AccessIndex(std::vector<Access> accesses);

    /// The positions of the accesses that clash with the one at `index`.
    [[nodiscard]] NodeSet clashing_with(std::size_t index) const;

private:
    struct Users {
        NodeList readers;
        NodeList writers;
    };

    std::vector<Access> accesses_;
    std::unordered_map<ComponentId, Users> users_;
    NodeList unbounded_;  ///< Those that read all but a few components, and so are in no list of users.
};

}  // namespace reflectdiff::access
