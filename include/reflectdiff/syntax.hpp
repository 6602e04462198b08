#pragma once

#include <cstdint>

namespace reflectdiff {

enum class Syntax : std::uint8_t { json, yaml, ron };

}  // namespace reflectdiff
