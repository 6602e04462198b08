#pragma once

#include "reflectdiff/resolve.hpp"
#include "report/terminal.hpp"

namespace reflectdiff::cli {

/// Lets a person settle the conflicts on the terminal. Gives choices that `file.settle` accepts, or nothing if they
/// quit.
[[nodiscard]] std::optional<std::vector<ConflictChoice>> ask_for_choices(const ConflictedFile& file,
                                                                         const std::string& name, Palette palette);

}  // namespace reflectdiff::cli
