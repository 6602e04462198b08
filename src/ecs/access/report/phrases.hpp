#pragma once

#include <string>
#include <vector>

#include "ecs/access/finding.hpp"

namespace reflectdiff::check_report {

/// `file:line`.
[[nodiscard]] std::string place_name(const access::DeclarationSite& site);

/// `A`, `A and B`, `A, B and C`; a long list ends with how many more there are.
[[nodiscard]] std::string in_words(std::vector<std::string> items);
/// The components by their short names, or `everything`.
[[nodiscard]] std::string in_words(const access::ComponentSet& components, const access::ComponentNames& names);

/// `writes` if the claim writes any of the components, else `reads`.
[[nodiscard]] std::string_view verb_for(const access::Claim& claim, const access::ComponentSet& components);

/// `factual: 3 entities, such as 42 "Ogre"`.
[[nodiscard]] std::string in_words(const access::Evidence& evidence);

/// A name as it must be written inside a YAML list.
[[nodiscard]] std::string yaml_item(const std::string& name);

/// Rows of equal length as lines with their cells aligned, safe for a terminal.
[[nodiscard]] std::string as_table(const std::vector<std::vector<std::string>>& rows, std::string_view indent);

}  // namespace reflectdiff::check_report
