#pragma once

#include <memory>
#include <span>

#include "reflect/value.hpp"
#include "reflectdiff/settings.hpp"
#include "syntax/document.hpp"

namespace reflectdiff {

/// The schema that the settings name, else the preset that recognises one of `documents`, else none; with the options
/// added as rules.
[[nodiscard]] std::shared_ptr<const Reflector> make_reflector(const Settings& settings,
                                                              std::span<const Document> documents);
/// The same, but never one that a LoadedSchema shares, so that the caller may add rules.
[[nodiscard]] std::shared_ptr<Reflector> make_own_reflector(const Settings& settings,
                                                            std::span<const Document> documents);

}  // namespace reflectdiff
