// A plan is flat, and a scene may not be. It is seen along the axis on which its points differ least, so a side-on game
// is seen from the side and a landscape from above. Both of the other axes have the same scale.
#include "report/page/plan.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/escape.hpp"

namespace reflectdiff {
namespace {

constexpr double plan_width = 760;
constexpr double least_plan_height = 150;
constexpr double most_plan_height = 420;
constexpr double plan_margin = 48;
/// Among more marks than this, nobody could tell which one a label is for.
constexpr std::size_t most_labelled_marks = 100;
constexpr std::size_t most_label_characters = 28;

struct Axis {
    char name = 'x';
    double ScenePoint::* of = &ScenePoint::x;
    double least = HUGE_VAL;
    double most = -HUGE_VAL;

    [[nodiscard]] double spread() const { return most - least; }
    [[nodiscard]] double middle() const { return (least + most) / 2; }
};

struct Pixel {
    double x = 0;
    double y = 0;
};

/// False for infinities, for NaN, and for numbers so large that their differences would overflow.
bool is_drawable(const std::optional<ScenePoint>& point) {
    constexpr double farthest = 1e15;
    return !point || std::abs(point->x) + std::abs(point->y) + std::abs(point->z) < farthest;
}

std::array<Axis, 3> axes_of(std::span<const ScenePoint> points) {
    std::array<Axis, 3> axes{{{'x', &ScenePoint::x}, {'y', &ScenePoint::y}, {'z', &ScenePoint::z}}};
    for (Axis& axis : axes) {
        for (const ScenePoint& point : points) {
            axis.least = std::min(axis.least, point.*axis.of);
            axis.most = std::max(axis.most, point.*axis.of);
        }
    }
    return axes;
}

class Projection {
public:
    /// All the points are in the picture. The first `marked` of them choose the axes, unless they are on one line.
    Projection(std::span<const ScenePoint> points, std::size_t marked, bool y_points_down) {
        const std::array<Axis, 3> axes = axes_of(points);
        const std::array<Axis, 3> marked_axes = axes_of(points.first(marked));
        const bool are_on_a_line = std::ranges::count(marked_axes, 0.0, &Axis::spread) > 1;
        // Of axes that are as flat as each other, the later one is dropped. One along which a mark moved is kept.
        std::size_t flattest = 2;
        const auto flatness = [&](std::size_t i) {
            return std::pair(marked_axes[i].spread(), are_on_a_line ? axes[i].spread() : 0);
        };
        for (const std::size_t i : {1, 0}) {
            if (flatness(i) < flatness(flattest)) flattest = i;
        }
        across_ = axes[flattest == 0 ? 2 : 0];
        upward_ = axes[flattest == 1 ? 2 : 1];
        downward_ = y_points_down && upward_.name == 'y' ? 1 : -1;
        constexpr double least_spread = 1e-3;
        const bool is_one_point = std::max(across_.spread(), upward_.spread()) < least_spread;
        scale_ = is_one_point ? plan_margin
                              : 1 / std::max(across_.spread() / (plan_width - 6 * plan_margin),
                                             upward_.spread() / (most_plan_height - 2 * plan_margin));
        height_ = std::max(least_plan_height, upward_.spread() * scale_ + 2 * plan_margin);
    }

    [[nodiscard]] Pixel operator()(const ScenePoint& point) const {
        return {plan_width / 2 + (point.*across_.of - across_.middle()) * scale_,
                height_ / 2 + (point.*upward_.of - upward_.middle()) * scale_ * downward_};
    }
    [[nodiscard]] double height() const { return height_; }
    [[nodiscard]] std::string axes() const {
        return fmt::format("{} to the right, {} {}", across_.name, upward_.name, downward_ > 0 ? "down" : "up");
    }

