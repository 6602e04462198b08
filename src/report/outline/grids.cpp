#include "report/outline/grids.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "reflect/encoded_grid.hpp"

namespace reflectdiff {
namespace {

/// A cell that has more bytes than its id, as `12 (flags 0x100)`.
std::string show_cell(std::uint64_t cell) {
    const auto id = static_cast<std::uint32_t>(cell);
    return id == cell ? std::to_string(id) : fmt::format("{} (flags {:#x})", id, cell >> 8 * CellLayout::full_id_bytes);
}

}  // namespace

OutlineEntry sum_up_grid(const GridChange& change) {
    const auto& [old_size, new_size, width, cells] = change;
    std::string text =
        fmt::format("{} of {} changed", with_commas(cells.size()), count_of(std::max(old_size, new_size), "cell"));
    if (old_size != new_size) {
        text += fmt::format(", resized from {} to {}", with_commas(old_size), with_commas(new_size));
    } else if (width > 0 && !cells.empty()) {
        const auto [left, right] =
            std::ranges::minmax(cells, {}, [&](std::size_t cell) { return cell % change.width; });
        text += fmt::format(", in x {}..{}, y {}..{}", left % width, right % width, cells.front() / width,
                            cells.back() / width);
    }
    return {.mark = Mark::modified, .phrases = {{Ink::plain, std::move(text)}}};
}

std::optional<Entries> lines_for_encoded_grids(const Value& before, const Value& after, std::size_t most_lines) {
    const std::optional<Cells> old_cells = decode_cells(before);
    const std::optional<Cells> new_cells = old_cells ? decode_cells(after) : std::nullopt;
    if (!new_cells) return std::nullopt;
    const std::size_t old_width = before.grid_width().value();
    GridChange change{old_cells->size(), new_cells->size(), after.grid_width().value()};
    for (std::size_t cell = 0; cell < new_cells->size(); ++cell) {
        const std::size_t x = cell % change.width;
        const std::size_t source = cell / change.width * old_width + x;
        if (x >= old_width || source >= old_cells->size() || (*old_cells)[source] != (*new_cells)[cell])
            change.changed_cells.push_back(cell);
    }
    if (change.changed_cells.size() >= most_lines || change.old_size != change.new_size || old_width != change.width)
        return std::vector{sum_up_grid(change)};
    if (change.changed_cells.empty())
        return Entries{{.mark = Mark::modified, .phrases = {{Ink::plain, "the same cells, encoded anew"}}}};
    Entries lines;
    for (const std::size_t cell : change.changed_cells) {
        lines.push_back(
            {.mark = Mark::modified,
             .path = {{.kind = Step::Kind::index, .index = cell}},
             .phrases = {{Ink::red, show_cell((*old_cells)[cell])},
                         {Ink::plain, " -> "},
                         {Ink::green, show_cell((*new_cells)[cell])},
                         {Ink::faint, fmt::format("  (x {}, y {})", cell % change.width, cell / change.width)}}});
    }
    return lines;
}

}  // namespace reflectdiff
