#pragma once

#include <chrono>
#include <cstddef>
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

/// Measurements of one thing. With none, every figure is NaN, which reports show as missing.
class Samples {
public:
    void reserve(std::size_t count) { values_.reserve(count); }
    void add(double value) { values_.push_back(value); }
    void add(const Samples& more) { values_.insert(values_.end(), more.values_.begin(), more.values_.end()); }

    [[nodiscard]] std::size_t count() const { return values_.size(); }
    [[nodiscard]] double total() const;
    [[nodiscard]] double mean() const;
    /// The least sample that `percent` of all do not exceed (nearest rank). Linear time.
    [[nodiscard]] double percentile(double percent) const;

private:
    std::vector<double> values_;
};

}  // namespace reflectdiff::sim
