#pragma once

#include <span>
#include <string>
#include <vector>

#include "reflectdiff/error.hpp"
#include "reflectdiff/options.hpp"
#include "reflectdiff/snapshot.hpp"

/// What `rschema` does. Every result owns all its data.
namespace reflectdiff {

/// Later releases add fields only at the end.
struct Validation {
    std::string schema{};                  ///< The preset, schema file or type that was used; empty if none was.
    std::vector<Diagnostic> mismatches{};  ///< In the order of the text; empty if the file is valid.
    std::vector<Diagnostic> warnings{};
};

/// Checks every value, id and reference against the schema that `options` names, or else a recognised preset. Throws an
/// Error if there is neither; the schema `none` asks for no such check.
[[nodiscard]] Validation validate(const Snapshot& snapshot, const Options& options = {});

/// A schema, as YAML, that all of the samples fit. It parses them in full, so that from then on each takes about 40
/// bytes for every value in it.
[[nodiscard]] std::string infer_schema(std::span<const Snapshot> samples);

/// The schema, as YAML, for a Bevy type registry. It builds on the `bevy` preset, which may be the user's own.
[[nodiscard]] std::string import_registry(const Snapshot& registry);

/// The YAML of the schema file, registry or preset that `options.schema` names. With `options.type`, only that type and
/// those that it uses.
[[nodiscard]] std::string schema_text(const Options& options);

struct PresetSummary {
    std::string name{};
    std::string description{};  ///< The preset's own, or else the name of its file.
};

/// The built-in presets and the user's, sorted by name.
[[nodiscard]] std::vector<PresetSummary> list_presets();

}  // namespace reflectdiff
