#include "ecs/sim/machine.hpp"

#include <algorithm>
#include <numeric>
#include <system_error>
#include <vector>

#include <fmt/format.h>

#include "base/platform/thread.hpp"
#include "base/text.hpp"
#include "ecs/sim/results.hpp"
#include "ecs/sim/timing.hpp"
#include "reflectdiff/error.hpp"

namespace reflectdiff::sim {
namespace {

/// Does nothing but read the clock, so a long gap between two readings is time in which something else ran.
double spin_and_find_lost_share(double span_ns) {
    constexpr double longest_reading_ns = 20'000;
    double spent = 0;
    double lost = 0;
    for (Stopwatch watch; spent < span_ns;) {
        const double gap = watch.lap();
        spent += gap;
        if (gap > longest_reading_ns) lost += gap;
    }
    return lost / spent;
}

}  // namespace

std::string describe_machine() {
    const std::optional<std::string> processor = platform::processor_name();
    const std::string cores = count_of(usable_cores(), "core");
    return processor ? fmt::format("{}, {}", *processor, cores) : cores;
}

double measure_lost_share(std::size_t threads, double span_ns) try {
    std::vector<double> shares(std::clamp<std::size_t>(threads, 1, usable_cores()));
    std::vector<platform::Thread> others;
    for (double& share : std::span(shares).subspan(1)) {
        others.emplace_back([&share, span_ns] { share = spin_and_find_lost_share(span_ns); });
    }
    shares.front() = spin_and_find_lost_share(span_ns);
    others.clear();
    return std::reduce(shares.begin(), shares.end()) / static_cast<double>(shares.size());
} catch (const std::system_error& error) {
    throw Error(fmt::format("cannot start a thread: {}", error.what()));
}

void require_memory(double bytes, std::string_view hint) {
    const auto usable = static_cast<double>(usable_memory());
    if (bytes <= usable) return;
    throw Error(fmt::format("this workload needs about {} of memory, and {} is available",
                            format_figure(bytes, Unit::bytes), format_figure(usable, Unit::bytes)),
                std::string(hint));
}

}  // namespace reflectdiff::sim
