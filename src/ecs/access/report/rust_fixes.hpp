#pragma once

#include <optional>
#include <string>

#include "ecs/access/check.hpp"

/// Pieces of Rust for the fixes of findings in source, spelled so that they can be pasted.
namespace reflectdiff::check_report {

[[nodiscard]] inline bool is_from_source(const access::System& system) {
    return !system.spelling.path.empty();
}

/// The claim's type as the source has it, on one line. Nothing if it is not written out there, as with an alias.
[[nodiscard]] std::optional<std::string> written_type(const access::Manifest& manifest, const access::Claim& claim);

/// A query's written type, with `filters` added to its own.
[[nodiscard]] std::string with_filters(std::string_view query, std::vector<std::string> filters);

/// How the code that adds `user` can refer to a type or function of this path.
[[nodiscard]] std::string path_from(const access::System& user, std::string path);
[[nodiscard]] std::string name_from(const access::System& user, const access::System& named);

}  // namespace reflectdiff::check_report
