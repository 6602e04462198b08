#pragma once

#include <string>
#include <string_view>

#include "base/platform/machine.hpp"

namespace reflectdiff::sim {

using platform::usable_cores;
using platform::usable_memory;

/// `AMD EPYC 7B13, 2 cores`, for the head of a report.
[[nodiscard]] std::string describe_machine();

/// Throws an Error unless `bytes` fit. An estimate is a double so that it cannot overflow. `hint` names keys to lower.
void require_memory(double bytes, std::string_view hint);

}  // namespace reflectdiff::sim
