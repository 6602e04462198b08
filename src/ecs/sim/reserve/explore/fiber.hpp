#pragma once

#include <exception>
#include <functional>
#include <memory>

namespace reflectdiff::sim::reserve {

/// A stack on which a job runs until it chooses to stop. Switching to one takes a fraction of a microsecond, where
/// handing over between real threads takes tens. A job that is still suspended when its Fiber ends is dropped:
/// its destructors do not run.
class Fiber {
public:
    Fiber();
    Fiber(const Fiber&) = delete;
    Fiber& operator=(const Fiber&) = delete;
    ~Fiber();

    /// The last job must have finished.
    void assign(std::function<void()> job) { job_ = std::move(job); }
    [[nodiscard]] bool finished() const { return !job_; }

    /// Runs the job until it suspends or ends, and passes on what it throws.
    void resume();
    /// For the job to call: goes back to `resume`.
    void suspend();

private:
    struct Context;

    [[noreturn]] void run_jobs();

    std::unique_ptr<Context> context_;
    std::function<void()> job_;
    std::exception_ptr thrown_;
};

}  // namespace reflectdiff::sim::reserve
