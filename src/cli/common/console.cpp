#include "cli/common/console.hpp"

#include <cstdio>
#include <cstdlib>
#include <unistd.h>

#include "cli/common/inputs.hpp"
#include "report/escape.hpp"

namespace reflectdiff::cli {
namespace {

bool is_standard_output(const std::string& output) {
    return output.empty() || output == "-";
}

}  // namespace

std::string_view environment(const char* name) {
    const char* value = std::getenv(name);
    return value ? value : "";
}

bool is_capable_terminal(int descriptor) {
    return ::isatty(descriptor) != 0 && environment("TERM") != "dumb";
}

void print_message(std::string_view text) {
    std::fwrite(text.data(), 1, text.size(), stderr);
}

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
    write({}, text);
}

void Console::write(const std::string& output, std::string_view bytes) {
    write({{output, bytes}});
}

void Console::write(std::vector<FileContent> outputs) {
    require_unchanged_inputs();
    const auto is_printed = [](const FileContent& output) { return is_standard_output(output.path); };
    for (const FileContent& output : outputs) {
        if (is_printed(output)) write_all(STDOUT_FILENO, output.bytes, "<stdout>");
    }
    std::erase_if(outputs, is_printed);
    write_atomically(outputs);
}

void Console::write_data(const std::string& output, std::string_view bytes) {
    if (is_standard_output(output) && ::isatty(STDOUT_FILENO) != 0) return print(printable_file(bytes));
    write(output, bytes);
}

void Console::confirm(std::string_view text) {
    try {
        print(text);
    } catch (const Error& error) {
        Diagnostic warning = error.diagnostics().front();
        warning.severity = Severity::warning;
        report(warning);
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

}  // namespace reflectdiff::cli
