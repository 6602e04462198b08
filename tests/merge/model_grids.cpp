#include <fmt/format.h>
#include <fmt/ranges.h>

#include "merge/model.hpp"

namespace reflectdiff::test::model {
namespace {

/// Cells by where they truly are, which growing a grid to the left or upwards does not change.
struct Grid {
    int left = 0;
    int top = 0;
    int right = 0;
    int bottom = 0;
    std::map<std::pair<int, int>, std::size_t> painted{};

    [[nodiscard]] bool holds(int x, int y) const { return x >= left && x < right && y >= top && y < bottom; }
    [[nodiscard]] std::size_t at(int x, int y) const {
        return holds(x, y) && painted.contains({x, y}) ? painted.at({x, y}) : 0;
    }
    [[nodiscard]] std::string text() const {
        std::vector<std::size_t> cells;
        for (int y = top; y < bottom; ++y) {
            for (int x = left; x < right; ++x) cells.push_back(at(x, y));
        }
        return fmt::format("{{\n\"width\": {},\n\"height\": {},\n\"cells\": [{}]\n}}\n", right - left, bottom - top,
                           fmt::join(cells, ", "));
    }
};

int number_below(Dice& dice, int limit) {
    return static_cast<int>(dice.below(static_cast<std::size_t>(limit)));
}

void paint(Grid& grid, Dice& dice, std::size_t cells) {
    for (; cells > 0; --cells) {
        const int x = grid.left + number_below(dice, grid.right - grid.left);
        grid.painted[{x, grid.top + number_below(dice, grid.bottom - grid.top)}] = dice.below(4);
    }
}

Grid edited(Grid grid, Dice& dice) {
    if (dice.one_in(4)) {
        const int change = dice.pick({-1, 1, 1, 2});
        const bool is_across = dice.one_in(2);
        if (dice.one_in(6)) {
            (is_across ? grid.left : grid.top) -= change;
        } else {
            (is_across ? grid.right : grid.bottom) += change;
        }
    }
    paint(grid, dice, dice.below(4));
    return grid;
}

}  // namespace

Trial vectors(Dice& dice) {
    Fields base(2 + dice.below(7));
    for (std::size_t& part : base) part = dice.below(3);
    const auto edit = [&](Fields parts) {
        for (std::size_t edits = 1 + dice.below(2); edits > 0; --edits) parts[dice.below(parts.size())] = dice.below(3);
        return parts;
    };
    const auto text = [](const Fields& parts) { return fmt::format("{{\"pos\": [{}]}}\n", fmt::join(parts, ", ")); };
    const Fields ours = edit(base);
    const Fields theirs = edit(base);
    Trial trial{text(base), text(ours), text(theirs)};
    const Things merged = merged_things({{0, base}}, {{0, ours}}, {{0, theirs}}, trial.is_mergeable);
    trial.is_right = [right = text(merged.at(0))](const std::string& result) { return result == right; };
    return trial;
}

Trial grid(Dice& dice) {
    Grid base{.right = 4 + number_below(dice, 5), .bottom = 4 + number_below(dice, 5)};
    // With too little on it, nothing would show at which edge it grew.
    for (int y = 0; y < base.bottom; ++y) {
        for (int x = 0; x < base.right; ++x) base.painted[{x, y}] = dice.below(4);
    }
    const Grid ours = edited(base, dice);
    const Grid theirs = edited(base, dice);
    Trial trial{base.text(), ours.text(), theirs.text(), "rules: [{path: cells, grid: [width, height]}]"};

    Grid merged;
    for (int Grid::* edge : {&Grid::left, &Grid::top, &Grid::right, &Grid::bottom})
        merged.*edge = merged_value(base.*edge, ours.*edge, theirs.*edge, trial.is_mergeable);
    constexpr int margin = 3;
    for (int y = -margin; y < base.bottom + margin; ++y) {
        for (int x = -margin; x < base.right + margin; ++x) {
            const auto cell = [&](const Grid& side) { return side.holds(x, y) ? side.at(x, y) : base.at(x, y); };
            merged.painted[{x, y}] = merged_value(base.at(x, y), cell(ours), cell(theirs), trial.is_mergeable);
            trial.is_mergeable &= merged.holds(x, y) || merged.painted[{x, y}] == base.at(x, y);
            // Two sides that each add a cell at one place have put different things there.
            if (!base.holds(x, y) && ours.holds(x, y) && theirs.holds(x, y))
                trial.is_mergeable &= cell(ours) == cell(theirs);
        }
    }
    trial.is_right = [right = merged.text()](const std::string& result) {
        return scalars_in(result) == scalars_in(right);
    };
    return trial;
}

}  // namespace reflectdiff::test::model
