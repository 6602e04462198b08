#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace reflectdiff {

enum class Compression : std::uint8_t { none, zlib, gzip, zstd };

[[nodiscard]] std::string compress(std::string_view bytes, Compression method);

/// Nothing if the bytes are damaged, or do not unpack to exactly `size` bytes. No more than that is ever allocated.
[[nodiscard]] std::optional<std::string> decompress(std::string_view bytes, Compression method, std::size_t size);

}  // namespace reflectdiff
