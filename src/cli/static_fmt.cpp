// Debian has no static fmt. This compiles the one function that <fmt/core.h> leaves to the library, so that rdiff can
// start without loading it and the C++ runtime, which would take longer than the diff of a small file.
#define FMT_HEADER_ONLY
#include <fmt/core.h>

#include "base/platform/compiler.hpp"

namespace reflectdiff::cli {

REFLECTDIFF_KEEP_UNUSED std::string (*const compiled_vformat)(fmt::string_view, fmt::format_args) = &fmt::vformat;

}  // namespace reflectdiff::cli
