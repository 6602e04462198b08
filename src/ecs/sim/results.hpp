#pragma once

// What a simulation found, in a form that knows neither simulator nor output format. report/ prints it.

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "ecs/sim/timing.hpp"

namespace reflectdiff::sim {

/// How people see a number. JSON and CSV carry it bare.
enum class Unit {
    plain,        ///< `1,200`, `0.001`
    nanoseconds,  ///< `1.20 ms`
    bytes,        ///< `61.0 MiB`
    per_second,   ///< `12.5 M/s`
    share,        ///< 0.25 as `25.0%`
    ratio,        ///< `3.60x`
};

/// One value. Nothing, and a number that is not finite, are `-` for people, null in JSON and empty in CSV.
using Cell = std::variant<std::monostate, bool, std::uint64_t, double, std::string>;

[[nodiscard]] std::optional<double> number_in(const Cell& cell);
/// Three significant digits and the unit.
[[nodiscard]] std::string format_figure(double value, Unit unit);
/// `1.20 ms (1.10 ms to 1.31 ms)`; just the median where there is no interval.
[[nodiscard]] std::string format_with_interval(const Estimate& estimate, Unit unit = Unit::nanoseconds);
[[nodiscard]] std::string format_cell(const Cell& cell, Unit unit = Unit::plain);

/// Which value of a column is highlighted.
enum class Best { none, lowest, highest };

struct Column {
    std::string key;      ///< Its name in JSON and CSV.
    std::string title{};  ///< Its heading for people; the key if empty.
    Unit unit = Unit::plain;
    Best best = Best::none;
};

struct Table {
    std::string title{};
    std::vector<Column> columns{};
    std::vector<std::vector<Cell>> rows{};  ///< Each has a cell for every column.
    std::string json_key{};                 ///< Names a table of `Results::tables` that JSON should carry too.

    /// The columns that `keys` name, in that order, of `count` rows from `first`.
    [[nodiscard]] Table excerpt(std::string heading, const std::vector<std::string>& keys, std::size_t first = 0,
                                std::size_t count = SIZE_MAX) const;
};

struct Axis {
    std::string title{};
    Unit unit = Unit::plain;
    bool logarithmic = false;  ///< Honoured when every value is positive.
};

struct Interval {
    double low = 0;
    double high = 0;
};

struct Point {
    double x = 0;
    double y = 0;
    std::optional<Interval> interval{};  ///< About y. It is drawn as a whisker.
};

/// The median of `rounds` at `x`, with its interval if they differ.
[[nodiscard]] Point median_point(double x, const Samples& rounds);

/// A name has one colour on all of a page's charts. Points that are not finite are left out.
struct Series {
    std::string name;
    std::vector<Point> points{};
};

/// A labelled spot on a line chart: where two lines cross, or where one ends.
struct Mark {
    Point at;
    std::string label;
};

struct Chart {
    enum class Kind { lines, bars };

    std::string title;
    Kind kind = Kind::lines;
    Axis x{};
    Axis y{};
    /// If there are any, a point's x is an index into these. Bars need them.
    std::vector<std::string> categories{};
    std::vector<Series> series{};
    std::vector<Mark> marks{};
    std::string caption{};
};

struct Setting {
    std::string key;
    Cell value;
};

struct Results {
    std::string title;                          ///< `rsim delta: rollback`
    std::string machine{};                      ///< From `describe_machine`.
    std::vector<Setting> workload{};            ///< The keys that all runs share.
    Table runs{};                               ///< For programs: JSON's `runs` and the whole of CSV.
    std::vector<Table> tables{};                ///< For people: text and HTML. Mostly excerpts of `runs`.
    std::vector<Chart> charts{};                ///< HTML only.
    std::vector<std::string> notes{};           ///< Paragraphs. One with line ends in it is shown as it is laid out.
    std::vector<std::string> failures{};        ///< Checks that failed; any makes the program exit 1.
    std::vector<std::string> recommendation{};  ///< Paragraphs.
    std::vector<std::string> recommended{};     ///< The best candidate, and then all that cannot be told from it.
    bool busy = false;                          ///< Whether the machine was too busy to judge.
};

}  // namespace reflectdiff::sim
