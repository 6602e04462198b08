#pragma once

#include <span>
#include <string>
#include <vector>

#include "ecs/sim/results.hpp"

namespace reflectdiff::sim {

/// One axis of a chart: a range with round ends that holds every value, and labelled ticks along it.
class Scale {
public:
    struct Tick {
        double value = 0;
        std::string label;
    };

    /// `values` are finite. A linear scale includes zero.
    Scale(const Axis& axis, std::span<const double> values);
    /// Category `i` is centred on the value `i`.
    explicit Scale(std::span<const std::string> categories);

    /// 0 at the low end and 1 at the high end.
    [[nodiscard]] double fraction(double value) const;
    [[nodiscard]] const std::vector<Tick>& ticks() const { return ticks_; }

private:
    void lay_out_linear(double least, double most, Unit unit);
    void lay_out_logarithmic(double least, double most, Unit unit);

    bool logarithmic_ = false;
    double low_ = 0;
    double high_ = 1;
    std::vector<Tick> ticks_;
};

}  // namespace reflectdiff::sim
