#include "reflectdiff/schema.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include "api/internals.hpp"
#include "schema/excerpt.hpp"
#include "schema/import.hpp"
#include "schema/infer.hpp"
#include "schema/integrity.hpp"
#include "schema/loaded_schema.hpp"
#include "schema/presets.hpp"
#include "schema/settings.hpp"
#include "schema/validate.hpp"
#include "syntax/leniency.hpp"

namespace reflectdiff {
namespace {

/// Calling a file valid when nothing was checked would mislead.
void require_something_to_check(const Document& document, const Reflector& reflector) {
    if (reflector.root_type) return;
    if (reflector.name.empty()) {
        throw Error(Diagnostic{.message = "no schema is named for this file, and no preset recognises it",
                               .place = {.file = document.source().name()},
                               .hint = "name one with --schema; '--schema none' checks the syntax alone"});
    }
    if (reflector.rules.rules().empty()) throw missing_root(reflector);
}

}  // namespace

Validation validate(const Snapshot& snapshot, const Options& options) {
    const Document& document = Internals::of(snapshot);
    const std::shared_ptr<const Reflector> reflector = make_reflector({options}, {&document, 1});
    if (options.schema != "none") require_something_to_check(document, *reflector);

    Validation result{.schema = reflector->name.empty() ? options.type : reflector->name,
                      .warnings = find_repeated_keys(document, true)};
    if (const std::optional<Diagnostic> note = leniency_note({&document, 1})) result.warnings.push_back(*note);
    if (document.root().shape() == Shape::absent) {
        result.warnings.push_back({.message = "the file holds no value, so there is nothing to check",
                                   .place = {.file = snapshot.name()},
                                   .severity = Severity::warning});
    }
    for (Diagnostic& found : validate(document, *reflector, std::numeric_limits<std::size_t>::max()))
        (found.severity == Severity::error ? result.mismatches : result.warnings).push_back(std::move(found));
    for (Defect& defect : check_integrity(document, *reflector))
        result.mismatches.push_back(std::move(defect.diagnostic));
    std::ranges::stable_sort(result.mismatches, {}, [](const Diagnostic& mismatch) {
        return std::pair(mismatch.place.line, mismatch.place.column);
    });
    return result;
}

std::string infer_schema(std::span<const Snapshot> samples) {
    return infer_schema(Internals::of(samples));
}

std::string import_registry(const Snapshot& registry) {
    return import_registry(Internals::of(registry));
}

std::string schema_text(const Options& options) {
    const ScopedUserPresets scope(options.user_presets);
    const Config schema = options.loaded_schema ? options.loaded_schema->config() : read_schema(options.schema);
    if (!options.type.empty()) return excerpt_schema(schema, options.type);
    std::ignore = load_schema(schema);  // Only a valid schema is shown.
    return std::string(schema.source().body());
}

std::vector<PresetSummary> list_presets() {
    std::vector<PresetSummary> presets;
    for (const std::string& name : preset_names()) {
        const Config preset = read_preset(name).value();
        const Config* description = preset.find("description");
        presets.push_back({name, description ? description->text() : preset.source().name()});
    }
    return presets;
}

}  // namespace reflectdiff
