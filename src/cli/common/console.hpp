#pragma once

#include <chrono>
#include <condition_variable>
#include <mutex>
#include <span>
#include <string>
#include <string_view>
#include <thread>

#include "report/terminal.hpp"

namespace reflectdiff::cli {

/// Standard output for results and standard error for messages.
class Console {
public:
    explicit Console(std::string program);

    /// `auto`, `always` or `never`.
    void set_color(std::string_view when);
    /// The palette for a result that goes to `output`, as `write` takes it.
    [[nodiscard]] Palette palette(const std::string& output = {}) const;

    /// Writes to standard output, unbuffered; throws if that fails.
    void print(std::string_view text);
    /// Replaces the file `output` atomically; prints if it is empty or `-`.
    void write(const std::string& output, std::string_view bytes);

    void report(const Diagnostic& diagnostic);
    void report(std::span<const Diagnostic> diagnostics);
    void note(const std::string& message);

private:
    std::string program_;
    Palette output_palette_;
    Palette message_palette_;
    bool color_forced_ = false;
};

/// While it lives, work that has taken more than a second shows its stage and time on standard error, if that is a
/// terminal. End it before printing.
class Progress {
public:
    explicit Progress(std::string stage);
    Progress(const Progress&) = delete;
    Progress& operator=(const Progress&) = delete;
    ~Progress();

    /// May be called from any thread.
    void set_stage(std::string stage);

private:
    void show_until_done();

    std::mutex mutex_;
    std::condition_variable wake_;
    std::string stage_;
    bool done_ = false;
    std::thread ticker_;
};

}  // namespace reflectdiff::cli
