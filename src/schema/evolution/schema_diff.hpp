#pragma once

#include "reflectdiff/schema_change.hpp"
#include "schema/loaded_schema.hpp"

namespace reflectdiff {

/// Every difference in types, attributes and rules, sorted by path. It errs on the safe side: a change that has no
/// effect leaves every old file valid, while one that has an effect may find no file to have it on.
[[nodiscard]] std::vector<SchemaChange> compare_schemas(const LoadedSchema& before, const LoadedSchema& after);

}  // namespace reflectdiff
