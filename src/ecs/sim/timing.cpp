#include "ecs/sim/timing.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <numeric>

namespace reflectdiff::sim {

namespace {

/// How many of `count` sorted samples an interval for their median may leave out at each end. Each sample falls below
/// the true median by the toss of a coin, and the interval lies above it if no more than that many do.
std::size_t samples_to_trim(std::size_t count) {
    constexpr double risk_at_each_end = 0.05;
    const auto tosses = static_cast<double>(count);
    double log_chance = -tosses * std::numbers::ln2;  // Of exactly `trimmed` heads.
    double risk = std::exp(log_chance);
    for (std::size_t trimmed = 0;; ++trimmed) {
        const auto heads = static_cast<double>(trimmed);
        log_chance += std::log((tosses - heads) / (heads + 1));
        risk += std::exp(log_chance);
        if (risk > risk_at_each_end) return trimmed;
    }
}

}  // namespace

void Samples::add(double value) {
    if (!std::isnan(value)) values_.push_back(value);
}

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

Estimate Samples::estimate() const {
    if (values_.empty()) return {median(), median(), median()};
    std::vector<double> sorted = values_;
    std::ranges::sort(sorted);
    const std::size_t trimmed = samples_to_trim(sorted.size());
    return {median(), sorted[trimmed], sorted[sorted.size() - 1 - trimmed]};
}

}  // namespace reflectdiff::sim
