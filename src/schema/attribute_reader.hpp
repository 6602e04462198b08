#pragma once

#include <map>
#include <span>

#include "reflect/attributes.hpp"
#include "schema/config.hpp"

namespace reflectdiff {

/// The keys that `read_attributes` reads.
[[nodiscard]] std::span<const std::string_view> attribute_keys();

/// Reads the attributes among the keys of a map. With `lossless`, none of them can leave a difference out of a patch:
/// what would be ignored or unordered is only folded in reports.
[[nodiscard]] Attributes read_attributes(const Config& map, bool lossless);

/// A scalar as a path, with errors placed in its file.
[[nodiscard]] Path read_path(const Config& scalar);
[[nodiscard]] std::vector<Path> read_paths(const Config& one_or_many);

/// `text` as a tolerance; nothing unless it is a number of 0 or more.
[[nodiscard]] std::optional<std::string> parse_tolerance(std::string_view text);
[[nodiscard]] std::string read_tolerance(const Config& scalar);

/// A value of a schema, such as a `default`, as compact JSON.
[[nodiscard]] std::string config_as_json(const Config& config);

/// The attributes of a definition or rule by name, each as such JSON.
[[nodiscard]] std::map<std::string, std::string> written_attributes(const Config& map);

}  // namespace reflectdiff
