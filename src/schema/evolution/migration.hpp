#pragma once

#include "reflect/value.hpp"
#include "reflectdiff/schema_change.hpp"

namespace reflectdiff {

struct MigratedDocument {
    Document document;
    std::vector<MigrationStep> steps;
};

/// `document` must fit `from`. The result fits `to`, or this throws a Misfit with each place that cannot be converted.
[[nodiscard]] MigratedDocument migrate(const Document& document, const Reflector& from, const Reflector& to);

}  // namespace reflectdiff
