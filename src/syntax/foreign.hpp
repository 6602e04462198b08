#pragma once

#include <optional>
#include <string_view>

#include "syntax/recognition.hpp"

/// Files that are often found under the name of a snapshot, but are none. The place at which a reader happens to stop
/// in one of them would tell the user nothing, so they are refused as what they are.
namespace reflectdiff {

/// The fault for a compressed file, a binary Unity asset or a Git LFS pointer.
[[nodiscard]] std::optional<SyntaxFault> foreign_file_fault(std::string_view body);

/// The fault for a template, if a tag such as `{{ name }}` or `{% if %}` explains why a reader stopped at `where`.
[[nodiscard]] std::optional<SyntaxFault> template_fault(std::string_view body, const char* where);

}  // namespace reflectdiff
