#pragma once

#include "report/outline/outline.hpp"
#include "report/preview.hpp"

/// The words of an outline's entries.
namespace reflectdiff {

using Entries = std::vector<OutlineEntry>;

/// The characters that a value may take beside another, and alone.
inline constexpr std::size_t side_width = 44;
inline constexpr std::size_t lone_width = 80;

/// From this many on, moves, grid cells and repeats of one change take one line.
inline constexpr std::size_t fewest_to_sum_up = 6;

[[nodiscard]] constexpr bool comes_or_goes(Mark mark) {
    return mark == Mark::inserted || mark == Mark::deleted;
}

[[nodiscard]] constexpr Ink ink_of(Mark mark) {
    return mark == Mark::inserted  ? Ink::green
           : mark == Mark::deleted ? Ink::red
           : mark == Mark::moved   ? Ink::cyan
                                   : Ink::yellow;
}

/// `old -> new`, cut to the part that changed.
[[nodiscard]] std::vector<Phrase> contrast_values(const Node& before, const Node& after, bool whole,
                                                  const ReferenceNamer& old_namer = {},
                                                  const ReferenceNamer& new_namer = {});
/// A value that comes (green) or goes (red).
[[nodiscard]] Phrase lone_value(const Node& value, Ink ink, bool whole, const ReferenceNamer& namer = {});

/// Gives an entry its `new_value` if `mark` is `inserted`, and otherwise its `old_value`, if the options ask for them.
inline void spell_lone_value(OutlineEntry& entry, const Node& value, Mark mark, const OutlineOptions& options) {
    if (options.spell_value) (mark == Mark::inserted ? entry.new_value : entry.old_value) = options.spell_value(value);
}

/// `Door, Wall x12`. Past a few lines' worth, the rest are counted.
[[nodiscard]] std::string list_names(std::span<const std::string> names);
/// The same for objects' titles, with a parent named once: `Walls/{East, North}, Door`.
[[nodiscard]] std::string list_titles(std::span<const std::string> titles);

/// The order of names in which `Wall (9)` comes before `Wall (10)`.
[[nodiscard]] bool comes_before(std::string_view a, std::string_view b);

}  // namespace reflectdiff
