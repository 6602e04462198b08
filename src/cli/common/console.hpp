#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "base/file_lock.hpp"
#include "base/files.hpp"
#include "base/platform/streams.hpp"
#include "report/terminal.hpp"

namespace reflectdiff::cli {

/// Whether the argument of `-o` stands for standard output.
[[nodiscard]] bool is_standard_output(const std::string& output);

/// Empty if the variable is not set.
[[nodiscard]] std::string environment(const char* name);

/// Whether the stream is a terminal that can show colours and redraw a line.
[[nodiscard]] bool is_capable_terminal(platform::StandardStream stream);

/// Writes to standard error. A message that cannot be written has nowhere else to go, so failure is ignored.
void print_message(std::string_view text);

/// Standard output for results and standard error for messages. No result is written if an input has changed.
class Console {
public:
    explicit Console(std::string program);

    /// `auto`, `always` or `never`.
    void set_color(std::string_view when);
    /// The palette for a result that goes to `output`, as `write` takes it.
    [[nodiscard]] Palette palette(const std::string& output = {}) const;

    /// Call this before reading `inputs`, if `output` may be one of them. That file is then locked until the program
    /// ends, and `write` refuses to replace it if another program has changed it.
    void lock_if_input(const std::string& output, const std::vector<std::string>& inputs);

    /// Writes to standard output, unbuffered; throws if that fails.
    void print(std::string_view text);
    /// Replaces the file `output` atomically; prints if it is empty or `-`.
    void write(const std::string& output, std::string_view bytes);
    /// The same for several outputs: if one fails, no file is replaced.
    void write(std::vector<FileContent> outputs);
    /// The same for a snapshot, patch or schema, whose control characters are escaped only on a terminal.
    void write_data(const std::string& output, std::string_view bytes);
    /// Prints what has been done. Failing to is only a warning, since exit status 2 would say that nothing changed.
    void confirm(std::string_view text);

    void report(const Diagnostic& diagnostic);
    void report(std::span<const Diagnostic> diagnostics);
    void note(const std::string& message);

private:
    struct LockedOutput {
        explicit LockedOutput(const std::filesystem::path& file) : path(file), lock(file), as_read(file) {}

        std::filesystem::path path;
        FileLock lock;
        FileStamp as_read;
    };

    std::string program_;
    Palette output_palette_;
    Palette message_palette_;
    bool color_forced_ = false;
    std::optional<LockedOutput> locked_;
};

}  // namespace reflectdiff::cli
