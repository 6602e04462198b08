#include "base/platform/machine.hpp"

#include <algorithm>
#include <thread>

#include "base/platform/posix/memory.hpp"

namespace reflectdiff::platform {

unsigned usable_cores() {
    return std::max(1U, std::thread::hardware_concurrency());
}

std::optional<std::string> processor_name() {
    return std::nullopt;
}

std::uint64_t usable_memory() {
    const std::uint64_t bytes = physical_memory();
    return std::min(bytes, address_space_limit().value_or(bytes));
}

void ask_for_huge_pages(void* /*block*/, std::size_t /*size*/) noexcept {}

}  // namespace reflectdiff::platform
