#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace reflectdiff::sim {

/// The cores that this process may run on.
[[nodiscard]] unsigned usable_cores();

/// `AMD EPYC 7B13, 2 cores`, for the head of a report.
[[nodiscard]] std::string describe_machine();

/// The least of the system's available memory, the control group's limit and the address space limit, in bytes.
[[nodiscard]] std::uint64_t usable_memory();

/// Throws an Error unless `bytes` fit. An estimate is a double so that it cannot overflow. `hint` names keys to lower.
void require_memory(double bytes, std::string_view hint);

}  // namespace reflectdiff::sim
