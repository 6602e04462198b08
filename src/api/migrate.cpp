#include "reflectdiff/migrate.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "api/internals.hpp"
#include "report/schema_changes.hpp"
#include "schema/evolution/migration.hpp"
#include "schema/evolution/schema_diff.hpp"
#include "schema/settings.hpp"
#include "schema/validate.hpp"

namespace reflectdiff {
namespace {

/// The mismatches by which a schema refuses a file; none if it fits.
std::vector<Diagnostic> refusal_of(const Document& document, const Reflector& reflector) {
    try {
        enforce(document, reflector);
        return {};
    } catch (const Error& error) {
        return error.diagnostics();
    }
}

std::ptrdiff_t unknown_types_in(const Document& document, const Reflector& reflector) {
    return std::ranges::count(validate(document, reflector, std::numeric_limits<std::size_t>::max()), Severity::warning,
                              &Diagnostic::severity);
}

}  // namespace

bool SchemaDiff::breaks_files() const {
    return std::ranges::any_of(changes,
                               [](const SchemaChange& change) { return change.effect != SchemaChange::Effect::none; });
}

std::string SchemaDiff::write(Format format, const WriteOptions& options) const {
    if (format == Format::json) return schema_json_report(old_name, new_name, changes);
    if (format != Format::text) throw Error(fmt::format("expected the format text or json, found {}", name_of(format)));
    return schema_text_report(old_name, new_name, changes, Palette{options.color});
}

SchemaDiff diff_schemas(const reflect::Schema& before, const reflect::Schema& after) {
    return {before.name(), after.name(),
            compare_schemas(*before.options().loaded_schema, *after.options().loaded_schema)};
}

Migrated migrate(const Snapshot& snapshot, const reflect::Schema& from, const reflect::Schema& to,
                 const std::string& type) {
    const Document& document = Internals::of(snapshot);
    const std::shared_ptr<const Reflector> earlier = make_reflector({from.options({.type = type})}, {&document, 1});
    const std::shared_ptr<const Reflector> later = make_reflector({to.options({.type = type})}, {&document, 1});
    for (const Reflector* reflector : {earlier.get(), later.get()}) {
        if (!reflector->root_type && reflector->rules.rules().empty()) throw missing_root(*reflector);
    }
    if (std::vector<Diagnostic> mismatches = refusal_of(document, *earlier); !mismatches.empty()) {
        // A file whose components have their old names fits a schema that knows none of them.
        if (refusal_of(document, *later).empty() &&
            unknown_types_in(document, *later) <= unknown_types_in(document, *earlier))
            return {.snapshot = snapshot, .was_current = true};
        mismatches.push_back({.message = fmt::format("this file fits neither {} nor {}", from.name(), to.name()),
                              .place = {.file = snapshot.name()},
                              .severity = Severity::note});
        throw Error(std::move(mismatches));
    }
    MigratedDocument result = migrate(document, *earlier, *later);
    return {Internals::wrap(std::move(result.document)), std::move(result.steps)};
}

}  // namespace reflectdiff
