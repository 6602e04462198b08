#include "ecs/sim/results.hpp"

#include <algorithm>
#include <cassert>
#include <cmath>
#include <initializer_list>

#include <fmt/format.h>

#include "base/text.hpp"

namespace reflectdiff::sim {
namespace {

std::string three_digits(double value) {
    const double size = std::abs(value);
    return fmt::format("{:.{}f}", value, size >= 99.95 || size == 0 ? 0 : size >= 9.995 ? 1 : 2);
}

/// `value` in the first of `suffixes`, each `step` times the last, that keeps it under four digits.
std::string scaled(double value, double step, std::initializer_list<std::string_view> suffixes) {
    const auto* suffix = suffixes.begin();
    for (; std::abs(value) >= 999.5 && suffix + 1 != suffixes.end(); ++suffix) value /= step;
    return three_digits(value) + std::string(*suffix);
}

}  // namespace

std::optional<double> number_in(const Cell& cell) {
    if (const auto* whole = std::get_if<std::uint64_t>(&cell)) return static_cast<double>(*whole);
    if (const auto* real = std::get_if<double>(&cell); real && std::isfinite(*real)) return *real;
    return std::nullopt;
}

std::string format_figure(double value, Unit unit) {
    if (!std::isfinite(value)) return "-";
    switch (unit) {
        case Unit::nanoseconds: return scaled(value, 1000, {" ns", " µs", " ms", " s"});
        case Unit::bytes:
            if (value < 999.5) return fmt::format("{:.0f} B", value);
            return scaled(value / 1024, 1024, {" KiB", " MiB", " GiB", " TiB", " PiB"});
        case Unit::per_second: return scaled(value, 1000, {"/s", " k/s", " M/s", " G/s"});
        case Unit::share: return three_digits(value * 100) + "%";
        case Unit::ratio: return three_digits(value) + "x";
        case Unit::plain: break;
    }
    if (value >= 999.5 && value < 0x1p63) return with_commas(static_cast<std::uint64_t>(std::llround(value)));
    return fmt::format("{:.3g}", value);
}

std::string format_with_interval(const Estimate& estimate, Unit unit) {
    const auto format = [unit](double value) { return format_figure(value, unit); };
    if (estimate.low == estimate.high) return format(estimate.median);
    return fmt::format("{} ({} to {})", format(estimate.median), format(estimate.low), format(estimate.high));
}

std::string format_cell(const Cell& cell, Unit unit) {
    if (const auto* text = std::get_if<std::string>(&cell)) return *text;
    if (const auto* flag = std::get_if<bool>(&cell)) return *flag ? "yes" : "no";
    if (const auto* whole = std::get_if<std::uint64_t>(&cell); whole && unit == Unit::plain) return with_commas(*whole);
    const auto number = number_in(cell);
    return number ? format_figure(*number, unit) : "-";
}

Point median_point(double x, const Samples& rounds) {
    const auto [median, low, high] = rounds.estimate();
    return {x, median, low < high ? std::optional(Interval{low, high}) : std::nullopt};
}

Table Table::excerpt(std::string heading, const std::vector<std::string>& keys, std::size_t first,
                     std::size_t count) const {
    Table part{.title = std::move(heading)};
    part.rows.resize(std::min(count, rows.size() - first));
    for (const std::string& key : keys) {
        const auto column = std::ranges::find(columns, key, &Column::key);
        assert(column != columns.end() && "no such column");
        part.columns.push_back(*column);
        for (std::size_t row = 0; row < part.rows.size(); ++row) {
            part.rows[row].push_back(rows[first + row][column - columns.begin()]);
        }
    }
    return part;
}

}  // namespace reflectdiff::sim
