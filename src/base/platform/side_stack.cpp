// Both switches of a round trip are announced from the caller's side, a few calls before the first one happens and a
// few after the second. Those calls then count as made on the side stack, which does no harm, and the code on that
// stack needs to know nothing of sanitizers.
#include "base/platform/side_stack.hpp"

// Clang tells of a sanitizer as a feature, and GCC 12 with a macro.
#ifdef __has_feature
#define REFLECTDIFF_ASAN __has_feature(address_sanitizer)
#define REFLECTDIFF_TSAN __has_feature(thread_sanitizer)
#else
#define REFLECTDIFF_ASAN __SANITIZE_ADDRESS__
#define REFLECTDIFF_TSAN __SANITIZE_THREAD__
#endif

#if REFLECTDIFF_ASAN
#include <sanitizer/common_interface_defs.h>
#elif REFLECTDIFF_TSAN
#include <sanitizer/tsan_interface.h>
#endif

namespace reflectdiff::platform {

SideStack::SideStack(std::size_t bytes) : memory_(std::make_unique_for_overwrite<std::byte[]>(bytes)), bytes_(bytes) {}

#if REFLECTDIFF_TSAN

SideStack::~SideStack() {
    if (sanitizer_state_) __tsan_destroy_fiber(sanitizer_state_);
}

void SideStack::visit(const std::function<void()>& round_trip) {
    if (!sanitizer_state_) sanitizer_state_ = __tsan_create_fiber(0);
    void* const caller = __tsan_get_current_fiber();
    __tsan_switch_to_fiber(sanitizer_state_, 0);
    round_trip();
    __tsan_switch_to_fiber(caller, 0);
}

#elif REFLECTDIFF_ASAN

SideStack::~SideStack() = default;

void SideStack::visit(const std::function<void()>& round_trip) {
    void* caller_state = nullptr;
    const void* caller_stack = nullptr;
    std::size_t caller_bytes = 0;
    __sanitizer_start_switch_fiber(&caller_state, memory_.get(), bytes_);
    __sanitizer_finish_switch_fiber(sanitizer_state_, &caller_stack, &caller_bytes);
    round_trip();
    __sanitizer_start_switch_fiber(&sanitizer_state_, caller_stack, caller_bytes);
    __sanitizer_finish_switch_fiber(caller_state, nullptr, nullptr);
}

#else

SideStack::~SideStack() = default;

// NOLINTNEXTLINE(readability-make-member-function-const): it is not const under a sanitizer.
void SideStack::visit(const std::function<void()>& round_trip) {
    static_cast<void>(sanitizer_state_);
    round_trip();
}

#endif

}  // namespace reflectdiff::platform
