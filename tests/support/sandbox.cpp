#include "support/sandbox.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <sys/wait.h>

#include <fmt/core.h>

#include "base/text.hpp"
#include "report/terminal.hpp"
#include "support/folders.hpp"

namespace reflectdiff::test {
namespace {

std::string shell_word(const std::string& text) {
    return "'" + replace_all(text, "'", "'\\''") + "'";
}

}  // namespace

Sandbox::Sandbox() {
    std::string pattern = std::filesystem::temp_directory_path() / "reflectdiff-XXXXXX";
    if (!::mkdtemp(pattern.data())) throw std::runtime_error("cannot make a temporary folder");
    root_ = pattern;
    std::filesystem::create_directory(path());
}

Sandbox::~Sandbox() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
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
                    shell_word(path()), shell_word(program_folder()), shell_word(project_folder() / "testdata"),
                    shell_word(command));
    const int status = std::system(line.c_str());
    return {.status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status),
            .out = read_file(root_ / "out"),
            .err = read_file(root_ / "err")};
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
