#pragma once

/// All that diffs, patches and merges files; reflectdiff-library(7) is the tour. reflect.hpp, describe.hpp and
/// migrate.hpp are included apart.
///
///     const auto before = Snapshot::load("old.json");
///     const Diff changes = diff(before, Snapshot::load("new.json"));
///     apply(changes.patch(), before).save("copy-of-new.json");
///
/// Bad input throws an Error, and a patch that does not fit a Misfit. Nothing prints or exits.

#include "reflectdiff/diff.hpp"
#include "reflectdiff/error.hpp"
#include "reflectdiff/format.hpp"
#include "reflectdiff/history.hpp"
#include "reflectdiff/kind.hpp"
#include "reflectdiff/merge.hpp"
#include "reflectdiff/options.hpp"
#include "reflectdiff/patch.hpp"
#include "reflectdiff/pattern_check.hpp"
#include "reflectdiff/project_files.hpp"
#include "reflectdiff/resolve.hpp"
#include "reflectdiff/review.hpp"
#include "reflectdiff/schema.hpp"
#include "reflectdiff/settings.hpp"
#include "reflectdiff/snapshot.hpp"
#include "reflectdiff/syntax.hpp"
#include "reflectdiff/threads.hpp"
