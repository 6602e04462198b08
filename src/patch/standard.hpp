#pragma once

#include "diff/comparison.hpp"

/// RFC 6902 (JSON Patch) and RFC 7386 (JSON Merge Patch). The writers throw an Error for a change that the format
/// cannot express; the comparison must be by id. Applying splices, as it does for our own patches.
namespace reflectdiff {

[[nodiscard]] std::string write_json_patch(const Comparison& comparison);
[[nodiscard]] std::string write_merge_patch(const Comparison& comparison);

/// Throws an Error for a malformed patch, and a Misfit if a path is missing or a `test` fails.
[[nodiscard]] Document apply_json_patch(const Document& patch, const Document& document);
[[nodiscard]] Document apply_merge_patch(const Document& patch, const Document& document);

}  // namespace reflectdiff
