#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "base/platform/machine.hpp"

namespace reflectdiff::sim {

using platform::usable_cores;
using platform::usable_memory;

/// `AMD EPYC 7B13, 2 cores`, for the head of a report.
[[nodiscard]] std::string describe_machine();

/// Keeps as many of `threads` busy as there are cores, for `span_ns`, and returns the share of that time in which they
/// did not run. That shows other programs, other guests of a virtual machine, and a container's quota alike.
[[nodiscard]] double measure_lost_share(std::size_t threads, double span_ns);

/// Throws an Error unless `bytes` fit. An estimate is a double so that it cannot overflow. `hint` names keys to lower.
void require_memory(double bytes, std::string_view hint);

}  // namespace reflectdiff::sim
