#pragma once

#include <string>

#include "reflectdiff/reflect/schema.hpp"

namespace reflectdiff::cli {

/// What `--schema` would name: a schema file, a Bevy registry or a preset.
[[nodiscard]] inline reflect::Schema open_schema(const std::string& name) {
    std::error_code missing;
    const bool is_file =
        name == "-" || name.find_first_of("./") != std::string::npos || std::filesystem::is_regular_file(name, missing);
    return is_file ? reflect::Schema::load(name) : reflect::Schema::preset(name);
}

}  // namespace reflectdiff::cli
