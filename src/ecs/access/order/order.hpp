#pragma once

#include "ecs/access/order/structure.hpp"

namespace reflectdiff::access {

/// Which systems of a schedule run before which. Its steps are the schedule's systems, by id, and then the automatic
/// sync points.
class Order {
public:
    Order(const Schedule& schedule, std::vector<Diagnostic>& warnings);

    /// Why the schedule cannot be built. With errors, nothing else is valid.
    [[nodiscard]] const std::vector<Finding>& errors() const { return errors_; }
    [[nodiscard]] const ScheduleStructure& structure() const { return structure_; }

    /// Every step, each before all that it precedes, and otherwise as declared.
    [[nodiscard]] const NodeList& sequence() const { return sequence_; }
    [[nodiscard]] std::size_t position(std::size_t step) const { return position_[step]; }
    [[nodiscard]] bool precedes(std::size_t earlier, std::size_t later) const {
        return closure_[earlier].contains(later);
    }
    /// Whether one edge, and no weak one, puts `earlier` first.
    [[nodiscard]] bool firmly_precedes(std::size_t earlier, std::size_t later) const {
        return firm_[earlier].contains(later);
    }

private:
    ScheduleStructure structure_;
    std::vector<Finding> errors_;
    NodeList sequence_;
    NodeList position_;
    Graph closure_;
    Graph firm_;
};

}  // namespace reflectdiff::access
