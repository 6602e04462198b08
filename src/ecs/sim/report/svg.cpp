#include "ecs/sim/report/svg.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "ecs/sim/report/scale.hpp"
#include "report/escape.hpp"

namespace reflectdiff::sim {
namespace {

/// The picture's size and the edges of the plot within it, in its own pixels.
namespace frame {
constexpr double width = 560;
constexpr double height = 320;
constexpr double left = 84;
constexpr double right = width - 28;
constexpr double top = 14;
constexpr double bottom = height - 48;
}  // namespace frame

/// A line of more points than this has no dots.
constexpr std::size_t most_dots = 40;

std::vector<Point> drawable_points(const Series& series) {
    std::vector<Point> points = series.points;
    std::erase_if(points, [](Point point) { return !std::isfinite(point.x) || !std::isfinite(point.y); });
    std::ranges::stable_sort(points, {}, &Point::x);
    return points;
}

std::vector<double> coordinates_of(const Chart& chart, double Point::* coordinate) {
    std::vector<double> values;
    for (const Series& series : chart.series) {
        for (const Point& point : drawable_points(series)) {
            values.push_back(point.*coordinate);
            if (coordinate == &Point::y && point.interval) {
                values.insert(values.end(), {point.interval->low, point.interval->high});
            }
        }
    }
    return values;
}

class Plot {
public:
    explicit Plot(const Chart& chart)
        : chart_(chart),
          x_(chart.categories.empty() ? Scale(chart.x, coordinates_of(chart, &Point::x)) : Scale(chart.categories)),
          y_(chart.y, coordinates_of(chart, &Point::y)) {}

    [[nodiscard]] std::string axes() const {
        std::string out;
        for (const Scale::Tick& tick : y_.ticks()) {
            out += fmt::format(R"(<path class="grid" d="M{} {:.1f}H{}"/>)", frame::left, y(tick.value), frame::right);
            out += label(frame::left - 8, y(tick.value) + 4, "end", tick.label);
        }
        for (const Scale::Tick& tick : x_.ticks()) {
            if (chart_.categories.empty()) {
                out +=
                    fmt::format(R"(<path class="grid" d="M{:.1f} {}V{}"/>)", x(tick.value), frame::top, frame::bottom);
            }
            out += label(x(tick.value), frame::bottom + 18, "middle", tick.label);
        }
        out += label((frame::left + frame::right) / 2, frame::height - 8, "middle", chart_.x.title);
        return out + fmt::format(R"svg(<g transform="rotate(-90)">{}</g>)svg",
                                 label(-(frame::top + frame::bottom) / 2, 13, "middle", chart_.y.title));
    }

    [[nodiscard]] std::string line(const Series& series) const {
        const std::vector<Point> points = drawable_points(series);
        std::string corners;
        std::string dots;
        for (const Point& point : points) {
            corners += fmt::format("{:.1f},{:.1f} ", x(point.x), y(point.y));
            if (points.size() > most_dots) continue;
            dots += fmt::format(R"(<circle cx="{:.1f}" cy="{:.1f}" r="3.5">{}</circle>)", x(point.x), y(point.y),
                                tooltip(series, point));
            dots += whisker(x(point.x), point);
        }
        return fmt::format(R"(<polyline points="{}"><title>{}</title></polyline>{})", corners,
                           escape_markup(series.name), dots);
    }

    /// The `position`th bar of each category's group.
    [[nodiscard]] std::string bars(const Series& series, std::size_t position) const {
        const auto count = static_cast<double>(chart_.series.size());
        const double width = std::min(48.0, 0.8 * (x(1) - x(0)) / count);
        std::string out;
        for (const Point& point : drawable_points(series)) {
            const double left = x(point.x) + (static_cast<double>(position) - count / 2) * width;
            const double height = std::max(1.0, frame::bottom - y(point.y));
            out += fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}">{}</rect>)", left + 0.5,
                               frame::bottom - height, std::max(1.0, width - 1), height, tooltip(series, point));
            out += whisker(left + width / 2, point);
        }
        return out;
    }

    /// Labels stack down from the top, so that marks close together stay readable.
    [[nodiscard]] std::string mark(const Mark& mark, std::size_t position) const {
        const double across = x(mark.at.x);
        const double label_height = frame::top + 14 + 16 * static_cast<double>(position);
        const bool on_the_right = x_.fraction(mark.at.x) > 0.5;
        return fmt::format(
            R"(<g class="mark"><path d="M{0:.1f} {1}V{2}"/><circle cx="{0:.1f}" cy="{3:.1f}" r="6"/>{4}</g>)", across,
            frame::top, frame::bottom, y(mark.at.y),
            label(across + (on_the_right ? -6 : 6), label_height, on_the_right ? "end" : "start", mark.label));
    }

private:
    [[nodiscard]] double x(double value) const { return std::lerp(frame::left, frame::right, x_.fraction(value)); }
    [[nodiscard]] double y(double value) const { return std::lerp(frame::bottom, frame::top, y_.fraction(value)); }

    [[nodiscard]] static std::string label(double across, double down, std::string_view anchor, std::string_view text) {
        return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", across, down, anchor,
                           escape_markup(text));
    }

    [[nodiscard]] std::string whisker(double across, const Point& point) const {
        if (!point.interval) return {};
        return fmt::format(R"(<path class="whisker" d="M{0:.1f} {1:.1f}V{2:.1f}m-4 0h8M{0:.1f} {1:.1f}m-4 0h8"/>)",
                           across, y(point.interval->low), y(point.interval->high));
    }

    [[nodiscard]] std::string tooltip(const Series& series, Point point) const {
        const std::string where = chart_.categories.empty() ? format_figure(point.x, chart_.x.unit)
                                                            : chart_.categories.at(static_cast<std::size_t>(point.x));
        const auto [low, high] = point.interval.value_or(Interval{point.y, point.y});
        const std::string value = format_with_interval({point.y, low, high}, chart_.y.unit);
        return fmt::format("<title>{}, {}: {}</title>", escape_markup(series.name), escape_markup(where), value);
    }

    const Chart& chart_;
    Scale x_;
    Scale y_;
};

}  // namespace

std::string draw_chart(const Chart& chart, std::span<const std::string> names) {
    const Plot plot(chart);
    std::string legend;
    std::string picture = plot.axes();
    for (std::size_t index = 0; index < chart.series.size(); ++index) {
        const Series& series = chart.series[index];
        const auto color = static_cast<std::size_t>(std::ranges::find(names, series.name) - names.begin());
        legend += fmt::format(R"(<li class="s{}">{}</li>)", color % series_colors, escape_markup(series.name));
        picture += fmt::format("\n<g class=\"series s{}\">{}</g>", color % series_colors,
                               chart.kind == Chart::Kind::bars ? plot.bars(series, index) : plot.line(series));
    }
    for (std::size_t index = 0; index < chart.marks.size(); ++index) picture += plot.mark(chart.marks[index], index);
    return fmt::format(
        "<ul class=\"legend\">{}</ul>\n<svg viewBox=\"0 0 {} {}\" role=\"img\" aria-label=\"{}\">{}</svg>\n", legend,
        frame::width, frame::height, escape_markup(chart.title), picture);
}

}  // namespace reflectdiff::sim
