#pragma once

#include <vector>

#include "reflectdiff/error.hpp"

/// Words for whatever ends a program early.
namespace reflectdiff::cli {

/// Turns the signals that would end us without a word into errors.
void handle_signals();

/// The messages for the exception that is being handled, whatever its type.
[[nodiscard]] std::vector<Diagnostic> explain_current_exception();

}  // namespace reflectdiff::cli
