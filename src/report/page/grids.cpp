#include "report/page/grids.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "diff/walk.hpp"
#include "reflect/encoded_grid.hpp"
#include "reflect/steps_into.hpp"
#include "report/preview.hpp"

namespace reflectdiff {
namespace {

constexpr std::size_t tile_name_width = 60;

/// Nothing unless the node is a number that fits a CellPlace with room to spare.
std::optional<double> coordinate_of(const std::optional<Node>& node) {
    constexpr double farthest = 1e9;
    const std::optional<double> number =
        node && node->shape() == Shape::number ? parse_real(node->text()) : std::nullopt;
    return number && std::abs(*number) < farthest ? number : std::nullopt;
}

bool holds_grid(const Value& value) {
    return value.get(&Attributes::grid) || value.get(&Attributes::cells);
}

bool has_real_change(const Change& change) {
    return change.op == Change::Op::descend ? std::ranges::any_of(change.children, has_real_change)
                                            : change.weight == Weight::real;
}

/// Reads the sides of one grid, and numbers their tiles alike.
class GridReader {
public:
    GridPair grids;

    std::optional<TileGrid> read(const Value& value) {
        if (const auto& rule = value.get(&Attributes::cells))
            return value.node().is_list() ? std::optional(read_sparse(value.node(), *rule, value.holder()))
                                          : std::nullopt;
        const std::size_t width = value.grid_width().value_or(0);
        if (width == 0 || width > INT32_MAX) return std::nullopt;
        if (const std::optional<Cells> cells = decode_cells(value))
            return read_dense(cells->size(), width, [&](std::size_t i) { return std::to_string((*cells)[i]); });
        if (!value.node().is_list()) return std::nullopt;
        const ScopedUnfold list(value.node());
        return read_dense(list->size(), width, [&](std::size_t i) { return preview(list->value(i), whole_value); });
    }

    /// Finds the cells that differ. Where the diff has paired them, its word counts, since it knows of tolerances, and
    /// of parts of a cell that the picture does not show.
    void mark_changes(const Visit& visit) {
        const Change& change = visit.change;
        const auto& rule = visit.after->get(&Attributes::cells);
        const std::int32_t width = grids.after->width;
        const bool has_same_shape = width == grids.before->width && change.before->size() == change.after->size();
        if (change.op == Change::Op::descend && (rule || (has_same_shape && change.pairing == Pairing::position))) {
            for (const Change& cell : change.children) {
                if (cell.op == Change::Op::move || !has_real_change(cell)) continue;
                if (!rule) grids.changed.push_back(dense_place(cell.position(), static_cast<std::size_t>(width)));
                for (const Node* side : {cell.before, cell.after}) {
                    if (const auto place = rule && side ? sparse_place(*side, *rule) : std::nullopt)
                        grids.changed.push_back(*place);
                }
            }
        } else {
            for (const TileGrid* side : {&*grids.before, &*grids.after}) {
                for (const GridCell& cell : side->cells) {
                    if (grids.before->at(cell.place) != grids.after->at(cell.place))
                        grids.changed.push_back(cell.place);
                }
            }
        }
        std::ranges::sort(grids.changed);
        grids.changed.erase(std::ranges::unique(grids.changed).begin(), grids.changed.end());
    }

private:
    static CellPlace dense_place(std::size_t index, std::size_t width) {
        return {static_cast<std::int32_t>(index / width), static_cast<std::int32_t>(index % width)};
    }

    [[nodiscard]] std::optional<CellPlace> sparse_place(const Node& element, const SparseCells& rule) const {
        const std::optional<double> x = coordinate_of(find_at(element, rule.x));
        const std::optional<double> y = coordinate_of(find_at(element, rule.y));
        if (!x || !y) return std::nullopt;
        const auto cell = [&](double at) { return static_cast<std::int32_t>(std::floor(at / grids.pitch)); };
        return CellPlace{cell(*y), cell(*x)};
    }

    Tile tile_named(const std::string& name) {
        const auto [entry, is_new] = tiles_.try_emplace(name, static_cast<Tile>(grids.tile_names.size()));
        if (is_new) grids.tile_names.push_back(abbreviate(name, tile_name_width));
        return entry->second;
    }

