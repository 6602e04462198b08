#include "ecs/sim/timing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

namespace reflectdiff::sim {

double Samples::total() const {
    return std::accumulate(values_.begin(), values_.end(), 0.0);
}

double Samples::mean() const {
    if (values_.empty()) return std::numeric_limits<double>::quiet_NaN();
    return total() / static_cast<double>(values_.size());
}

double Samples::percentile(double percent) const {
    if (values_.empty()) return std::numeric_limits<double>::quiet_NaN();
    const auto size = static_cast<double>(values_.size());
    const auto rank = static_cast<std::ptrdiff_t>(std::clamp(std::ceil(percent * size / 100), 1.0, size));
    std::vector<double> values = values_;
    std::ranges::nth_element(values, values.begin() + rank - 1);
    return values[rank - 1];
}

}  // namespace reflectdiff::sim
