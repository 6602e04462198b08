#include "support/shell.hpp"

#include <cstdlib>
#include <sys/wait.h>

namespace reflectdiff::test {

std::filesystem::path folder_shared_with_shell() {
    return std::filesystem::temp_directory_path();
}

int run_in_shell(const std::string& line) {
    const int status = std::system(line.c_str());
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

}  // namespace reflectdiff::test