    /// Lines at round numbers, with those numbers.
    [[nodiscard]] std::string rulers() const {
        constexpr double least_gap = 60;
        double step = std::pow(10, std::ceil(std::log10(least_gap / scale_)));
        step /= step * scale_ >= 5 * least_gap ? 5 : step * scale_ >= 2 * least_gap ? 2 : 1;
        const auto lines = static_cast<int>(plan_width / least_gap);
        std::string out;
        for (int line = -lines; line <= lines; ++line) {
            ScenePoint point;
            for (const Axis* axis : {&across_, &upward_})
                point.*axis->of = (std::round(axis->middle() / step) + line) * step;
            const auto [x, y] = (*this)(point);
            if (x > plan_margin && x < plan_width) {
                out += fmt::format(
                    R"(<path d="M{0:.0f} 0V{1:.0f}"/><text x="{0:.0f}" y="{1:.0f}" dx="3" dy="-4">{2:.9g}</text>)", x,
                    height_, point.*across_.of);
            }
            if (y > plan_margin / 3 && y < height_ - plan_margin / 3) {
                out += fmt::format(R"(<path d="M0 {0:.0f}H{1}"/><text x="3" y="{0:.0f}" dy="-3">{2:.9g}</text>)", y,
                                   plan_width, point.*upward_.of);
            }
        }
        return "<g class=\"rulers\">" + out + "</g>";
    }

private:
    Axis across_;
    Axis upward_;
    double downward_ = 1;
    double scale_ = 1;  ///< Pixels to a unit.
    double height_ = 0;
};

/// Puts each label beside its mark, in the first place where it covers no other label. One with no such place is left
/// out; its mark still tells its name when it is pointed at.
class Labels {
public:
    std::string html;

