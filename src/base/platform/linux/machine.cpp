#include "base/platform/machine.hpp"

#include <algorithm>
#include <fstream>
#include <sched.h>
#include <sys/mman.h>
#include <thread>

#include "base/platform/posix/memory.hpp"
#include "base/text.hpp"

namespace reflectdiff::platform {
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

std::optional<std::string> processor_name() {
    const std::string colon_and_name = labelled_line("/proc/cpuinfo", "model name");
    if (colon_and_name.empty()) return std::nullopt;
    return std::string(trim(std::string_view(colon_and_name).substr(1)));
}

std::uint64_t usable_memory() {
    std::uint64_t bytes = physical_memory();
    if (const auto kibibytes = labelled_number("/proc/meminfo", "MemAvailable:")) bytes = *kibibytes * 1024;
    for (const char* file : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
        bytes = std::min(bytes, labelled_number(file, "").value_or(bytes));
    }
    return std::min(bytes, address_space_limit().value_or(bytes));
}

void ask_for_huge_pages(void* block, std::size_t size) noexcept {
    const std::size_t to_boundary = huge_page_bytes - reinterpret_cast<std::uintptr_t>(block) % huge_page_bytes;
    const std::size_t whole_pages = (size - to_boundary) / huge_page_bytes;
    ::madvise(static_cast<char*>(block) + to_boundary, whole_pages * huge_page_bytes, MADV_HUGEPAGE);
}

}  // namespace reflectdiff::platform
