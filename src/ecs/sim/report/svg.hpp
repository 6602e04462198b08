#pragma once

#include <span>
#include <string>

#include "ecs/sim/results.hpp"

namespace reflectdiff::sim {

/// How many classes `s0`, `s1`... the page's style sheet gives a colour.
inline constexpr std::size_t series_colors = 8;

/// A chart and its legend, as HTML. A series takes its colour from the place of its name in `names`.
[[nodiscard]] std::string draw_chart(const Chart& chart, std::span<const std::string> names);

}  // namespace reflectdiff::sim
