#pragma once

#include <string_view>

namespace reflectdiff::cli {

/// Compares runs of digits as numbers, however long, so that `tick-9` is before `tick-10`. Names that differ only in
/// leading zeros are in the order of their bytes.
[[nodiscard]] bool is_naturally_before(std::string_view a, std::string_view b);

}  // namespace reflectdiff::cli
