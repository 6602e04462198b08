#pragma once

#include <string>

#include "merge/merge.hpp"

namespace reflectdiff::test {

/// The merged text, and below it a line for each message. `schema` is a schema's text, or empty to recognise a preset.
[[nodiscard]] std::string merged_text(std::string_view base, std::string_view ours, std::string_view theirs,
                                      std::string_view schema = {}, std::optional<Side> prefer = {});

/// The messages alone.
[[nodiscard]] std::string merge_messages(std::string_view base, std::string_view ours, std::string_view theirs,
                                         std::string_view schema = {});

}  // namespace reflectdiff::test
