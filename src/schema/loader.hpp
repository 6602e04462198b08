#pragma once

#include <memory>

#include "reflect/value.hpp"
#include "schema/includes.hpp"

namespace reflectdiff {

inline constexpr std::uint64_t schema_version = 1;

/// The schema of a file, or of the built-in preset of that name. A Bevy registry export is imported on the way.
/// A relative path starts from `folder`.
[[nodiscard]] Config read_schema(const std::string& file_or_preset, const std::filesystem::path& folder = {});

/// The same for text that has been read.
[[nodiscard]] Config read_schema(const Source& source);

/// What each named type is defined as, in the schema or in a file that it includes.
[[nodiscard]] std::map<std::string, Config> read_definitions(const Config& schema);

/// The root type that `recognize` chooses for these documents; empty for the usual one. A schema with no `root` of its
/// own leaves the choice to what it includes.
[[nodiscard]] std::string root_type_for(const Config& schema, std::span<const Document> documents);
[[nodiscard]] std::string root_type_for(const SchemaFiles& files, std::span<const Document> documents);

struct LoadOptions {
    std::string root_type{};  ///< An expression that takes the place of the schema's `root`.
    /// The schema was only recognised: it refuses no file and leaves nothing out of a patch.
    bool recognized = false;
    bool keeps_written_attributes = false;  ///< See Type::written_attributes.
};

/// Builds the types and rules of a schema and of all that it includes.
[[nodiscard]] std::shared_ptr<Reflector> load_schema(const Config& schema, const LoadOptions& options = {});
/// The same, with no file read again.
[[nodiscard]] std::shared_ptr<Reflector> load_schema(const SchemaFiles& files, const LoadOptions& options = {});

}  // namespace reflectdiff
