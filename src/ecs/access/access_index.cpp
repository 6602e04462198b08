#include "ecs/access/access_index.hpp"

namespace reflectdiff::access {

AccessIndex::AccessIndex(std::vector<Access> accesses) : accesses_(std::move(accesses)) {
    for (std::size_t index = 0; index < accesses_.size(); ++index) {
        const Access& access = accesses_[index];
        if (!access.reads().is_finite()) {
            unbounded_.push_back(index);
            continue;
        }
        for (const ComponentId component : access.reads().listed()) users_[component].readers.push_back(index);
        for (const ComponentId component : access.writes().listed()) users_[component].writers.push_back(index);
    }
}

NodeSet AccessIndex::clashing_with(std::size_t index) const {
    const Access& access = accesses_[index];
    NodeSet found;
    const auto test = [&](std::size_t other) {
        if (clashes(access, accesses_[other])) found.insert(other);
    };
    if (!access.reads().is_finite()) {
        for (std::size_t other = 0; other < accesses_.size(); ++other) test(other);
        return found;
    }
    for (const std::size_t other : unbounded_) test(other);
    for (const ComponentId component : access.reads().listed()) {
        const Users& users = users_.at(component);
        for (const std::size_t other : access.writes().contains(component) ? users.readers : users.writers) {
            found.insert(other);
        }
    }
    return found;
}

}  // namespace reflectdiff::access
