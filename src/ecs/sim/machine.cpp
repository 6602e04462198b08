#include "ecs/sim/machine.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "ecs/sim/results.hpp"
#include "reflectdiff/error.hpp"

namespace reflectdiff::sim {

std::string describe_machine() {
    const std::optional<std::string> processor = platform::processor_name();
    const std::string cores = count_of(usable_cores(), "core");
    return processor ? fmt::format("{}, {}", *processor, cores) : cores;
}

void require_memory(double bytes, std::string_view hint) {
    const auto usable = static_cast<double>(usable_memory());
    if (bytes <= usable) return;
    throw Error(fmt::format("this workload needs about {} of memory, and {} is available",
                            format_figure(bytes, Unit::bytes), format_figure(usable, Unit::bytes)),
                std::string(hint));
}

}  // namespace reflectdiff::sim
