#pragma once

#include <deque>

#include "merge/triple.hpp"
#include "syntax/edit/revision.hpp"

namespace reflectdiff {

/// Merges a string of several lines, such as a script, line by line. The values that it returns point into it.
class LongTextMerger {
public:
    /// `written` has each string with its own text, where it has any. Nothing if the values are no such strings, or the
    /// sides changed the same or neighbouring lines.
    [[nodiscard]] std::optional<SpelledValue> merge(const Three<SpelledValue>& written);

private:
    [[nodiscard]] std::optional<SpelledValue> merge_as_written(const Three<SpelledValue>& written);

    std::deque<std::string> texts_;
    std::deque<Document> fragments_;
};

}  // namespace reflectdiff
