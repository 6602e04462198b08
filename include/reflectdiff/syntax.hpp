#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace reflectdiff {

enum class Syntax : std::uint8_t { json, yaml, ron };

/// Its word for `--syntax`, such as `json`.
[[nodiscard]] std::string_view name_of(Syntax syntax);
[[nodiscard]] std::optional<Syntax> syntax_named(std::string_view name);

/// The syntax that a file of this name is expected to have; nothing for an extension that we do not know.
[[nodiscard]] std::optional<Syntax> syntax_of_extension(std::string_view file_name);

}  // namespace reflectdiff
