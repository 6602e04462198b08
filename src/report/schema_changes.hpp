#pragma once

#include <span>

#include "reflectdiff/schema_change.hpp"
#include "report/terminal.hpp"

/// The forms in which `rschema diff` shows how two schemas differ.
namespace reflectdiff {

/// Empty if nothing differs.
[[nodiscard]] std::string schema_text_report(const std::string& old_name, const std::string& new_name,
                                             std::span<const SchemaChange> changes, Palette palette);
[[nodiscard]] std::string schema_json_report(const std::string& old_name, const std::string& new_name,
                                             std::span<const SchemaChange> changes);

}  // namespace reflectdiff
