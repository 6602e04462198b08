#include "cli/common/console.hpp"

#include <cstdio>
#include <cstdlib>
#include <unistd.h>

#include <fmt/core.h>

#include "base/files.hpp"
#include "base/text.hpp"

namespace reflectdiff::cli {
namespace {

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

bool is_capable_terminal(int descriptor) {
    return ::isatty(descriptor) != 0 && environment("TERM") != "dumb";
}

/// A message that cannot be written has nowhere else to go, so failure is ignored.
void print_message(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

bool is_standard_output(const std::string& output) {
    return output.empty() || output == "-";
}

}  // namespace

Console::Console(std::string program) : program_(std::move(program)) {
    set_color("auto");
}

void Console::set_color(std::string_view when) {
    color_forced_ = when == "always";
    const bool automatic = when == "auto" && environment("NO_COLOR").empty();
    // Git says so when our output is on its way to a pager.
    const bool paged = environment("GIT_PAGER_IN_USE") == "true";
    output_palette_.colored = color_forced_ || (automatic && (paged || is_capable_terminal(STDOUT_FILENO)));
    message_palette_.colored = color_forced_ || (automatic && is_capable_terminal(STDERR_FILENO));
}

Palette Console::palette(const std::string& output) const {
    return is_standard_output(output) ? output_palette_ : Palette{color_forced_};
}

void Console::print(std::string_view text) {
    write_all(STDOUT_FILENO, text, "<stdout>");
}

void Console::write(const std::string& output, std::string_view bytes) {
    if (is_standard_output(output)) {
        print(bytes);
    } else {
        write_atomically(output, bytes);
    }
}

void Console::report(const Diagnostic& diagnostic) {
    print_message(render(diagnostic, message_palette_, program_));
}

void Console::report(std::span<const Diagnostic> diagnostics) {
    for (const Diagnostic& diagnostic : diagnostics) report(diagnostic);
}

void Console::note(const std::string& message) {
    report({.message = message, .severity = Severity::note});
}

Progress::Progress(std::string stage) : stage_(std::move(stage)) {
    if (is_capable_terminal(STDERR_FILENO)) ticker_ = std::thread([this] { show_until_done(); });
}

Progress::~Progress() {
    if (!ticker_.joinable()) return;
    {
        const std::scoped_lock lock(mutex_);
        done_ = true;
    }
    wake_.notify_one();
    ticker_.join();
}

void Progress::set_stage(std::string stage) {
    const std::scoped_lock lock(mutex_);
    stage_ = std::move(stage);
}

void Progress::show_until_done() {
    using namespace std::chrono_literals;
    constexpr std::string_view clear_line = "\r\x1b[K";
    const auto start = std::chrono::steady_clock::now();
    const auto is_done = [this] { return done_; };
    std::unique_lock lock(mutex_);
    if (wake_.wait_for(lock, 1s, is_done)) return;
    do {
        const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
        print_message(fmt::format("{}{} ({:.1f} s)", clear_line, printable(abbreviate(stage_, 64)), elapsed.count()));
    } while (!wake_.wait_for(lock, 100ms, is_done));
    print_message(clear_line);
}

}  // namespace reflectdiff::cli