    TileGrid read_dense(std::size_t count, std::size_t width, const std::function<std::string(std::size_t)>& name_at) {
        TileGrid grid{.width = static_cast<std::int32_t>(width),
                      .height = static_cast<std::int32_t>((count + width - 1) / width)};
        for (std::size_t i = 0; i < count; ++i) {
            const std::string name = name_at(i);
            if (name != "0" && name != "null") grid.cells.push_back({dense_place(i, width), tile_named(name)});
        }
        return grid;
    }

    TileGrid read_sparse(const Node& node, const SparseCells& rule, const Node* holder) {
        const Node* const field = holder && !rule.size.empty() ? holder->find(rule.size) : nullptr;
        const std::optional<double> size = field ? coordinate_of(*field) : std::nullopt;
        grids.pitch = static_cast<std::int32_t>(std::max(size.value_or(1), 1.0));
        grids.y_is_up = rule.y_is_up;
        TileGrid grid;
        for (const Node& element : node.children()) {
            const ScopedUnfold open(element);
            const std::optional<CellPlace> place = sparse_place(*open, rule);
            const std::optional<Node> tile = find_at(*open, rule.tile);
            if (place) grid.cells.push_back({*place, tile_named(tile ? preview(*tile, whole_value) : "a tile")});
        }
        std::ranges::stable_sort(grid.cells, {}, &GridCell::place);
        return grid;
    }

    std::unordered_map<std::string, Tile> tiles_;
};

/// Walks down to the grids, and keeps the path and the names on the way.
class GridFinder {
public:
    explicit GridFinder(const GridVisitor& visit) : visit_(visit) {}

    void search_change(const Visit& visit) {
        if (!has_real_change(visit.change) || visit.either().is_bare()) return;
        path_ = visit.path;
        names_.push_back(visit.name());
        if (!visit.before || !visit.after) {
            search_whole(visit.either(), visit.after.has_value(), visit.after ? visit.new_names : visit.old_names);
        } else if (holds_grid(*visit.before) && holds_grid(*visit.after)) {
            GridReader reader;
            reader.grids.before = reader.read(*visit.before);
            reader.grids.after = reader.read(*visit.after);
            if (reader.grids.before && reader.grids.after) reader.mark_changes(visit);
            if (!reader.grids.changed.empty()) report(reader.grids);
        } else if (visit.change.op == Change::Op::descend) {
            visit_children(visit, [&](const Visit& child) { search_change(child); });
        }
        names_.pop_back();
    }

    void search_whole(const Value& value, bool is_new, EntityNames& names) {
        if (value.is_bare() || value.is_hidden() || value.is_derived()) return;
        if (holds_grid(value)) {
            GridReader reader;
            std::optional<TileGrid>& side = is_new ? reader.grids.after : reader.grids.before;
            side = reader.read(value);
            if (side && !side->cells.empty()) report(reader.grids);
            return;
        }
        const Steps steps = steps_into(value, true);
        for (std::size_t i = 0; i < value.size(); ++i) {
            const Value child = value.child(i);
            if (!child.node().is_container() && !holds_grid(child)) continue;
            path_.push_back(steps(i));
            names_.push_back(may_have_name(value, path_.back()) ? names.of_entry(value, i) : "");
            search_whole(child, is_new, names);
            names_.pop_back();
            path_.pop_back();
        }
    }

private:
    void report(GridPair& grids) const {
        std::vector<std::string> names = names_;
        const bool is_in_unnamed_part = path_.size() > 1 && names.size() > 1 && names[names.size() - 2].empty();
        std::erase(names, "");
        // The chunks of one map differ only in the step to each.
        if (!names.empty() && is_in_unnamed_part) names.push_back(to_string(Path{path_[path_.size() - 2]}));
        grids.name = join(names, " / ");
        grids.path = to_string(path_);
        visit_(grids);
    }

    const GridVisitor& visit_;
    Path path_;
    std::vector<std::string> names_;
};

}  // namespace

Tile TileGrid::at(CellPlace place) const {
    // Of several tiles in one cell, the last is on top.
    const auto next = std::ranges::upper_bound(cells, place, {}, &GridCell::place);
    return next != cells.begin() && std::prev(next)->place == place ? std::prev(next)->tile : no_tile;
}

void visit_changed_grids(const Comparison& comparison, const GridVisitor& visit) {
    if (comparison.change) visit_root(comparison, [&](const Visit& root) { GridFinder(visit).search_change(root); });
}

void visit_all_grids(const Value& root, Fate fate, const GridVisitor& visit) {
    EntityNames names(root);
    GridFinder(visit).search_whole(root, fate == Fate::added, names);
}

}  // namespace reflectdiff
