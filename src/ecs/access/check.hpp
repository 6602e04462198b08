#pragma once

#include <deque>
#include <vector>

#include "ecs/access/finding.hpp"
#include "ecs/access/order/order.hpp"
#include "ecs/access/world.hpp"

namespace reflectdiff::access {

struct CheckOptions {
    const World* world = nullptr;
    /// Judge exported systems by their access alone. The engine's own list, which is the default, knows the exemptions
    /// that an export leaves out.
    bool ignores_listed_conflicts = false;
};

/// All that is wrong with a manifest. The manifest and the world must outlive it.
struct Analysis {
    const Manifest& manifest;
    CheckOptions options;
    std::vector<Finding> findings{};
    std::vector<Diagnostic> warnings{};
    std::vector<Order> orders{};        ///< One for each schedule.
    std::deque<Claim> terms{};          ///< The single terms that findings within one query point to.
    std::size_t accepted_in_place = 0;  ///< The findings that comments and `allow` have removed.

    [[nodiscard]] ConflictDetector detector() const { return {manifest.rules, manifest.invariants}; }
    [[nodiscard]] const Order& order_of(const Schedule& schedule) const {
        return orders[static_cast<std::size_t>(&schedule - manifest.schedules.data())];
    }
};

/// Builds each schedule's order and checks the invariants: all that a plan needs.
[[nodiscard]] Analysis check_structure(const Manifest& manifest, CheckOptions options = {});

/// That, and the conflicts within and between systems.
[[nodiscard]] Analysis check(const Manifest& manifest, CheckOptions options = {});

/// What makes two unordered systems ambiguous: their clashes, less the components that are allowed to be.
[[nodiscard]] std::vector<Clash> ambiguous_clashes(const ConflictDetector& detector, const Manifest& manifest,
                                                   std::span<const Claim> first, std::span<const Claim> second);

}  // namespace reflectdiff::access
