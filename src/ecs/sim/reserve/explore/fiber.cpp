#include "ecs/sim/reserve/explore/fiber.hpp"

#include <cstddef>
#include <span>
#include <utility>

#include <boost/context/fiber.hpp>

#include "base/platform/side_stack.hpp"

namespace reflectdiff::sim::reserve {
namespace {

constexpr std::size_t fiber_stack_bytes = std::size_t{128} << 10U;

/// A stack allocator for Boost.Context that lends memory which somebody else owns.
struct LentStack {
    std::span<std::byte> memory;

    [[nodiscard]] boost::context::stack_context allocate() const {
        boost::context::stack_context stack;
        stack.size = memory.size();
        stack.sp = memory.data() + memory.size();
        return stack;
    }
    void deallocate(boost::context::stack_context& /*stack*/) const {}
};

}  // namespace

struct Fiber::Context {
    platform::SideStack stack{fiber_stack_bytes};
    /// The side that is not running: the job as its caller sees it, and the caller as the job sees it. The union keeps
    /// it from being destroyed. Boost would unwind a job that has not finished, and the objects that such a job works
    /// on may be gone by then.
    union {
        boost::context::fiber other_side;
    };

    Context() : other_side() {}
    ~Context() {}  // NOLINT(modernize-use-equals-default): the union would make that a deleted one.

    void switch_sides() { other_side = std::move(other_side).resume(); }
};

Fiber::Fiber() : context_(std::make_unique<Context>()) {
    const auto start = [this](boost::context::fiber&& caller) -> boost::context::fiber {
        context_->other_side = std::move(caller);
        run_jobs();
    };
    // Making a fiber already takes a step on its stack.
    context_->stack.visit(
        [&] { context_->other_side = {std::allocator_arg, LentStack{context_->stack.memory()}, start}; });
}

Fiber::~Fiber() = default;

void Fiber::resume() {
    context_->stack.visit([this] { context_->switch_sides(); });
    if (thrown_) std::rethrow_exception(std::exchange(thrown_, nullptr));
}

void Fiber::suspend() {
    context_->switch_sides();
}

void Fiber::run_jobs() {
    while (true) {
        try {
            job_();
        } catch (...) {
            thrown_ = std::current_exception();
        }
        job_ = nullptr;
        suspend();
    }
}

}  // namespace reflectdiff::sim::reserve
