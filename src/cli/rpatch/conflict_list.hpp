#pragma once

#include "reflectdiff/resolve.hpp"
#include "report/terminal.hpp"

/// What `rpatch resolve --list` prints.
namespace reflectdiff::cli {

[[nodiscard]] std::string conflicts_as_text(const ConflictedFile& file, Palette palette);
[[nodiscard]] std::string conflicts_as_json(const ConflictedFile& file, const std::string& name);

}  // namespace reflectdiff::cli
