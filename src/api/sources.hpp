#pragma once

#include <optional>

#include "base/source.hpp"
#include "reflectdiff/patch.hpp"
#include "reflectdiff/snapshot.hpp"
#include <span>
#include <vector>

/// `Snapshot::parse` and `PatchFile::parse` for a file that is open already; its text is shared, not copied.
///
/// This is all that the programs use of the API beyond its public headers. They map large files into memory, which is
/// safe only in a program that handles the signal raised when such a file shrinks. So it is not offered to others.
namespace reflectdiff {

[[nodiscard]] Snapshot parse_snapshot(Source source, std::optional<Syntax> syntax = {});
/// The same for versions of one file, which is quicker by as much as the later ones share with the first.
[[nodiscard]] std::vector<Snapshot> parse_snapshots(std::span<const Source> sources, std::optional<Syntax> syntax = {});
/// The same with every value parsed at once, which is quicker for a caller that will read them all.
[[nodiscard]] Snapshot parse_snapshot_in_full(Source source, std::optional<Syntax> syntax = {});
[[nodiscard]] PatchFile parse_patch_file(const Source& source, std::optional<Format> format = {});

}  // namespace reflectdiff
