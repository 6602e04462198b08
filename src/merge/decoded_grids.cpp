#include "merge/decoded_grids.hpp"

#include <unordered_set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "reflect/encoded_grid.hpp"
#include "reflect/entities.hpp"
#include "syntax/edit/revise.hpp"

namespace reflectdiff {
namespace {

void for_each_encoded_grid(const Value& root, const std::function<void(const Value&, Hash path)>& visit) {
    for_each_grid(root, {}, [&](const Value& grid, const LazyPath& lazy_path) {
        if (is_encoded_grid(grid) && grid.node().form() != Form::block_scalar && !grid.node().decoration())
            visit(grid, hash_bytes(to_string(lazy_path.path())));
    });
}

Hash key_of_cells(Hash path, const Cells& cells, const CellLayout& layout) {
    const Hash of_layout = combine(combine(layout.bytes, layout.id_bytes), static_cast<Hash>(layout.compression));
    return combine(combine(path, of_layout),
                   hash_bytes({reinterpret_cast<const char*>(cells.data()), cells.size() * sizeof(cells[0])}));
}

}  // namespace

DecodedGrids::DecodedGrids(const MergeInputs& files, const Reflector& reflector, Which which)
    : reflector_(reflector), files_(files), inputs_(files) {
    const auto as_written = [](const Value& grid, Hash path) { return combine(path, hash_bytes(grid.node().text())); };
    Three<std::unordered_set<Hash>> written;
    for (const Side side : all_files) {
        for_each_encoded_grid(reflector.unfiltered_root(files[side].root()),
                              [&](const Value& grid, Hash path) { written[side].insert(as_written(grid, path)); });
    }
    for (const Side side : {Side::base, Side::theirs, Side::ours}) {
        if (written[side].empty()) continue;
        std::vector<TextEdit> edits;
        std::size_t cells_left = limits::encoded_cells;
        for_each_encoded_grid(reflector.unfiltered_root(files[side].root()), [&](const Value& grid, Hash path) {
            has_plain_strings_ |= grid.node().form() == Form::plain;
            escapes_slashes_ |= grid.node().source().find("\\/") != std::string_view::npos;
            const auto has_it = [&](Side file) { return written[file].contains(as_written(grid, path)); };
            if (which == Which::changed && std::ranges::all_of(all_files, has_it)) return;
            if (declared_cell_count(grid).value_or(0) > cells_left) return;
            const std::optional<Cells> cells = decode_cells(grid);
            if (!cells) return;
            cells_left -= cells->size();
            remember(side, key_of_cells(path, *cells, *grid.cell_layout()), grid.node());
            edits.push_back({files[side].span_of(grid.node()), fmt::format("[{}]", fmt::join(*cells, ", "))});
        });
        inputs_[side] = with_edits(files[side], std::move(edits));
    }
}

void DecodedGrids::remember(Side side, Hash key, const Node& string) {
    if (string.syntax() != files_.ours.syntax()) return;
    KnownText& known = texts_[key];
    if (side == Side::base) known.in_base = string.source();
    if (side == Side::base || string.source() != known.in_base) known.preferred = string.source();
}

std::string DecodedGrids::spelled(const std::string& base64, const Dialect& dialect) const {
    if (has_plain_strings_ && !dialect.needs_quotes(base64)) return base64;
    return '"' + (escapes_slashes_ ? replace_all(base64, "/", "\\/") : base64) + '"';
}

Document DecodedGrids::encode(const Document& merged) const {
    if (texts_.empty()) return merged;
    std::vector<TextEdit> edits;
    for_each_grid(reflector_.unfiltered_root(merged.root()), {}, [&](const Value& grid, const LazyPath& lazy_path) {
        const CellLayout* layout = grid.cell_layout();
        if (!layout || !grid.node().is_list()) return;
        Cells cells;
        for (const Node& cell : grid.node().children()) cells.push_back(parse_unsigned(cell.text()).value_or(0));
        const auto known = texts_.find(key_of_cells(hash_bytes(to_string(lazy_path.path())), cells, *layout));
        std::string text = known != texts_.end() ? std::string(known->second.preferred)
                                                 : spelled(encode_cells(cells, *layout), merged.dialect());
        // A block list may start in the column of its key, where a string may not.
        if (grid.node().form() == Form::block) text.insert(0, "  ");
        edits.push_back({merged.span_of(grid.node()), std::move(text)});
    });
    return with_edits(merged, std::move(edits));
}

}  // namespace reflectdiff
