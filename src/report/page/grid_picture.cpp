// The pictures are SVG, in which one unit is one square, and each tile is one path of horizontal runs. A large grid is
// cropped to the surroundings of its changes. If that is still too large, a square stands for a block of cells, and is
// marked if any of them changed.
#include "report/page/grid_picture.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/escape.hpp"

namespace reflectdiff {
namespace {

constexpr std::int64_t most_uncropped_side = 64;
constexpr std::int64_t crop_margin = 12;
constexpr std::int64_t most_squares = 20'000;
constexpr std::int64_t most_squares_in_line = 320;
/// Up to so many changed cells, each tells its place and its two tiles when it is pointed at.
constexpr std::size_t most_cell_tips = 300;

/// The cells from `first` to `last`, along one axis.
struct CellRange {
    std::int64_t first = INT32_MAX;
    std::int64_t last = INT32_MIN;

    [[nodiscard]] std::int64_t size() const { return std::max<std::int64_t>(last - first + 1, 0); }
    [[nodiscard]] bool holds(std::int64_t at) const { return first <= at && at <= last; }
    void include(std::int64_t at) { *this = {std::min(first, at), std::max(last, at)}; }
    [[nodiscard]] CellRange around(CellRange changed) const {
        if (size() <= most_uncropped_side || changed.size() == 0) return *this;
        return {std::max(first, changed.first - crop_margin), std::min(last, changed.last + crop_margin)};
    }
    friend bool operator==(const CellRange&, const CellRange&) = default;
};

/// The part of a grid that is drawn, and how its cells map to squares.
class GridWindow {
public:
    explicit GridWindow(const GridPair& grids) : y_is_up_(grids.y_is_up) {
        CellRange all_x;
        CellRange all_y;
        const auto include = [&](CellPlace place) {
            all_x.include(place.x);
            all_y.include(place.y);
        };
        for (const std::optional<TileGrid>* side : {&grids.before, &grids.after}) {
            if (!*side) continue;
            for (const GridCell& cell : (*side)->cells) include(cell.place);
            if ((*side)->width == 0 || (*side)->height == 0) continue;
            include({0, 0});
            include({(*side)->height - 1, (*side)->width - 1});
        }
        for (const CellPlace place : grids.changed) {
            include(place);
            x.include(place.x);
            y.include(place.y);
        }
        x = all_x.around(x);
        y = all_y.around(y);
        is_cropped = x != all_x || y != all_y;
        block = std::max<std::int64_t>(1, std::max(x.size(), y.size()) / most_squares_in_line);
        while (columns() * rows() > most_squares) block += 1 + block / 8;
    }

    [[nodiscard]] std::int64_t columns() const { return (x.size() + block - 1) / block; }
    [[nodiscard]] std::int64_t rows() const { return (y.size() + block - 1) / block; }
    [[nodiscard]] bool shows(CellPlace place) const { return x.holds(place.x) && y.holds(place.y); }
    [[nodiscard]] std::int64_t column_of(CellPlace place) const { return (place.x - x.first) / block; }
    [[nodiscard]] std::int64_t row_of(CellPlace place) const {
        return (y_is_up_ ? y.last - place.y : place.y - y.first) / block;
    }
    [[nodiscard]] std::size_t square_of(CellPlace place) const {
        return static_cast<std::size_t>(row_of(place) * columns() + column_of(place));
    }

