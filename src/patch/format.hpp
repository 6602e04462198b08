#pragma once

#include <array>
#include <utility>

#include "patch/script.hpp"

/// The `.rpatch` file. A patch is stored, and applied later to a file that may have changed meanwhile, by a program
/// that may have no schema. So each change says where it belongs in terms of the data, and what it expects to find
/// there:
///
///     {"rpatch":1,"old_hash":"1d4e93a66ed2df55","new_hash":"fe01eb6154f5b10e","changes":[
///     {"op":"modify","path":["units",{"where":{"id":1}},"mana"],"old":100,"new":65},
///     {"op":"insert","path":["quests","rescue"],"after":"intro","new":"Open"}
///     ]}
///
/// The old values let a patch refuse the wrong file, and be reversed. It is JSON so that any tool can read it, with one
/// change to a line so that a person can. man/reflectdiff-patch.5.md describes every field.
namespace reflectdiff {

/// The newest version. A patch that needs nothing of it is written as version 1.
inline constexpr std::uint64_t patch_version = 2;

/// The keys under which a renumbered id space lists its patterns, by the part of a matched entry that holds the id.
inline constexpr std::array<std::pair<IdPattern::Part, std::string_view>, 3> id_site_keys{
    {{IdPattern::Part::value, "values"}, {IdPattern::Part::keys, "keys"}, {IdPattern::Part::anchor, "anchors"}}};

[[nodiscard]] std::string write_patch(const PatchScript& script);

[[nodiscard]] bool is_patch(const Node& root);
/// Checks everything that can be checked without a snapshot, and throws an Error with the place of any fault.
[[nodiscard]] PatchScript read_patch(const Document& document, const Node& root);

/// The binary form: the same, compressed and with a checksum.
[[nodiscard]] std::string write_binary_patch(const PatchScript& script);
[[nodiscard]] bool is_binary_patch(std::string_view bytes);

/// A patch file in either form, as JSON. This is also how the RFC formats are read.
[[nodiscard]] Document open_patch(const Source& file);

}  // namespace reflectdiff
