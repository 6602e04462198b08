#pragma once

#include <cstdint>

namespace reflectdiff::platform {

/// All that the machine has, in bytes.
[[nodiscard]] std::uint64_t physical_memory();

}  // namespace reflectdiff::platform
