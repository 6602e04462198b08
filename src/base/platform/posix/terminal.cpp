#include "base/platform/terminal.hpp"

#include <array>
#include <atomic>
#include <clocale>
#include <csignal>
#include <cwchar>
#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <tuple>
#include <unistd.h>
#if __has_include(<xlocale.h>)
#include <xlocale.h>
#endif

#include "base/platform/posix/calls.hpp"

namespace reflectdiff::platform {
namespace {

constexpr std::array terminal_signals{SIGWINCH, SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};

/// Any thread may get a signal, so its handler wakes the waiting one through a pipe.
std::atomic<int> waking_pipe = -1;
std::atomic<int> ending_signal = 0;

void wake_keyboard(int signal) {
    const int saved = errno;
    if (signal != SIGWINCH && signal != SIGCONT) ending_signal = signal;
    std::ignore = ::write(waking_pipe, "!", 1);
    errno = saved;
}

}  // namespace

TerminalSize terminal_size() {
    winsize size{};
    if (::ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) != 0 || size.ws_col == 0 || size.ws_row == 0) return {};
    return {size.ws_col, size.ws_row};
}

std::size_t columns_for(char32_t character) {
#ifdef __APPLE__
    static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "UTF-8", locale_t{});
#else
    static const locale_t utf8 = ::newlocale(LC_CTYPE_MASK, "C.UTF-8", locale_t{});
#endif
    if (character < 0x80 || !utf8) return 1;
    const locale_t before = ::uselocale(utf8);
    const int columns = ::wcwidth(static_cast<wchar_t>(character));
    ::uselocale(before);
    return columns < 0 ? 1 : static_cast<std::size_t>(columns);
}

struct RawKeyboard::State {
    termios usual{};
    termios raw{};
    Pipe waking;
    std::array<struct sigaction, terminal_signals.size()> handlers{};
};

RawKeyboard::RawKeyboard() : state_(std::make_unique<State>()) {
    checked(::tcgetattr(STDIN_FILENO, &state_->usual));
    state_->waking = open_pipe();
    waking_pipe = descriptor_of(state_->waking.writing_end.handle());
    ::fcntl(waking_pipe, F_SETFL, O_NONBLOCK);
    state_->raw = state_->usual;
    ::cfmakeraw(&state_->raw);
    checked(::tcsetattr(STDIN_FILENO, TCSADRAIN, &state_->raw));
    struct sigaction waking{};
    waking.sa_handler = wake_keyboard;
    waking.sa_flags = SA_RESTART;
    for (std::size_t i = 0; i < terminal_signals.size(); ++i)
        ::sigaction(terminal_signals[i], &waking, &state_->handlers[i]);
}

RawKeyboard::~RawKeyboard() {
    // Keys that were not read were not meant for the shell.
    ::tcsetattr(STDIN_FILENO, TCSAFLUSH, &state_->usual);
    for (std::size_t i = 0; i < terminal_signals.size(); ++i)
        ::sigaction(terminal_signals[i], &state_->handlers[i], nullptr);
    if (const int signal = ending_signal.exchange(0)) std::raise(signal);
}

std::optional<std::string> RawKeyboard::read(std::optional<std::chrono::milliseconds> patience) {
    std::array<pollfd, 2> sources{
        {{STDIN_FILENO, POLLIN, 0}, {descriptor_of(state_->waking.reading_end.handle()), POLLIN, 0}}};
    while (::poll(sources.data(), sources.size(), patience ? static_cast<int>(patience->count()) : -1) < 0) {
        if (errno != EINTR) return std::nullopt;
    }
    if (ending_signal != 0) return std::nullopt;
    std::array<char, 4096> bytes{};
    if (sources[1].revents != 0) {
        std::ignore = ::read(sources[1].fd, bytes.data(), bytes.size());
        // While the program was stopped, the shell had its own settings.
        ::tcsetattr(STDIN_FILENO, TCSADRAIN, &state_->raw);
        return std::string();
    }
    if (sources[0].revents == 0) return std::string();
    const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
    if (count <= 0) return std::nullopt;
    return std::string(bytes.data(), static_cast<std::size_t>(count));
}

void RawKeyboard::suspend() {
    ::tcsetattr(STDIN_FILENO, TCSADRAIN, &state_->usual);
    ::kill(0, SIGTSTP);  // The whole job, of which git may be the head.
    ::tcsetattr(STDIN_FILENO, TCSADRAIN, &state_->raw);
}

}  // namespace reflectdiff::platform
