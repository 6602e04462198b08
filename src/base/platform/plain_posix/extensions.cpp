#include "base/platform/posix/extensions.hpp"

#include <sys/file.h>
#include <unistd.h>

#include "base/platform/environment.hpp"
#include "base/platform/posix/calls.hpp"
#include "base/platform/process.hpp"
#include "base/text.hpp"

namespace reflectdiff::platform {

const char* const own_descriptors = "/dev/fd";
const int map_at_once = 0;

OpenFile open_nameless_file(const std::filesystem::path& /*folder*/, mode_t /*mode*/) {
    return {};
}

int link_nameless_file(Handle /*file*/, const char* /*name*/) {
    errno = ENOTSUP;
    return -1;
}

OpenFile open_memory_file() {
    return {};
}

// Each system has its own calls for them, so a replaced file keeps only its mode, owner and group.
void copy_extended_attributes(const std::filesystem::path& /*from*/, Handle /*to*/) {}

// POSIX's own lock would end as soon as we open and close the file to read it. macOS and every BSD have flock.
int lock_whole_file(Handle file) {
    return ::flock(descriptor_of(file), LOCK_EX);
}

// The program is looked for as the shell did.
std::filesystem::path own_program(const std::string& started_as) {
    if (!contains(started_as, '/')) {
        for (const std::filesystem::path& folder : paths_in_environment_variable("PATH")) {
            const std::filesystem::path file = folder / started_as;
            if (::access(file.c_str(), X_OK) == 0 && std::filesystem::is_regular_file(file))
                return std::filesystem::canonical(file);
        }
    }
    return std::filesystem::canonical(started_as);
}

}  // namespace reflectdiff::platform
