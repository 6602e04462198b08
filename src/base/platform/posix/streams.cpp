#include "base/platform/streams.hpp"

#include <unistd.h>

namespace reflectdiff::platform {

bool is_terminal(StandardStream stream) {
    return ::isatty(static_cast<int>(stream)) != 0;
}

}  // namespace reflectdiff::platform
