#include "cli/common/progress.hpp"

#include <chrono>
#include <system_error>

#include <fmt/format.h>

#include "base/text.hpp"
#include "cli/common/console.hpp"

namespace reflectdiff::cli {

Progress::Progress(std::string stage) : stage_(std::move(stage)) {
    if (!is_capable_terminal(platform::StandardStream::error)) return;
    try {
        ticker_ = std::thread([this] { show_until_done(); });
    } catch (const std::system_error&) {
        return;  // The work can do without being shown.
    }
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
