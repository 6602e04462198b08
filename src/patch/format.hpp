#pragma once

#include "patch/script.hpp"

/// The `.rpatch` file, as man/reflectdiff-patch.5.md describes it.
namespace reflectdiff {

/// The newest version. A patch that needs nothing of it is written as version 1.
inline constexpr std::uint64_t patch_version = 2;

[[nodiscard]] std::string write_patch(const Script& script);

[[nodiscard]] bool is_patch(const Node& root);
/// Checks everything that can be checked without a snapshot, and throws an Error with the place of any fault.
[[nodiscard]] Script read_patch(const Document& document, const Node& root);

/// The binary form: the same, compressed and with a checksum.
[[nodiscard]] std::string write_binary_patch(const Script& script);
[[nodiscard]] bool is_binary_patch(std::string_view bytes);

/// A patch file in either form, as JSON. This is also how the RFC formats are read.
[[nodiscard]] Document open_patch(const Source& file);

}  // namespace reflectdiff
