#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "merge/model.hpp"

namespace reflectdiff::test::model {
namespace {

constexpr std::size_t colour_count = 6;

/// What each cell truly shows, and the order in which one file happens to list its colours.
struct Picture {
    Fields cells{};
    Fields palette{};

    [[nodiscard]] std::string text() const {
        std::vector<std::string> names;
        for (const std::size_t colour : palette) names.push_back(fmt::format("\"colour {}\"", colour));
        std::vector<std::ptrdiff_t> numbers;
        for (const std::size_t colour : cells) numbers.push_back(std::ranges::find(palette, colour) - palette.begin());
        return fmt::format("{{\n\"palette\": [{}],\n\"cells\": [{}]\n}}\n", fmt::join(names, ", "),
                           fmt::join(numbers, ", "));
    }
};

/// Lists the colours that are new, and at random drops the unused ones or changes their order.
void save(Picture& picture, Dice& dice) {
    const auto holds = [](const Fields& list, std::size_t colour) { return std::ranges::count(list, colour) > 0; };
    for (const std::size_t colour : picture.cells) {
        if (!holds(picture.palette, colour)) picture.palette.push_back(colour);
    }
    if (dice.one_in(2))
        std::erase_if(picture.palette, [&](std::size_t colour) { return !holds(picture.cells, colour); });
    if (dice.one_in(4)) dice.shuffle(picture.palette);
}

Picture repainted(Picture picture, Dice& dice) {
    for (std::size_t strokes = 1 + dice.below(2); strokes > 0; --strokes)
        picture.cells[dice.below(picture.cells.size())] = dice.below(colour_count);
    save(picture, dice);
    return picture;
}

/// The name of each cell's colour.
std::vector<std::string> colours_shown(const std::string& json) {
    std::vector<std::string> palette;
    std::vector<std::string> shown;
    for (const Scalar& scalar : scalars_in(json)) {
        if (scalar.keys[0] == "palette") {
            palette.push_back(scalar.text);
        } else {
            const std::size_t number = std::stoul(scalar.text);
            shown.push_back(number < palette.size() ? palette[number] : "no colour");
        }
    }
    return shown;
}

}  // namespace

Trial picture_with_palette(Dice& dice) {
    Picture base{.cells = Fields(6 + dice.below(6))};
    for (std::size_t& colour : base.cells) colour = dice.below(colour_count - 2);
    save(base, dice);
    const Picture ours = repainted(base, dice);
    const Picture theirs = repainted(base, dice);
    Trial trial{base.text(), ours.text(), theirs.text(),
                "rules: [{path: palette, table: {name: colours, palette: true}}, {path: cells, entry_of: colours}]"};
    Picture merged{merged_things({{0, base.cells}}, {{0, ours.cells}}, {{0, theirs.cells}}, trial.is_mergeable).at(0)};
    save(merged, dice);
    trial.is_right = [right = colours_shown(merged.text())](const std::string& result) {
        return colours_shown(result) == right;
    };
    return trial;
}

}  // namespace reflectdiff::test::model
