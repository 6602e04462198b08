#include "ecs/sim/report/scale.hpp"

#include <algorithm>
#include <cmath>

#include "base/text.hpp"

namespace reflectdiff::sim {
namespace {

constexpr double most_intervals = 6;

/// `2.00 ms` as `2 ms`, and `2.50 ms` as `2.5 ms`.
std::string tick_label(double value, Unit unit) {
    std::string label = format_figure(value, unit);
    const std::size_t point = label.find('.');
    if (point == std::string::npos) return label;
    const std::size_t end = std::min(label.find_first_not_of("0123456789", point + 1), label.size());
    std::size_t kept = label.find_last_not_of('0', end - 1);
    if (kept != point) ++kept;
    return label.erase(kept, end - kept);
}

/// The smallest round number that is at least `value`: a power of two for bytes, else 1, 2 or 5 times a power of ten.
double round_step(double value, Unit unit) {
    if (unit == Unit::bytes) return std::exp2(std::ceil(std::log2(value)));
    const double power = std::pow(10, std::floor(std::log10(value)));
    for (const double factor : {1, 2, 5}) {
        if (factor * power >= value) return factor * power;
    }
    return 10 * power;
}

}  // namespace

Scale::Scale(const Axis& axis, std::span<const double> values) {
    if (values.empty()) return;
    const auto [least, most] = std::ranges::minmax(values);
    logarithmic_ = axis.logarithmic && least > 0;
    if (logarithmic_) {
        lay_out_logarithmic(least, most, axis.unit);
    } else {
        lay_out_linear(std::min(least, 0.0), most > 0 ? most : 1, axis.unit);
    }
}

Scale::Scale(std::span<const std::string> categories)
    : low_(-0.5), high_(static_cast<double>(categories.size()) - 0.5) {
    for (const std::string& name : categories) ticks_.push_back({static_cast<double>(ticks_.size()), name});
}

void Scale::lay_out_linear(double least, double most, Unit unit) {
    const double step = round_step((most - least) / most_intervals, unit);
    const long first = std::lround(std::floor(least / step));
    const long last = std::lround(std::ceil(most / step));
    for (long index = first; index <= last; ++index) {
        const double value = static_cast<double>(index) * step;
        ticks_.push_back({value, tick_label(value, unit)});
    }
    low_ = ticks_.front().value;
    high_ = ticks_.back().value;
}

void Scale::lay_out_logarithmic(double least, double most, Unit unit) {
    constexpr double slack = 1e-9;  // The logarithm of a round number may be a hair off.
    const double base = unit == Unit::bytes ? 2 : 10;
    const double first = std::floor(std::log(least) / std::log(base) + slack);
    const double powers = std::max(1.0, std::ceil(std::log(most) / std::log(base) - slack) - first);
    const double stride = std::ceil(powers / most_intervals);
    for (int index = 0; (index - 1) * stride < powers; ++index) {
        const double value = std::pow(base, first + index * stride);
        ticks_.push_back({value, tick_label(value, unit)});
    }
    low_ = ticks_.front().value;
    high_ = ticks_.back().value;
}

double Scale::fraction(double value) const {
    if (logarithmic_) return (std::log(value) - std::log(low_)) / (std::log(high_) - std::log(low_));
    return (value - low_) / (high_ - low_);
}

}  // namespace reflectdiff::sim
