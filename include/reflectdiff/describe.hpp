#pragma once

/// Diffs, patches, saving and loading for a program's own objects.
///
///     struct Player { int health = 100; std::vector<std::string> items; };
///     REFLECTDIFF_DESCRIBE(Player, health, items);
///
///     const Patch patch = diff(before, after).patch();
///     apply(patch, copy_of_before);
///
/// An object is compared as the JSON that `save` writes for it, under the schema that `schema_of` gives. So its patches
/// are those of rdiff and rpatch. reflectdiff-reflection(7) is the tour, and lists the types that need no description.

#include "reflectdiff/describe/description.hpp"
#include "reflectdiff/describe/objects.hpp"
#include "reflectdiff/describe/storages.hpp"
#include "reflectdiff/describe/undo_history.hpp"
#include "reflectdiff/reflect.hpp"
