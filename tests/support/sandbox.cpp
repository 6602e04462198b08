#include "support/sandbox.hpp"

#include <fstream>
#include <random>
#include <sstream>

#include <fmt/format.h>

#include "base/paths.hpp"
#include "report/terminal.hpp"
#include "support/folders.hpp"
#include "support/shell.hpp"

namespace reflectdiff::test {

Sandbox::Sandbox() {
    std::random_device random;
    do {
        root_ = folder_shared_with_shell() / fmt::format("reflectdiff-{:08x}", random());
    } while (!std::filesystem::create_directory(root_));
    std::filesystem::permissions(root_, std::filesystem::perms::owner_all);
    std::filesystem::create_directory(path());
}

// The shell may have made files that Windows has no names for.
Sandbox::~Sandbox() {
    run_in_shell("rm -rf " + shell_word(path_text(root_)));
}

void Sandbox::write(const std::string& name, std::string_view bytes) const {
    std::filesystem::create_directories(path(name).parent_path());
    std::ofstream(path(name), std::ios::binary) << bytes;
}

std::string Sandbox::read(const std::string& name) const {
    return read_file(path(name));
}

Outcome Sandbox::run(const std::string& command) const {
    const std::string line =
        fmt::format(R"(cd {} && env -u NO_COLOR PATH={}:"$PATH" TESTDATA={} bash -c {} </dev/null >../out 2>../err)",
                    shell_word(path_text(path())), shell_word(path_text(program_folder())),
                    shell_word(path_text(project_folder() / "testdata")), shell_word(command));
    return {.status = run_in_shell(line), .out = read_file(root_ / "out"), .err = read_file(root_ / "err")};
}

std::string read_file(const std::filesystem::path& path) {
    const std::ifstream file(path, std::ios::binary);
    if (!file) throw std::runtime_error("cannot read " + path.string());
    std::ostringstream bytes;
    bytes << file.rdbuf();
    return bytes.str();
}

std::string error_of(const std::function<void()>& action) {
    std::string text;
    try {
        action();
    } catch (const Error& error) {
        for (const Diagnostic& diagnostic : error.diagnostics()) text += render(diagnostic, {}, "test");
    }
    return text;
}

}  // namespace reflectdiff::test
