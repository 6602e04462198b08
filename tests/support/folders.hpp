#pragma once

#include <filesystem>
#include <optional>

namespace reflectdiff::test {

/// The checkout, and where the programs were built. REFLECTDIFF_PROGRAMS names another folder of programs to test.
[[nodiscard]] std::filesystem::path project_folder();
[[nodiscard]] std::filesystem::path program_folder();

/// The third-party files that REFLECTDIFF_CORPUS names. Without them this marks the test as skipped; return then.
[[nodiscard]] std::optional<std::filesystem::path> corpus_or_skip();

}  // namespace reflectdiff::test