    /// `from` is where an arrow to the mark starts. The label goes on the other side if it can.
    void add(std::string_view title, Pixel at, Pixel from) {
        constexpr double character_width = 6.7;
        constexpr double line_height = 13;
        constexpr double gap = 9;
        const std::size_t slash = title.rfind('/');
        const std::string text = abbreviate(
            printable(slash == std::string_view::npos ? title : title.substr(slash + 1)), most_label_characters);
        const double width = character_width * static_cast<double>(text.size());
        std::array lefts{at.x + gap, at.x - gap - width};
        if (from.x > at.x) std::swap(lefts[0], lefts[1]);
        for (const double down : {0.0, -line_height, line_height}) {
            for (const double left : lefts) {
                const Box box{left, left + width, at.y + down + 4};
                const auto overlaps = [&](const Box& other) {
                    return box.left < other.right && other.left < box.right &&
                           std::abs(box.baseline - other.baseline) < line_height - 1;
                };
                if (box.left < 0 || box.right > plan_width || std::ranges::any_of(taken_, overlaps)) continue;
                taken_.push_back(box);
                html +=
                    fmt::format(R"(<text x="{:.0f}" y="{:.0f}">{}</text>)", left, box.baseline, escape_markup(text));
                return;
            }
        }
    }

private:
    struct Box {
        double left;
        double right;
        double baseline;
    };
    std::vector<Box> taken_;
};

std::string point_text(const ScenePoint& point) {
    return fmt::format("({:g}, {:g}{})", point.x, point.y, point.z == 0 ? "" : fmt::format(", {:g}", point.z));
}

/// A plus, a cross, or a line from a small square to an arrow's head. Their shapes tell them apart with no colour.
std::string mark_html(const PlanMark& mark, const Projection& project) {
    const auto path = [&](std::string_view kind, const std::string& shape, const std::string& where) {
        return fmt::format(R"(<path class="{0}" d="{1}" data-title="{2}"><title>{2}: {0} {3}</title></path>)", kind,
                           shape, escape_markup(mark.title), where);
    };
    const auto [x, y] = project(mark.after ? *mark.after : *mark.before);
    if (!mark.before)
        return path("appeared", fmt::format("M{:.1f} {:.1f}m-5 0h10m-5-5v10", x, y), "at " + point_text(*mark.after));
    if (!mark.after) {
        return path("vanished", fmt::format("M{:.1f} {:.1f}m-4-4l8 8m0-8l-8 8", x, y),
                    "from " + point_text(*mark.before));
    }
    const Pixel from = project(*mark.before);
    const double angle = std::atan2(y - from.y, x - from.x);
    const auto barb = [&](double turn) {
        constexpr double length = 8;
        return fmt::format("{:.1f} {:.1f}", x - length * std::cos(angle + turn), y - length * std::sin(angle + turn));
    };
    constexpr double barb_turn = 0.45;
    return path("moved",
                fmt::format("M{0:.1f} {1:.1f}m-2-2h4v4h-4zM{0:.1f} {1:.1f}L{2:.1f} {3:.1f}M{4}L{2:.1f} {3:.1f}L{5}",
                            from.x, from.y, x, y, barb(barb_turn), barb(-barb_turn)),
                fmt::format("from {} to {}", point_text(*mark.before), point_text(*mark.after)));
}

/// Adds the landmarks that are nearest to the marks, so that a plan of one small move still shows where that is.
void add_surroundings(std::vector<ScenePoint>& points, std::vector<ScenePoint> landmarks) {
    constexpr std::size_t neighbours = 8;
    if (points.size() > neighbours) return;
    const auto distance = [from = points.front()](const ScenePoint& to) {
        return std::hypot(to.x - from.x, to.y - from.y, to.z - from.z);
    };
    std::erase_if(landmarks, [&](const ScenePoint& point) { return distance(point) == 0; });
    // On a grid many are equally far, and every standard library orders those in its own way.
    std::ranges::sort(landmarks, {}, [&](const ScenePoint& at) { return std::tuple(distance(at), at.x, at.y, at.z); });
    landmarks.erase(std::ranges::unique(landmarks).begin(), landmarks.end());
    landmarks.resize(std::min(landmarks.size(), neighbours));
    points.insert(points.end(), landmarks.begin(), landmarks.end());
}

/// A dot for each landmark that is in the picture, but only one to a pixel.
std::string landmarks_html(std::span<const ScenePoint> landmarks, const Projection& project) {
    std::set<std::pair<long, long>> dots;
    for (const ScenePoint& point : landmarks) {
        const auto [x, y] = project(point);
        if (x > 0 && x < plan_width && y > 0 && y < project.height()) dots.emplace(std::lround(x), std::lround(y));
    }
    std::string path;
    for (const auto& [x, y] : dots) path += fmt::format("M{} {}h0", x, y);
    return R"(<path class="unchanged" d=")" + path + "\"/>";
}

std::string plan_figure(const ReportOutline& outline, const std::string& frame,
                        std::span<const PlanMark* const> marks) {
    std::vector<ScenePoint> landmarks;
    if (const auto found = outline.landmarks.find(frame); found != outline.landmarks.end())
        std::ranges::copy_if(found->second, std::back_inserter(landmarks), is_drawable);
    std::vector<ScenePoint> points;
    std::size_t appeared = 0;
    std::size_t vanished = 0;
    for (const PlanMark* mark : marks) {
        if (mark->before) points.push_back(*mark->before);
        if (mark->after) points.push_back(*mark->after);
        if (!mark->before || !mark->after) ++(mark->after ? appeared : vanished);
    }
    const std::size_t marked_points = points.size();
    add_surroundings(points, landmarks);
    const Projection project(points, marked_points, outline.y_points_down);
    std::string shapes;
    Labels labels;
    for (const PlanMark* mark : marks) {
        shapes += mark_html(*mark, project);
        if (marks.size() > most_labelled_marks) continue;
        labels.add(mark->title, project(mark->after ? *mark->after : *mark->before),
                   project(mark->before ? *mark->before : *mark->after));
    }
    std::string legend;
    for (const auto& [count, kind, sign] : {std::tuple(appeared, "appeared", "+"),
                                            {vanished, "vanished", "&times;"},
                                            {marks.size() - appeared - vanished, "moved", "&rarr;"}}) {
        if (count > 0)
            legend += fmt::format(R"( <span class="{0}">{1} {2} {0}</span>)", kind, sign, with_commas(count));
    }
    return fmt::format(R"(<figure class="plan"><figcaption><cite>{0}</cite>{1} <small>{2}</small></figcaption>)"
                       R"(<svg role="img" aria-label="A plan of the objects" width="{3}" viewBox="0 0 {3} {4:.0f}">)"
                       "{5}<g class=\"marks\">{6}</g><g class=\"labels\">{7}</g></svg></figure>\n",
                       frame.empty() ? "Plan" : escape_markup(frame), legend, project.axes(), plan_width,
                       project.height(), project.rulers() + landmarks_html(landmarks, project), shapes, labels.html);
}

}  // namespace

std::vector<std::string> plan_figures(const ReportOutline& outline) {
    std::map<std::string, std::vector<const PlanMark*>> by_frame;
    for (const PlanMark& mark : outline.plan) {
        if (is_drawable(mark.before) && is_drawable(mark.after)) by_frame[mark.frame].push_back(&mark);
    }
    std::vector<std::string> figures;
    for (const auto& [frame, marks] : by_frame) figures.push_back(plan_figure(outline, frame, marks));
    return figures;
}

}  // namespace reflectdiff
