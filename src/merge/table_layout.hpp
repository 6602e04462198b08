#pragma once

#include "merge/common_table.hpp"

namespace reflectdiff {

/// The numbers that the entries of a merged table are to have in the result.
///
/// In a table by index these are the indices. Ranges follow each other in the order of the list, each as long as the
/// sides made it. In any other table the common numbers stay.
class TableLayout {
public:
    /// `merged` is under the common numbers. Both must outlive this.
    TableLayout(const Table& merged, const CommonTable& common);

    /// The final number for a common one. Nothing if the table has lost that entry, or that part of its range.
    [[nodiscard]] std::optional<std::uint64_t> final_number(std::uint64_t common_number) const;

private:
    void pack_ranges(const Table& merged);

    const CommonTable& common_;
    std::unordered_map<std::uint64_t, std::uint64_t> by_number_;
    std::unordered_map<Hash, std::uint64_t> by_content_;  ///< An entry by index is as good as its twin.
};

/// The common number of each entry of a table that is under the common numbers.
[[nodiscard]] std::vector<std::optional<std::uint64_t>> common_numbers_in(const Table& table,
                                                                          const CommonTable& common);

/// The side that made the entry's range shorter, if one did.
[[nodiscard]] std::optional<Side> side_that_shortened(const CommonEntry& entry);

}  // namespace reflectdiff
