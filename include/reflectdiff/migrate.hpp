#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "reflectdiff/format.hpp"
#include "reflectdiff/reflect/schema.hpp"
#include "reflectdiff/schema_change.hpp"
#include "reflectdiff/snapshot.hpp"

/// What `rschema diff` and `rpatch migrate` do. reflectdiff-migration(7) has the rules.
namespace reflectdiff {

/// Later releases add fields only at the end.
struct SchemaDiff {
    std::string old_name{};
    std::string new_name{};
    std::vector<SchemaChange> changes{};

    /// Whether a file that fits the old schema may not fit the new one.
    [[nodiscard]] bool breaks_files() const;
    /// Takes Format::text and Format::json, and throws an Error for any other.
    [[nodiscard]] std::string write(Format format, const WriteOptions& options = {}) const;
};

[[nodiscard]] SchemaDiff diff_schemas(const reflect::Schema& before, const reflect::Schema& after);

/// Later releases add fields only at the end.
struct Migrated {
    Snapshot snapshot;
    std::vector<MigrationStep> steps{};  ///< Empty if the snapshot is as it was.
    bool was_current = false;            ///< It does not fit the old schema but fits the new one, and was left alone.
};

/// Brings a file from one version of its schema to the next, and keeps every byte that need not change. `type` takes
/// the place of both schemas' `root`. Throws a Misfit that lists each value which cannot be converted, and an Error if
/// the snapshot fits neither schema.
[[nodiscard]] Migrated migrate(const Snapshot& snapshot, const reflect::Schema& from, const reflect::Schema& to,
                               const std::string& type = {});

}  // namespace reflectdiff
