#include "ecs/sim/reserve/explore/fiber.hpp"

#include <cstddef>
#include <ucontext.h>
#include <utility>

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
#endif
#if REFLECTDIFF_TSAN
#include <sanitizer/tsan_interface.h>
#endif

namespace reflectdiff::sim::reserve {

/// One of the two stacks between which a fiber switches.
struct FiberSide {
    ucontext_t registers{};
    const void* stack = nullptr;
    std::size_t stack_bytes = 0;
    void* asan_frames = nullptr;
    void* tsan_fiber = nullptr;
};

namespace {

constexpr std::size_t fiber_stack_bytes = std::size_t{128} << 10U;

/// `makecontext` cannot pass a pointer.
thread_local Fiber* resumed_fiber = nullptr;

void arrive([[maybe_unused]] FiberSide& here, [[maybe_unused]] FiberSide& from) {
#if REFLECTDIFF_ASAN
    __sanitizer_finish_switch_fiber(here.asan_frames, &from.stack, &from.stack_bytes);
#endif
}

void visit(FiberSide& here, FiberSide& there) {
#if REFLECTDIFF_ASAN
    __sanitizer_start_switch_fiber(&here.asan_frames, there.stack, there.stack_bytes);
#endif
#if REFLECTDIFF_TSAN
    here.tsan_fiber = __tsan_get_current_fiber();
    __tsan_switch_to_fiber(there.tsan_fiber, 0);
#endif
    ::swapcontext(&here.registers, &there.registers);
    arrive(here, there);
}

}  // namespace

struct Fiber::Context {
    std::unique_ptr<std::byte[]> stack = std::make_unique_for_overwrite<std::byte[]>(fiber_stack_bytes);
    FiberSide inside{.stack = stack.get(), .stack_bytes = fiber_stack_bytes};
    FiberSide outside{};
};

Fiber::Fiber() : context_(std::make_unique<Context>()) {
    ::getcontext(&context_->inside.registers);
    ucontext_t& registers = context_->inside.registers;
    registers.uc_stack = {.ss_sp = context_->stack.get(), .ss_flags = 0, .ss_size = fiber_stack_bytes};
    ::makecontext(&registers, run_jobs, 0);
    // AddressSanitizer would otherwise wipe its record of the whole stack at every switch.
    registers.uc_stack = {};
#if REFLECTDIFF_TSAN
    context_->inside.tsan_fiber = __tsan_create_fiber(0);
#endif
}

#if REFLECTDIFF_TSAN
Fiber::~Fiber() {
    __tsan_destroy_fiber(context_->inside.tsan_fiber);
}
#else
Fiber::~Fiber() = default;
#endif

void Fiber::resume() {
    resumed_fiber = this;
    visit(context_->outside, context_->inside);
    if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
}

void Fiber::suspend() {
    visit(context_->inside, context_->outside);
}

void Fiber::run_jobs() {
    Fiber& self = *resumed_fiber;
    arrive(self.context_->inside, self.context_->outside);
    while (true) {
        try {
            self.job_();
        } catch (...) {
            self.thrown_ = std::current_exception();
        }
        self.job_ = nullptr;
        self.suspend();
    }
}

}  // namespace reflectdiff::sim::reserve
