#pragma once

#include <vector>

#include "base/source.hpp"
#include "reflectdiff/syntax.hpp"

namespace reflectdiff {

/// A part of one text, and the part of another that takes its place.
struct TextHunk {
    Span before;
    Span after;
};

/// Where two texts differ, by lines. A long line of JSON or RON is also cut after each comma and opening bracket, where
/// a line break would be harmless.
[[nodiscard]] std::vector<TextHunk> diff_texts(std::string_view before, std::string_view after, Syntax syntax);

}  // namespace reflectdiff
