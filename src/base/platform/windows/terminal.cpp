// A console gives keys as events. They are turned into what a VT100 would send, so that the programs read one kind.
#include "base/platform/terminal.hpp"

#include <array>
#include <span>

#include <fmt/format.h>

#include "base/platform/streams.hpp"
#include "base/platform/windows/calls.hpp"
#include "base/unicode.hpp"

namespace reflectdiff::platform {
namespace {

std::wstring sent_for(const KEY_EVENT_RECORD& key) {
    // A character that is typed by its number arrives when Alt is let go.
    if (!key.bKeyDown && key.wVirtualKeyCode != VK_MENU) return {};
    switch (key.wVirtualKeyCode) {
        case VK_UP: return L"\x1B[A";
        case VK_DOWN: return L"\x1B[B";
        case VK_RIGHT: return L"\x1B[C";
        case VK_LEFT: return L"\x1B[D";
        case VK_HOME: return L"\x1B[H";
        case VK_END: return L"\x1B[F";
        case VK_DELETE: return L"\x1B[3~";
        case VK_PRIOR: return L"\x1B[5~";
        case VK_NEXT: return L"\x1B[6~";
        default: return key.uChar.UnicodeChar == 0 ? std::wstring() : std::wstring(1, key.uChar.UnicodeChar);
    }
}

}  // namespace

TerminalSize terminal_size() {
    CONSOLE_SCREEN_BUFFER_INFO screen{};
    if (!::GetConsoleScreenBufferInfo(native(handle_of(StandardStream::output)), &screen)) return {};
    return {static_cast<std::size_t>(screen.srWindow.Right - screen.srWindow.Left + 1),
            static_cast<std::size_t>(screen.srWindow.Bottom - screen.srWindow.Top + 1)};
}

std::size_t columns_for(char32_t character) {
    if (character < 0x80) return 1;
    std::string utf8;
    append_utf8(utf8, character);
    const std::wstring wide = to_wide(utf8);
    if (WORD kind = 0; wide.size() == 1 && ::GetStringTypeW(CT_CTYPE3, wide.data(), 1, &kind) &&
                       (kind & C3_NONSPACING) != 0 && (kind & C3_ALPHA) == 0)
        return 0;
    // Windows has no table of wide characters. fmt has one, and pads by it.
    return fmt::format("{:2}", utf8) == utf8 ? 2 : 1;
}

struct RawKeyboard::State {
    HANDLE input = native(handle_of(StandardStream::input));
    DWORD usual_mode = 0;
    std::wstring half_character;  ///< The first unit of a surrogate pair, whose second has not come yet.
};

RawKeyboard::RawKeyboard() : state_(std::make_unique<State>()) {
    checked(::GetConsoleMode(state_->input, &state_->usual_mode));
    constexpr DWORD cooking = ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT | ENABLE_PROCESSED_INPUT;
    // Only with this mode does a console mark pasted text, which must not be taken for commands. Older ones lack it.
    const DWORD raw = (state_->usual_mode & ~cooking) | ENABLE_WINDOW_INPUT;
    checked(::SetConsoleMode(state_->input, raw | ENABLE_VIRTUAL_TERMINAL_INPUT) ||
            ::SetConsoleMode(state_->input, raw));
}

RawKeyboard::~RawKeyboard() {
    // Keys that were not read were not meant for the shell.
    ::FlushConsoleInputBuffer(state_->input);
    ::SetConsoleMode(state_->input, state_->usual_mode);
}

std::optional<std::string> RawKeyboard::read(std::optional<std::chrono::milliseconds> patience) {
    std::wstring text = std::exchange(state_->half_character, {});
    const std::size_t known = text.size();
    bool is_resized = false;
    while (text.size() == known && !is_resized) {
        const DWORD woken =
            ::WaitForSingleObject(state_->input, patience ? static_cast<DWORD>(patience->count()) : INFINITE);
        if (woken == WAIT_TIMEOUT) break;
        std::array<INPUT_RECORD, 256> events{};
        DWORD count = 0;
        if (woken != WAIT_OBJECT_0 ||
            !::ReadConsoleInputW(state_->input, events.data(), static_cast<DWORD>(events.size()), &count))
            return std::nullopt;
        for (const INPUT_RECORD& event : std::span(events).first(count)) {
            is_resized = is_resized || event.EventType == WINDOW_BUFFER_SIZE_EVENT;
            if (event.EventType != KEY_EVENT) continue;
            for (WORD i = 0; i < event.Event.KeyEvent.wRepeatCount; ++i) text += sent_for(event.Event.KeyEvent);
        }
    }
    if (!text.empty() && IS_HIGH_SURROGATE(text.back())) {
        state_->half_character = text.back();
        text.pop_back();
    }
    return to_utf8(text);
}

void RawKeyboard::suspend() {}

}  // namespace reflectdiff::platform
