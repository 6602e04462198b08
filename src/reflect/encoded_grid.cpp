#include "reflect/encoded_grid.hpp"

#include <algorithm>

#include <yaml-cpp/binary.h>

#include "base/limits.hpp"

namespace reflectdiff {
namespace {

/// Where a byte of a cell stands in its number. A short id is padded, so that a cell keeps its number when a later
/// version of the format widens the id.
unsigned shift_of_byte(unsigned byte, const CellLayout& layout) {
    return 8 * (byte < layout.id_bytes ? byte : byte + CellLayout::full_id_bytes - layout.id_bytes);
}

}  // namespace

bool is_encoded_grid(const Value& value) {
    return value.node().shape() == Shape::string && value.cell_layout();
}

std::optional<std::size_t> declared_cell_count(const Value& grid) {
    const std::optional<std::size_t> width = grid.grid_width();
    const std::optional<std::size_t> height = grid.grid_height();
    if (!width || !height || (*width > 0 && *height > limits::encoded_cells / *width)) return std::nullopt;
    return *width * *height;
}

std::optional<Cells> decode_cells(const Value& grid) {
    const std::optional<std::size_t> count = is_encoded_grid(grid) ? declared_cell_count(grid) : std::nullopt;
    if (!count) return std::nullopt;
    const std::string base64(grid.node().text());
    // yaml-cpp 0.7 reads outside its table for any other byte.
    if (!std::ranges::all_of(base64, [](unsigned char byte) { return byte < 0x80; })) return std::nullopt;
    const CellLayout& layout = *grid.cell_layout();
    const std::vector<unsigned char> packed = YAML::DecodeBase64(base64);
    const std::optional<std::string> bytes = decompress({reinterpret_cast<const char*>(packed.data()), packed.size()},
                                                        layout.compression, *count * layout.bytes);
    if (!bytes) return std::nullopt;
    Cells cells(*count);
    std::size_t at = 0;
    for (std::uint64_t& cell : cells) {
        for (unsigned byte = 0; byte < layout.bytes; ++byte)
            cell |= std::uint64_t{static_cast<unsigned char>((*bytes)[at++])} << shift_of_byte(byte, layout);
    }
    return cells;
}

std::string encode_cells(std::span<const std::uint64_t> cells, const CellLayout& layout) {
    std::string bytes;
    bytes.reserve(cells.size() * layout.bytes);
    for (const std::uint64_t cell : cells) {
        for (unsigned byte = 0; byte < layout.bytes; ++byte)
            bytes += static_cast<char>(cell >> shift_of_byte(byte, layout));
    }
    const std::string packed = compress(bytes, layout.compression);
    return YAML::EncodeBase64(reinterpret_cast<const unsigned char*>(packed.data()), packed.size());
}

}  // namespace reflectdiff
