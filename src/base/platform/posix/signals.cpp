#include "base/platform/signals.hpp"

#include <atomic>
#include <csignal>
#include <tuple>
#include <unistd.h>

namespace reflectdiff::platform {
namespace {

/// While it lives, the signals that ask a program to end wait.
class HeldSignals {
public:
    HeldSignals() {
        sigset_t held;
        sigemptyset(&held);  // On some systems these two are macros.
        for (const int signal : {SIGHUP, SIGINT, SIGQUIT, SIGTERM}) sigaddset(&held, signal);
        ::pthread_sigmask(SIG_BLOCK, &held, &before_);
    }
    HeldSignals(const HeldSignals&) = delete;
    HeldSignals& operator=(const HeldSignals&) = delete;
    ~HeldSignals() { ::pthread_sigmask(SIG_SETMASK, &before_, nullptr); }

private:
    sigset_t before_{};
};

std::atomic<void (*)()> lost_mapping_handler;

}  // namespace

void run_uninterrupted(const std::function<void()>& work) {
    const HeldSignals held;
    work();
}

void survive_failed_writes() {
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
}

void on_lost_mapping(void (*handler)()) {
    lost_mapping_handler = handler;
    std::signal(SIGBUS, [](int /*signal*/) { lost_mapping_handler.load()(); });
}

void write_message_in_handler(std::string_view text) noexcept {
    std::ignore = ::write(STDERR_FILENO, text.data(), text.size());
}

}  // namespace reflectdiff::platform
