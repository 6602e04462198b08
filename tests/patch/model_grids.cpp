#include <algorithm>
#include <optional>

#include "patch/model.hpp"

namespace reflectdiff::test::model {
namespace {

/// A map that is resized at its right and lower edges.
struct TileMap {
    std::size_t width = 0;
    std::size_t height = 0;
    std::vector<std::size_t> cells{};

    [[nodiscard]] bool has(std::size_t x, std::size_t y) const { return x < width && y < height; }
    [[nodiscard]] std::size_t at(std::size_t x, std::size_t y) const { return has(x, y) ? cells[y * width + x] : 0; }
    [[nodiscard]] bool has_size_of(const TileMap& map) const { return width == map.width && height == map.height; }

    [[nodiscard]] TileMap resized(std::size_t new_width, std::size_t new_height) const {
        TileMap map{new_width, new_height};
        for (std::size_t i = 0; i < new_width * new_height; ++i) map.cells.push_back(at(i % new_width, i / new_width));
        return map;
    }

    [[nodiscard]] TileMap edited(Dice& dice) const {
        if (dice.one_in(4))
            return dice.one_in(3) ? resized(height, width) : resized(3 + dice.below(5), 3 + dice.below(5));
        TileMap map = *this;
        map.cells[dice.below(cells.size())] = dice.below(6);
        return map;
    }

    [[nodiscard]] std::string text() const {
        std::string data;
        for (const std::size_t cell : cells) data += ',' + std::to_string(cell);
        return R"({"tiledversion":"1.10","layers":[{"id":1,"data":[)" + data.substr(1) + R"(],"height":)" +
               std::to_string(height) + R"(,"width":)" + std::to_string(width) + "}]}";
    }
};

class GridTrial : public Trial {
public:
    explicit GridTrial(Dice& dice) : old_{3 + dice.below(5), 3 + dice.below(5)} {
        for (std::size_t i = 0; i < old_.width * old_.height; ++i) old_.cells.push_back(dice.below(3));
        middle_ = old_.edited(dice);
        new_ = dice.one_in(2) ? middle_.edited(dice) : middle_;
        other_ = old_.edited(dice).edited(dice);
    }

    [[nodiscard]] Files files() const override { return {old_.text(), middle_.text(), new_.text(), other_.text()}; }

    [[nodiscard]] Verdict verdict() const override {
        const bool both_resize = !old_.has_size_of(new_) && !old_.has_size_of(other_);
        return {expected().has_value(), expected() && !both_resize};
    }

    [[nodiscard]] bool is_right(const std::string& result) const override {
        return expected() && expected()->text() == result;
    }

private:
    [[nodiscard]] std::optional<TileMap> expected() const {
        const auto collide = [&](std::size_t TileMap::* size) {
            return new_.*size != old_.*size && other_.*size != old_.*size;
        };
        if (collide(&TileMap::width) || collide(&TileMap::height)) return std::nullopt;
        TileMap result = other_.resized(new_.width != old_.width ? new_.width : other_.width,
                                        new_.height != old_.height ? new_.height : other_.height);
        const std::size_t width = std::max(old_.width, new_.width);
        for (std::size_t i = 0; i < width * std::max(old_.height, new_.height); ++i) {
            const std::size_t x = i % width;
            const std::size_t y = i / width;
            const bool is_cut_off = old_.has(x, y) && !new_.has(x, y);
            if (is_cut_off && other_.has(x, y) && other_.at(x, y) != old_.at(x, y)) return std::nullopt;
            if (!new_.has(x, y) || new_.at(x, y) == old_.at(x, y)) continue;
            if (!result.has(x, y) || other_.at(x, y) != old_.at(x, y)) return std::nullopt;
            result.cells[y * result.width + x] = new_.at(x, y);
        }
        return result;
    }

    TileMap old_;
    TileMap middle_;
    TileMap new_;
    TileMap other_;
};

}  // namespace

std::unique_ptr<Trial> trial_of_a_grid(Dice& dice) {
    return std::make_unique<GridTrial>(dice);
}

}  // namespace reflectdiff::test::model
