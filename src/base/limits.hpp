#pragma once

#include <cstddef>
#include <cstdint>

/// What the readers refuse. Each limit bounds the memory or the stack that a small file can demand.
namespace reflectdiff::limits {

/// A file must be smaller than this, so that offsets fit 32 bits.
inline constexpr std::uint64_t file_bytes = std::uint64_t{4} << 30;

/// Containers inside one another.
inline constexpr std::size_t nesting = 512;

/// YAML aliases may not expand a file past both this factor and this many nodes.
inline constexpr std::uint64_t alias_factor = 100;
inline constexpr std::uint64_t alias_nodes = 1'000'000;

/// The cells that are decoded from base64: in one grid, and by a merge in one file.
inline constexpr std::size_t encoded_cells = std::size_t{1} << 24;

}  // namespace reflectdiff::limits
