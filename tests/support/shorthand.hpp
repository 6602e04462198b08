#pragma once

#include "diff/comparison.hpp"
#include "patch/script.hpp"

/// The library's main steps as one call each, on text.
namespace reflectdiff::test {

/// The syntax is found from the text, helped by `name`.
[[nodiscard]] Document document(std::string_view text, const std::string& name = "a");

/// `schema` is the text of a schema file, or empty to recognise a preset.
[[nodiscard]] std::shared_ptr<const Reflector> reflector_for(std::span<const Document> documents,
                                                             const Options& options = {}, std::string_view schema = {});
[[nodiscard]] Comparison compared(const Document& before, const Document& after, const Options& options = {},
                                  std::string_view schema = {});

/// One line for each change: `modify units[id=7].hp 10 7`.
[[nodiscard]] std::string changes_of(const Comparison& comparison);
[[nodiscard]] std::string changes(std::string_view before, std::string_view after, const Options& options = {},
                                  std::string_view schema = {});

/// The patch after being written to text and read again.
[[nodiscard]] PatchScript stored(const PatchScript& script);
[[nodiscard]] PatchScript patch_of(const Comparison& comparison);
[[nodiscard]] PatchScript patch_of(std::string_view before, std::string_view after, const Options& options = {});

/// The patched text, or the messages of a misfit.
[[nodiscard]] std::string patched(std::string_view text, const PatchScript& script);

[[nodiscard]] std::string text_of(const Document& document);
/// The document's values as canonical JSON.
[[nodiscard]] std::string values_of(const Document& document);

}  // namespace reflectdiff::test
