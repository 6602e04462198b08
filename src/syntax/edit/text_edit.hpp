#pragma once

#include <span>
#include <string>
#include <vector>

#include "base/source.hpp"

namespace reflectdiff {

struct TextEdit {
    Span span;
    std::string replacement;

    friend bool operator==(const TextEdit&, const TextEdit&) = default;
};

/// Returns the part `within` of `text` with `edits` applied. Edits are sorted, disjoint and inside that part. Linear
/// time. Copying the gaps verbatim is what keeps the author's comments and spacing.
[[nodiscard]] std::string splice(std::string_view text, Span within, std::span<const TextEdit> edits);
[[nodiscard]] std::string splice(std::string_view text, std::span<const TextEdit> edits);

/// Sorts the edits, and keeps one of those that start at the same place, as when a value is met through two aliases.
void put_in_order(std::vector<TextEdit>& edits);

/// `edit` without the bytes at its two ends that it would leave as they are.
[[nodiscard]] TextEdit narrowed(std::string_view text, const TextEdit& edit);

}  // namespace reflectdiff
