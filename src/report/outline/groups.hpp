#pragma once

#include "report/outline/branches.hpp"

/// Says once what was done to many objects.
namespace reflectdiff {

/// Takes each change that several objects have in common out of their branches. Changes that have the same objects make
/// one group.
[[nodiscard]] Entries group_same_changes(Branches& branches);

/// Makes a group of each set of these branches that came or went, and differ only in their values and in a number at
/// the end of their names. It has the values that they share, and names the fields in which they differ.
[[nodiscard]] Entries group_alike_objects(std::span<Branch* const> branches);

}  // namespace reflectdiff
