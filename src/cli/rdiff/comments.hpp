#pragma once

#include "report/terminal.hpp"
#include "syntax/document.hpp"

namespace reflectdiff::cli {

/// The comments that only one of the two has, with their line numbers, under a heading; empty if there are none.
/// Comments are no values, but a reviewer who sees only our output must not miss them.
[[nodiscard]] std::string changed_comments(const Document& before, const Document& after, Palette palette);

}  // namespace reflectdiff::cli
