#include "base/platform/posix/memory.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include "base/platform/machine.hpp"

namespace reflectdiff::platform {

std::uint64_t physical_memory() {
    return static_cast<std::uint64_t>(::sysconf(_SC_PHYS_PAGES) * ::sysconf(_SC_PAGESIZE));
}

std::optional<std::uint64_t> address_space_limit() {
#ifdef RLIMIT_AS  // OpenBSD has none.
    if (rlimit limit{}; ::getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) return limit.rlim_cur;
#endif
    return std::nullopt;
}

}  // namespace reflectdiff::platform
