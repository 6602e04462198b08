#include "ecs/access/access.hpp"

#include <algorithm>
#include <iterator>

namespace reflectdiff::access {

ComponentSet::ComponentSet(std::vector<ComponentId> members) : listed_(std::move(members)) {
    std::ranges::sort(listed_);
    listed_.erase(std::ranges::unique(listed_).begin(), listed_.end());
}

bool ComponentSet::contains(ComponentId component) const {
    return std::ranges::binary_search(listed_, component) == finite_;
}

bool ComponentSet::meets(const ComponentSet& other) const {
    if (!finite_) return !other.finite_ || other.meets(*this);
    return std::ranges::any_of(listed_, [&](ComponentId component) { return other.contains(component); });
}

ComponentSet ComponentSet::complement() const {
    ComponentSet result = *this;
    result.finite_ = !finite_;
    return result;
}

ComponentSet ComponentSet::operator&(const ComponentSet& other) const {
    if (!finite_ && other.finite_) return other & *this;
    ComponentSet result;
    result.finite_ = finite_;
    const auto out = std::back_inserter(result.listed_);
    if (other.finite_) {
        std::ranges::set_intersection(listed_, other.listed_, out);
    } else if (finite_) {
        std::ranges::set_difference(listed_, other.listed_, out);
    } else {
        std::ranges::set_union(listed_, other.listed_, out);
    }
    return result;
}

ComponentSet ComponentSet::operator|(const ComponentSet& other) const {
    if (other.empty()) return *this;
    if (empty()) return other;
    if (!finite_ || !other.finite_) return (complement() & other.complement()).complement();
    ComponentSet result;
    result.listed_.reserve(listed_.size() + other.listed_.size());
    std::ranges::set_union(listed_, other.listed_, std::back_inserter(result.listed_));
    return result;
}

Access& Access::read(const ComponentSet& components) {
    reads_ |= components;
    return *this;
}

Access& Access::write(const ComponentSet& components) {
    writes_ |= components;
    return read(components);
}

ComponentSet clash(const Access& first, const Access& second) {
    return (first.writes() & second.reads()) | (second.writes() & first.reads());
}

}  // namespace reflectdiff::access
