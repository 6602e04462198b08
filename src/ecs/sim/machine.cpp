#include "ecs/sim/machine.hpp"

#include <algorithm>
#include <fstream>
#include <optional>
#include <sched.h>
#include <sys/resource.h>
#include <thread>
#include <unistd.h>

#include <fmt/core.h>

#include "base/text.hpp"
#include "ecs/sim/results.hpp"
#include "reflectdiff/error.hpp"

namespace reflectdiff::sim {
namespace {

/// The rest of the first line of `file` that starts with `label`.
std::string labelled_line(const char* file, std::string_view label) {
    std::ifstream stream(file);
    for (std::string line; std::getline(stream, line);) {
        if (line.starts_with(label)) return std::string(trim(std::string_view(line).substr(label.size())));
    }
    return {};
}

std::optional<std::uint64_t> labelled_number(const char* file, std::string_view label) {
    const std::string line = labelled_line(file, label);
    return parse_unsigned(std::string_view(line).substr(0, line.find(' ')));
}

}  // namespace

unsigned usable_cores() {
    cpu_set_t allowed;
    if (::sched_getaffinity(0, sizeof allowed, &allowed) == 0) return static_cast<unsigned>(CPU_COUNT(&allowed));
    return std::max(1U, std::thread::hardware_concurrency());
}

std::string describe_machine() {
    const std::string line = labelled_line("/proc/cpuinfo", "model name");
    const std::string cores = count_of(usable_cores(), "core");
    return line.empty() ? cores : fmt::format("{}, {}", trim(std::string_view(line).substr(1)), cores);
}

std::uint64_t usable_memory() {
    auto bytes = static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE));
    if (const auto kibibytes = labelled_number("/proc/meminfo", "MemAvailable:")) bytes = *kibibytes * 1024;
    for (const char* file : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
        bytes = std::min(bytes, labelled_number(file, "").value_or(bytes));
    }
    if (rlimit limit{}; ::getrlimit(RLIMIT_AS, &limit) == 0) bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
    return bytes;
}

void require_memory(double bytes, std::string_view hint) {
    const auto usable = static_cast<double>(usable_memory());
    if (bytes <= usable) return;
    throw Error(fmt::format("this workload needs about {} of memory, and {} is available",
                            format_figure(bytes, Unit::bytes), format_figure(usable, Unit::bytes)),
                std::string(hint));
}

}  // namespace reflectdiff::sim
