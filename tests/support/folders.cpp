#include "support/folders.hpp"

#include <cstdio>
#include <cstdlib>

namespace reflectdiff::test {

std::filesystem::path project_folder() {
    return PROJECT_FOLDER;
}

std::filesystem::path program_folder() {
    const char* const other = std::getenv("REFLECTDIFF_PROGRAMS");
    return other ? other : PROGRAM_FOLDER;
}

std::optional<std::filesystem::path> corpus_or_skip() {
    const char* folder = std::getenv("REFLECTDIFF_CORPUS");
    if (folder && std::filesystem::is_directory(folder)) return folder;
    std::puts("SKIPPED: REFLECTDIFF_CORPUS names no folder");
    return std::nullopt;
}

}  // namespace reflectdiff::test
