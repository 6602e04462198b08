#include "merge/cells.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "diff/sequence.hpp"
#include "merge/difference.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff {
namespace {

bool is_mixed_tuple(const Triple& lists) {
    bool has_number = false;
    bool has_other = false;
    for (std::size_t i = 0; i < lists.base.size(); ++i) {
        const Shape shape = lists.base.node().value(i).shape();
        const auto has_that_shape = [&](Side side) { return lists[side].node().value(i).shape() == shape; };
        if (shape >= Shape::list || !std::ranges::all_of(ours_and_theirs, has_that_shape)) return false;
        (shape == Shape::number ? has_number : has_other) = true;
    }
    return has_number && has_other && !lists.base.child(0).refers();
}

struct GridSize {
    std::size_t width = 0;
    std::size_t height = 0;

    [[nodiscard]] Index cell(std::size_t x, std::size_t y) const {
        return x < width && y < height ? static_cast<Index>(y * width + x) : no_index;
    }
    friend bool operator==(const GridSize&, const GridSize&) = default;
};

/// Anything but a grid of whole rows is one row.
Three<GridSize> sizes_of(const Triple& lists) {
    const auto has_rows = [&](Side side) {
        const std::size_t width = lists[side].grid_width().value_or(0);
        return width > 0 && lists[side].size() % width == 0;
    };
    const bool is_grid = std::ranges::all_of(all_files, has_rows);
    Three<GridSize> sizes;
    for (const Side side : all_files) {
        const std::size_t width = is_grid ? *lists[side].grid_width() : lists[side].size();
        sizes[side] = {width, is_grid ? lists[side].size() / width : 1};
    }
    return sizes;
}

std::optional<std::size_t> merged_length(std::size_t base, std::size_t ours, std::size_t theirs) {
    if (ours != base && theirs != base && ours != theirs) return std::nullopt;
    return ours == base ? theirs : ours;
}

/// An editor can also grow a grid to the left or upwards, which gives every cell another x or y. That shows in the
/// smaller grid fitting the larger one better somewhere else than in its corner.
bool may_have_shifted(const Node& before, GridSize old_size, const Node& after, GridSize new_size) {
    const GridSize shared{std::min(old_size.width, new_size.width), std::min(old_size.height, new_size.height)};
    const auto mismatches = [&](std::size_t dx, std::size_t dy, std::size_t enough) {
        const auto at = [&](GridSize size, std::size_t x, std::size_t y) {
            return size.cell(x + (size.width > shared.width ? dx : 0), y + (size.height > shared.height ? dy : 0));
        };
        std::size_t count = 0;
        for (std::size_t y = 0; y < shared.height && count <= enough; ++y) {
            for (std::size_t x = 0; x < shared.width; ++x)
                count += same_value(before.value(at(old_size, x, y)), after.value(at(new_size, x, y))) ? 0 : 1;
        }
        return count;
    };
    const std::size_t in_corner = mismatches(0, 0, before.size());
    if (in_corner == 0) return false;
    const GridSize room{std::max(old_size.width, new_size.width) - shared.width + 1,
                        std::max(old_size.height, new_size.height) - shared.height + 1};
    constexpr std::size_t most_comparisons = 100'000'000;
    if (room.width * room.height > most_comparisons / (shared.width * shared.height)) return true;
    for (std::size_t place = 1; place < room.width * room.height; ++place) {
        if (mismatches(place % room.width, place / room.width, in_corner) <= in_corner) return true;
    }
    return false;
}

/// Whether this side changed or added a cell that is outside the merged grid.
bool loses_work(const Triple& lists, const Three<GridSize>& sizes, Side side, GridSize merged) {
    for (std::size_t cell = 0; cell < lists[side].size(); ++cell) {
        const std::size_t x = cell % sizes[side].width;
        const std::size_t y = cell / sizes[side].width;
        if (merged.cell(x, y) != no_index) continue;
        const Index source = sizes.base.cell(x, y);
        if (source == no_index || really_differ(lists.base.child(source), lists[side].child(cell))) return true;
    }
    return false;
}

}  // namespace

bool goes_by_position(const Triple& lists) {
    const auto& [base, ours, theirs] = lists;
    if (!ours.node().is_list() || (ours.defines() && !is_wrapper(ours.node()))) return false;
    if (ours.get(&Attributes::table)) return false;
    if (has_fixed_shape(ours)) return true;
    if (base.size() != ours.size() || base.size() != theirs.size() || ours.get(&Attributes::unordered)) return false;
    return (is_list_of_numbers(base) && is_list_of_numbers(ours) && is_list_of_numbers(theirs)) ||
           is_mixed_tuple(lists);
}

std::optional<std::size_t> common_row_length(const Node& list) {
    if (list.size() < 2) return std::nullopt;
    const Node& first = list.value(0);
    if (!first.is_list() && first.shape() != Shape::string) return std::nullopt;
    const auto length = [](const Node& row) { return row.is_list() ? row.size() : row.text().size(); };
    const auto is_like_first = [&](const Node& row) {
        return row.shape() == first.shape() && length(row) == length(first);
    };
    return std::ranges::all_of(list.children(), is_like_first) ? std::optional(length(first)) : std::nullopt;
}

std::variant<std::vector<Origin>, std::string> pair_cells(const Triple& lists) {
    const Three<GridSize> sizes = sizes_of(lists);
    const auto width = merged_length(sizes.base.width, sizes.ours.width, sizes.theirs.width);
    const auto height = merged_length(sizes.base.height, sizes.ours.height, sizes.theirs.height);
    const auto size_of = [&](Side side) {
        const auto [columns, rows] = sizes[side];
        return lists[side].grid_width() ? fmt::format("{} by {}", columns, rows) : std::to_string(columns);
    };
    const auto both_resized = [&] {
        return fmt::format("both sides resized this from {}: ours to {}, theirs to {}", size_of(Side::base),
                           size_of(Side::ours), size_of(Side::theirs));
    };
    if (!width || !height) return both_resized();
    const GridSize merged{*width, *height};
    for (const Side side : ours_and_theirs) {
        const Side other = opposite(side);
        if (sizes[side] == sizes.base || !really_differ(lists[side], lists[other])) continue;
        if (loses_work(lists, sizes, other, merged))
            return fmt::format("{} cut this to {}, and {} changed what was cut off", name_of(side), size_of(side),
                               name_of(other));
        if (lists[side].grid_width() && really_differ(lists.base, lists[other]) &&
            may_have_shifted(lists.base.node(), sizes.base, lists[side].node(), sizes[side]))
            return fmt::format("{} resized this and seems to have shifted its cells, and {} changed them",
                               name_of(side), name_of(other));
    }
    std::vector<Origin> cells;
    for (std::size_t y = 0; y < merged.height; ++y) {
        for (std::size_t x = 0; x < merged.width; ++x) {
            cells.push_back({sizes.ours.cell(x, y), sizes.theirs.cell(x, y), sizes.base.cell(x, y)});
            if (!cells.back().is_in(Side::ours) && !cells.back().is_in(Side::theirs)) return both_resized();
        }
    }
    return cells;
}

}  // namespace reflectdiff
