#include <boost/test/unit_test.hpp>

#include "base/platform/environment.hpp"
#include "base/platform/process.hpp"
#include "base/platform/streams.hpp"
#include "base/platform/terminal.hpp"
#include "base/platform/windows/calls.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(console)

constexpr const char* own_console_mark = "REFLECTDIFF_HAS_OWN_CONSOLE";

/// Runs this suite again, in a console that has no window.
DWORD exit_code_in_own_console() {
    platform::set_environment_variable(own_console_mark, "1");
    std::wstring line = L"tests --run_test=console";
    STARTUPINFOW start{.cb = sizeof start};
    PROCESS_INFORMATION started{};
    platform::checked(::CreateProcessW(platform::own_program({}).c_str(), line.data(), nullptr, nullptr, FALSE,
                                       CREATE_NO_WINDOW, nullptr, nullptr, &start, &started));
    const platform::OpenFile thread = platform::owning(started.hThread);
    const platform::OpenFile process = platform::owning(started.hProcess);
    DWORD code = 1;
    ::WaitForSingleObject(started.hProcess, INFINITE);
    ::GetExitCodeProcess(started.hProcess, &code);
    return code;
}

BOOST_AUTO_TEST_CASE(keys_arrive_as_a_terminal_sends_them_and_the_mode_is_put_back) {
    if (!platform::environment_variable(own_console_mark)) {
        BOOST_TEST(exit_code_in_own_console() == 0U);
        return;
    }
    const platform::OpenFile input = platform::owning(
        ::CreateFileW(L"CONIN$", GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ, nullptr, OPEN_EXISTING, 0, nullptr));
    const HANDLE console = platform::native(input.handle());
    ::SetStdHandle(STD_INPUT_HANDLE, console);
    BOOST_REQUIRE(platform::is_terminal(platform::StandardStream::input));
    const auto press = [&](WORD key, wchar_t character, WORD times = 1) {
        for (const BOOL is_down : {TRUE, FALSE}) {
            const INPUT_RECORD event{KEY_EVENT, {.KeyEvent = {is_down, times, key, 0, {character}, 0}}};
            DWORD written = 0;
            ::WriteConsoleInputW(console, &event, 1, &written);
        }
    };
    const auto mode = [&] {
        DWORD now = 0;
        ::GetConsoleMode(console, &now);
        return now;
    };
    const DWORD usual_mode = mode();
    {
        platform::RawKeyboard keyboard;
        BOOST_TEST((mode() & (ENABLE_ECHO_INPUT | ENABLE_LINE_INPUT | ENABLE_PROCESSED_INPUT)) == 0U);
        press(VK_SHIFT, 0);
        press(VK_DOWN, 0, 2);
        press('E', L'é');
        press(0, 0xD83C);
        BOOST_TEST(keyboard.read().value() == "\x1B[B\x1B[Bé");
        press(0, 0xDFAE);
        BOOST_TEST(keyboard.read().value() == "🎮");
        BOOST_TEST(keyboard.read(std::chrono::milliseconds(1)).value() == "");
    }
    BOOST_TEST(mode() == usual_mode);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
