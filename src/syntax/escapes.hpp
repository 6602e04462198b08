#pragma once

#include <string>

/// `\uD83C\uDF89`: the escapes of UTF-16 units that JSON and YAML share. The text at `at` must end in a zero byte.
namespace reflectdiff {

/// Whether `at` starts the escape of either half of a surrogate pair.
[[nodiscard]] bool is_surrogate_escape(const char* at);

/// Appends the character that the `\u` escape at `at` stands for, alone or with the other half of its pair. A half with
/// no partner is appended as a lone surrogate (see base/unicode.hpp). Returns the end, or null if there is no escape.
[[nodiscard]] const char* decode_unicode_escape(const char* at, std::string& out);

}  // namespace reflectdiff
