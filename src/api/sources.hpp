#pragma once

#include <optional>

#include "base/source.hpp"
#include "reflectdiff/patch.hpp"
#include "reflectdiff/snapshot.hpp"

/// `Snapshot::parse` and `PatchFile::parse` for a file that is open already; its text is shared, not copied.
///
/// This is all that the programs use of the API beyond its public headers. They map large files into memory, which is
/// safe only in a program that handles the signal raised when such a file shrinks. So it is not offered to others.
namespace reflectdiff {

[[nodiscard]] Snapshot parse_snapshot(Source source, std::optional<Syntax> syntax = {});
/// The same for a later version of `earlier`, which is quicker by as much as the two share. `earlier` is only looked at,
/// so several threads may read against it at once.
[[nodiscard]] Snapshot parse_snapshot_against(const Snapshot& earlier, Source source, std::optional<Syntax> syntax = {});
/// The same with every value parsed at once, which is quicker for a caller that will read them all.
[[nodiscard]] Snapshot parse_snapshot_in_full(Source source, std::optional<Syntax> syntax = {});
[[nodiscard]] PatchFile parse_patch_file(const Source& source, std::optional<Format> format = {});

}  // namespace reflectdiff
