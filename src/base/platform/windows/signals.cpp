#include "base/platform/signals.hpp"

#include <atomic>

#include "base/platform/streams.hpp"
#include "base/platform/windows/calls.hpp"

namespace reflectdiff::platform {
namespace {

/// Shared by all work that must not be interrupted. It needs no destructor, so it is safe while the program ends.
SRWLOCK uninterrupted_work = SRWLOCK_INIT;

/// Windows calls this on a thread of its own, for Ctrl-C or a window that is closed, and then the next handler.
BOOL WINAPI wait_for_uninterrupted_work(DWORD /*event*/) {
    ::AcquireSRWLockExclusive(&uninterrupted_work);
    ::ReleaseSRWLockExclusive(&uninterrupted_work);
    return FALSE;
}

/// While it lives, a request to end the program waits.
class HeldRequests {
public:
    HeldRequests() {
        ::SetConsoleCtrlHandler(wait_for_uninterrupted_work, TRUE);
        ::AcquireSRWLockShared(&uninterrupted_work);
    }
    HeldRequests(const HeldRequests&) = delete;
    HeldRequests& operator=(const HeldRequests&) = delete;
    ~HeldRequests() {
        ::ReleaseSRWLockShared(&uninterrupted_work);
        ::SetConsoleCtrlHandler(wait_for_uninterrupted_work, FALSE);
    }
};

std::atomic<void (*)()> lost_mapping_handler;

LONG WINAPI notice_lost_mapping(EXCEPTION_POINTERS* fault) {
    if (fault->ExceptionRecord->ExceptionCode == EXCEPTION_IN_PAGE_ERROR) lost_mapping_handler.load()();
    return EXCEPTION_CONTINUE_SEARCH;
}

}  // namespace

void run_uninterrupted(const std::function<void()>& work) {
    const HeldRequests held;
    work();
}

// Here a failed write never ends a program.
void survive_failed_writes() {}

// A mapped file cannot shrink here, but its drive can be unplugged.
void on_lost_mapping(void (*handler)()) {
    if (!lost_mapping_handler.exchange(handler)) ::AddVectoredExceptionHandler(0, notice_lost_mapping);
}

void write_message_in_handler(std::string_view text) noexcept {
    DWORD written = 0;
    ::WriteFile(native(handle_of(StandardStream::error)), text.data(), static_cast<DWORD>(text.size()), &written,
                nullptr);
}

}  // namespace reflectdiff::platform
