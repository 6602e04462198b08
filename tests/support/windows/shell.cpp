#include "support/shell.hpp"

#include <array>
#include <stdexcept>
#include <windows.h>

namespace reflectdiff::test {

// Wine's drive Z: is the root of the host, and a path with no drive is on the current one.
std::filesystem::path folder_shared_with_shell() {
    return "/tmp";
}

int run_in_shell(const std::string& line) {
    using Spawn = LONG(WINAPI*)(const char* const* words, int waits);
    const FARPROC found = ::GetProcAddress(::GetModuleHandleW(L"ntdll"), "__wine_unix_spawnvp");
    const auto spawn = reinterpret_cast<Spawn>(reinterpret_cast<void (*)()>(found));
    if (!spawn) throw std::runtime_error("this test needs a shell, which it has only under Wine");
    const std::array<const char*, 4> words{"/bin/sh", "-c", line.c_str(), nullptr};
    return spawn(words.data(), TRUE);
}

}  // namespace reflectdiff::test
