#pragma once

#include <cstddef>
#include <string_view>

namespace reflectdiff::platform {

/// The first run of `fewest` or more digits in `text`, whole; empty if there is none. `fewest` is from 1 to 32. It uses
/// the widest vector instructions that this processor has.
[[nodiscard]] std::string_view find_digit_run(std::string_view text, std::size_t fewest);

}  // namespace reflectdiff::platform
