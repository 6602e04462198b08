#pragma once

#include <functional>
#include <string_view>

/// The ways in which the system interrupts a program.
namespace reflectdiff::platform {

/// Runs `work` on this thread. A request to end the program, such as Ctrl-C, takes effect only afterwards.
void run_uninterrupted(const std::function<void()>& work);

/// From now on a write to a closed pipe, or past the limit on the size of files, fails as any other write may. By
/// default it would end the program without a word.
void survive_failed_writes();

/// From now on `handler` is called when the program reads a page of a mapped file that is no longer there. It runs as a
/// signal handler, so it may neither allocate nor lock, and it must end the process.
void on_lost_mapping(void (*handler)());

/// Writes to standard error, ignoring failure. Safe in a signal handler.
void write_message_in_handler(std::string_view text) noexcept;

}  // namespace reflectdiff::platform
