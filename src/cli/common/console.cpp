#include "cli/common/console.hpp"

#include <algorithm>

#include "base/paths.hpp"
#include "base/platform/environment.hpp"
#include "base/text.hpp"
#include "cli/common/inputs.hpp"
#include "cli/common/progress.hpp"
#include "report/escape.hpp"

namespace reflectdiff::cli {
namespace {

using platform::StandardStream;

/// Compares paths rather than inodes, since another writer may replace the file between two looks at it.
bool leads_to(const std::string& input, const std::filesystem::path& canonical) {
    const std::filesystem::path path = input == "-" ? platform::standard_input_path() : path_from(input);
    return real_path(path) == canonical;
}

}  // namespace

bool is_standard_output(const std::string& output) {
    return output.empty() || output == "-";
}

std::string environment(const char* name) {
    return platform::environment_variable(name).value_or("");
}

bool is_capable_terminal(StandardStream stream) {
    return environment("TERM") != "dumb" && platform::enable_escape_sequences(stream);
}

void print_message(std::string_view text) {
    try {
        platform::write_all(platform::handle_of(StandardStream::error), text);
    } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): there is nowhere left to say so.
    }
}

Console::Console(std::string program) : program_(std::move(program)) {
    set_color("auto");
}

void Console::set_color(std::string_view when) {
    color_forced_ = when == "always";
    if (color_forced_) static_cast<void>(platform::enable_escape_sequences(StandardStream::output));
    const bool automatic = when == "auto" && environment("NO_COLOR").empty();
    // Git says so when our output is on its way to a pager.
    const bool paged = environment("GIT_PAGER_IN_USE") == "true";
    output_palette_.colored = color_forced_ || (automatic && (paged || is_capable_terminal(StandardStream::output)));
    message_palette_.colored = color_forced_ || (automatic && is_capable_terminal(StandardStream::error));
}

Palette Console::palette(const std::string& output) const {
    return is_standard_output(output) ? output_palette_ : Palette{color_forced_};
}

void Console::lock_if_input(const std::string& output, const std::vector<std::string>& inputs) {
    // A missing file is guarded too: an editor may be saving it, and have it back before we read.
    if (is_standard_output(output) || is_device_or_pipe(path_from(output))) return;
    const std::filesystem::path target = real_path(path_from(output));
    const auto count_readers = [&] {
        return std::ranges::count_if(inputs, [&](const std::string& input) { return leads_to(input, target); });
    };
    const auto readers = count_readers();
    if (readers == 0) return;
    const Progress progress("waiting for another writer of " + printable(output));
    locked_.emplace(path_from(output));
    // Standard input was opened before the lock, and stays on the old file if that has been replaced meanwhile.
    if (count_readers() != readers) throw changed_since_read(path_from(output));
}

void Console::print(std::string_view text) {
    write({}, text);
}

void Console::write(const std::string& output, std::string_view bytes) {
    write({{path_from(output), bytes}});
}

void Console::write(std::vector<FileContent> outputs) {
    require_unchanged_inputs();
    const auto is_printed = [](const FileContent& output) { return is_standard_output(path_text(output.path)); };
    for (const FileContent& output : outputs) {
        if (is_printed(output)) write_all(platform::handle_of(StandardStream::output), output.bytes, "<stdout>");
    }
    std::erase_if(outputs, is_printed);
    for (FileContent& output : outputs) {
        if (locked_ && output.path == locked_->path) output.as_read = &locked_->as_read;
    }
    write_atomically(outputs);
}

void Console::write_data(const std::string& output, std::string_view bytes) {
    if (is_standard_output(output) && platform::is_terminal(StandardStream::output))
        return print(printable_file(bytes));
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
