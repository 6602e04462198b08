#include "base/platform/machine.hpp"

#include <algorithm>
#include <array>

#include "base/platform/windows/calls.hpp"
#include "base/text.hpp"

namespace reflectdiff::platform {

unsigned usable_cores() {
    DWORD_PTR allowed = 0;
    DWORD_PTR present = 0;
    ::GetProcessAffinityMask(::GetCurrentProcess(), &allowed, &present);
    // The mask is empty for a process that spans several groups of 64 cores.
    return allowed != 0 ? std::popcount(allowed) : std::max(1U, std::thread::hardware_concurrency());
}

std::optional<std::string> processor_name() {
    std::array<wchar_t, 256> name{};
    DWORD size = sizeof name;
    if (::RegGetValueW(HKEY_LOCAL_MACHINE, LR"(HARDWARE\DESCRIPTION\System\CentralProcessor\0)", L"ProcessorNameString",
                       RRF_RT_REG_SZ, nullptr, name.data(), &size) != ERROR_SUCCESS)
        return std::nullopt;
    return std::string(trim(to_utf8(name.data())));
}

std::uint64_t usable_memory() {
    MEMORYSTATUSEX memory{.dwLength = sizeof memory};
    ::GlobalMemoryStatusEx(&memory);
    return std::min(memory.ullAvailPhys, memory.ullAvailVirtual);
}

std::optional<std::uint64_t> address_space_limit() {
    return std::nullopt;
}

// Large pages take a privilege that users do not have.
void ask_for_huge_pages(void* /*block*/, std::size_t /*size*/) noexcept {}

}  // namespace reflectdiff::platform
