#pragma once

#include <filesystem>

#include "base/platform/file.hpp"

/// The three streams that a program is started with.
namespace reflectdiff::platform {

enum class StandardStream { input, output, error };

[[nodiscard]] Handle handle_of(StandardStream stream);

[[nodiscard]] bool is_terminal(StandardStream stream);

/// Has the terminal on this stream obey escape sequences until the program ends. False if there is none that can.
[[nodiscard]] bool enable_escape_sequences(StandardStream stream);

/// A path that leads to the file on standard input, if it is a file.
[[nodiscard]] std::filesystem::path standard_input_path();

}  // namespace reflectdiff::platform
