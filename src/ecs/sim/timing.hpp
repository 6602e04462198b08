#pragma once

#include <chrono>
#include <cstddef>
#include <initializer_list>
#include <vector>

namespace reflectdiff::sim {

/// A reading costs some 30 ns, so time batches of anything that is not much slower than that.
class Stopwatch {
public:
    /// Nanoseconds since construction or the last lap.
    [[nodiscard]] double elapsed() const { return Nanoseconds(Clock::now() - start_).count(); }

    /// The same, and starts again.
    double lap() {
        const Clock::time_point before = start_;
        start_ = Clock::now();
        return Nanoseconds(start_ - before).count();
    }

private:
    using Clock = std::chrono::steady_clock;
    using Nanoseconds = std::chrono::duration<double, std::nano>;

    Clock::time_point start_ = Clock::now();
};

/// A median, and the interval in which the median of endless measurements would lie.
struct Estimate {
    double median = 0;
    double low = 0;
    double high = 0;
};

/// Measurements of one thing. With none, every figure is NaN, which reports show as missing.
class Samples {
public:
    Samples() = default;
    Samples(std::initializer_list<double> values) : values_(values) {}

    void reserve(std::size_t count) { values_.reserve(count); }
    /// NaN is no measurement, and is left out.
    void add(double value);
    void add(const Samples& more) { values_.insert(values_.end(), more.values_.begin(), more.values_.end()); }

    [[nodiscard]] std::size_t count() const { return values_.size(); }
    /// There must be one.
    [[nodiscard]] double last() const { return values_.back(); }
    [[nodiscard]] double total() const;
    [[nodiscard]] double mean() const;
    /// The least sample that `percent` of all do not exceed (nearest rank). Linear time.
    [[nodiscard]] double percentile(double percent) const;
    [[nodiscard]] double median() const { return percentile(50); }
    /// The interval has a confidence of at least 90%, however the samples are distributed. That takes five of them;
    /// of fewer it is their range.
    [[nodiscard]] Estimate estimate() const;

private:
    std::vector<double> values_;
};

}  // namespace reflectdiff::sim
