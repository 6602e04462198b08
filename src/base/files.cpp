#include "base/files.hpp"

#include <fmt/format.h>

namespace reflectdiff {

Error system_failure(const std::string& file, std::string_view what, std::error_code reason) {
    return Error(Diagnostic{.message = fmt::format("{}: {}", what, reason.message()), .place = {.file = file}});
}

std::size_t read_some(platform::Handle file, std::span<char> buffer, const std::string& name) {
    return explain_failure(name, "cannot read the file", [&] { return platform::read_some(file, buffer); });
}

void write_all(platform::Handle file, std::string_view bytes, const std::string& name) {
    explain_failure(name, "cannot write", [&] { platform::write_all(file, bytes); });
}

}  // namespace reflectdiff
