#pragma once

#include "diff/comment_changes.hpp"
#include "diff/comparison.hpp"
#include "patch/script.hpp"
#include "report/terminal.hpp"

/// The forms in which `rdiff` shows a comparison. man/rdiff.1.md has an example of each.
namespace reflectdiff {

/// Both are empty if nothing differs.
[[nodiscard]] std::string text_report(const Comparison& comparison, Palette palette, bool everything);
[[nodiscard]] std::string stat_report(const Comparison& comparison, Palette palette);

[[nodiscard]] std::string tree_report(const Comparison& comparison, Palette palette);
[[nodiscard]] std::string json_report(const Comparison& comparison);

enum class Fate { added, deleted };
/// A file that came or went as a whole, in the manner of the text report: its objects, or else every value.
[[nodiscard]] std::string whole_file_report(const Document& document, const Reflector& reflector, Fate fate,
                                            Palette palette, bool everything);

/// The comments that only one of two files has, under a heading; empty if there are none.
[[nodiscard]] std::string comments_report(const CommentChanges& changes, Palette palette);

/// A patch in the manner of the text report.
[[nodiscard]] std::string patch_report(const PatchScript& script, Palette palette, bool everything);

/// `3 changes: 2 modified, 1 inserted`
[[nodiscard]] std::string summary_of(const Tally& tally);

/// What a report calls the source of its types: `schema` if the user named it, `preset` if it was recognised.
[[nodiscard]] std::string_view origin_of(const Reflector& reflector);

/// Whether a `replace` is one variant of an enum for another, which leaves the type as it was.
[[nodiscard]] bool is_variant_swap(const Value& before, const Value& after);

}  // namespace reflectdiff
