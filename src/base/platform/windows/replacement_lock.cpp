#include "base/platform/windows/replacement_lock.hpp"

#include "base/platform/windows/calls.hpp"

namespace reflectdiff::platform {

// One mutex serves all files, since a link whose file is missing does not tell which file that is.
ReplacementLock::ReplacementLock() {
    constexpr DWORD longest_wait_milliseconds = 5000;
    OpenFile mutex = owning(::CreateMutexW(nullptr, FALSE, L"Local\\reflectdiff-replacement"));
    if (!mutex) return;
    const DWORD result = ::WaitForSingleObject(native(mutex.handle()), longest_wait_milliseconds);
    if (result == WAIT_OBJECT_0 || result == WAIT_ABANDONED) held_ = std::move(mutex);
}

ReplacementLock::~ReplacementLock() {
    if (!held_) return;
    const DWORD earlier_failure = ::GetLastError();
    ::ReleaseMutex(native(held_.handle()));
    ::SetLastError(earlier_failure);
}

}  // namespace reflectdiff::platform