    CellRange x;
    CellRange y;
    std::int64_t block = 1;  ///< The cells along one side of a square.
    bool is_cropped = false;

private:
    bool y_is_up_;
};

/// A path along the edges between marked squares and the others.
std::string outline_of_marks(const GridWindow& window, const std::vector<bool>& marks) {
    const auto is_marked = [&](std::int64_t column, std::int64_t row) {
        return column >= 0 && column < window.columns() && row >= 0 && row < window.rows() &&
               marks[static_cast<std::size_t>(row * window.columns() + column)];
    };
    std::string path;
    for (std::int64_t row = 0; row <= window.rows(); ++row) {
        for (std::int64_t column = 0; column <= window.columns(); ++column) {
            if (is_marked(column, row) != is_marked(column, row - 1)) path += fmt::format("M{} {}h1", column, row);
            if (is_marked(column, row) != is_marked(column - 1, row)) path += fmt::format("M{} {}v1", column, row);
        }
    }
    return path;
}

/// Tiles are numbered as they are met. Steps of the golden angle keep the hues of neighbouring numbers far apart.
std::string tile_color(Tile tile) {
    return fmt::format("hsl({} 55% {}%)", (73 + 137 * std::uint64_t{tile}) % 360, 45 + 10 * (tile % 3));
}

std::string tile_paths(const GridPair& grids, const TileGrid& grid, const GridWindow& window,
                       const std::vector<bool>& marks) {
    std::vector<Tile> squares(marks.size());
    for (const GridCell& cell : grid.cells) {
        if (window.shows(cell.place)) squares[window.square_of(cell.place)] = cell.tile;
    }
    for (const CellPlace place : grids.changed) squares[window.square_of(place)] = grid.at(place);

    const auto columns = static_cast<std::size_t>(window.columns());
    std::map<std::pair<Tile, bool>, std::string> runs;
    for (std::size_t start = 0, end = 0; start < squares.size(); start = end) {
        end = start + 1;
        while (end % columns != 0 && squares[end] == squares[start] && marks[end] == marks[start]) ++end;
        if (squares[start] == no_tile) continue;
        runs[{squares[start], marks[start] || grids.changed.empty()}] +=
            fmt::format("M{0} {1}h{2}v1h-{2}z", start % columns, start / columns, end - start);
    }
    std::string out;
    for (const auto& [look, path] : runs) {
        const auto& [tile, is_vivid] = look;
        out += fmt::format(R"(<path class="tile{}" fill="{}" d="{}"><title>{}</title></path>)", is_vivid ? "" : " pale",
                           tile_color(tile), path, escape_markup(grids.tile_names[tile]));
    }
    return out;
}

std::string cell_tips(const GridPair& grids, const GridWindow& window) {
    if (grids.changed.size() > most_cell_tips || window.block > 1) return {};
    std::string out;
    for (const CellPlace place : grids.changed) {
        out +=
            fmt::format(R"(<rect class="cell" x="{}" y="{}" width="1" height="1">)"
                        "<title>x {}, y {}: {} &rarr; {}</title></rect>",
                        window.column_of(place), window.row_of(place), std::int64_t{place.x} * grids.pitch,
                        std::int64_t{place.y} * grids.pitch, escape_markup(grids.tile_names[grids.before->at(place)]),
                        escape_markup(grids.tile_names[grids.after->at(place)]));
    }
    return out;
}

std::string grid_facts(const GridPair& grids, const GridWindow& window) {
    std::vector<std::string> facts{!grids.before  ? "added"
                                   : !grids.after ? "deleted"
                                                  : count_of(grids.changed.size(), "cell") + " changed"};
    if (grids.before && grids.after) {
        const auto size = [](const TileGrid& grid) { return fmt::format("{} &times; {}", grid.width, grid.height); };
        if (size(*grids.before) != size(*grids.after))
            facts.push_back(fmt::format("resized from {} to {}", size(*grids.before), size(*grids.after)));
    }
    facts.push_back(fmt::format("{}x {}..{}, y {}..{}", window.is_cropped ? "cropped to " : "",
                                window.x.first * grids.pitch, window.x.last * grids.pitch, window.y.first * grids.pitch,
                                window.y.last * grids.pitch));
    if (window.block > 1) facts.push_back(fmt::format("a square is {0} &times; {0} cells", window.block));
    return join(facts, " &middot; ");
}

}  // namespace

std::string grid_figure(const GridPair& grids) {
    const GridWindow window(grids);
    if (window.columns() == 0 || window.rows() == 0) return {};
    std::vector<bool> marks(static_cast<std::size_t>(window.columns() * window.rows()));
    for (const CellPlace place : grids.changed) marks[window.square_of(place)] = true;
    const std::string overlay =
        fmt::format(R"(<path class="changed" d="{}"/>{})", outline_of_marks(window, marks), cell_tips(grids, window));
    constexpr std::int64_t most_pixels_to_a_square = 18;
    constexpr std::int64_t most_pixels_wide = 620;
    constexpr std::int64_t most_pixels_high = 340;
    const std::int64_t pixels = std::clamp<std::int64_t>(
        std::min(most_pixels_to_a_square * window.columns(), most_pixels_high * window.columns() / window.rows()), 24,
        grids.changed.empty() ? most_pixels_wide / 2 : most_pixels_wide);
    const auto side = [&](const std::optional<TileGrid>& grid, std::string_view word) {
        if (!grid) return std::string();
        return fmt::format(
            R"(<div class="{0}"><small>{0}</small><svg role="img" aria-label="The grid {0}" width="{1}" )"
            R"(viewBox="0 0 {2} {3}">{4}{5}</svg></div>)",
            word, pixels, window.columns(), window.rows(), tile_paths(grids, *grid, window, marks), overlay);
    };
    return fmt::format(
        "<figure class=\"grid\"><figcaption title=\"{}\"><cite>{}</cite> <small>{}</small></figcaption>"
        "<div class=\"sides\">{}{}</div></figure>\n",
        escape_markup(grids.path), escape_markup(grids.name.empty() ? grids.path : grids.name),
        grid_facts(grids, window), side(grids.before, "before"), side(grids.after, "after"));
}

}  // namespace reflectdiff
