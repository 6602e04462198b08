#pragma once

#include <string>
#include <vector>

#include "base/source.hpp"

/// The files and numbers that a command line names.
namespace reflectdiff::cli {

/// Throws if more than one of them is standard input.
void check_inputs(const std::vector<std::string>& inputs);

/// Throws, before any work is done, if the file that `option` names cannot be written or is one of the inputs.
void check_output(const std::string& option, const std::string& output, const std::vector<std::string>& inputs);

/// The number that `option` was given. Throws unless it is from 1 to `most`.
[[nodiscard]] unsigned parse_count(std::string_view option, std::string_view text, unsigned most);

/// For a program that may write over what it reads: from now on no file is mapped, where that would forbid it.
void expect_to_replace_inputs();

/// Reads a file, or maps it if it is large. What another program then writes to it shows through the mapping, so such
/// a file is watched from here on. May be called from any thread.
[[nodiscard]] Source open_input(const std::string& path);

/// The printable name of a watched file that has changed, or null. Safe in a signal handler.
[[nodiscard]] const char* changed_input() noexcept;
inline constexpr std::string_view changed_input_message = "the file changed while it was being read";

/// Throws if there is one, since nothing that was worked out from it can be trusted.
void require_unchanged_inputs();

}  // namespace reflectdiff::cli
