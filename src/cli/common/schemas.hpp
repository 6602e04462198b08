#pragma once

#include <string>

#include "base/paths.hpp"
#include "reflectdiff/reflect/schema.hpp"

namespace reflectdiff::cli {

/// What `--schema` would name: a schema file, a Bevy registry or a preset.
[[nodiscard]] inline reflect::Schema open_schema(const std::string& name) {
    const bool names_file = name == "-" || name.find_first_of("./") != std::string::npos || is_file(path_from(name));
    return names_file ? reflect::Schema::load(path_from(name)) : reflect::Schema::preset(name);
}

}  // namespace reflectdiff::cli
