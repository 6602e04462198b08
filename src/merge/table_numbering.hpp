#pragma once

#include <set>

#include "merge/common_table.hpp"
#include "syntax/edit/revision.hpp"

namespace reflectdiff {

/// Tells the tables of a file apart.
struct TableKey {
    std::string name;
    std::optional<Hash> scope;  ///< All the tables of one name whose scopes have no identity count as one.

    friend auto operator<=>(const TableKey&, const TableKey&) = default;
};

/// An entry that the merged file uses, and has lost.
struct LostEntry {
    TableKey table;
    std::uint64_t number = 0;  ///< The common one.
    Side keeper = Side::ours;  ///< The side that still has all of it.

    friend auto operator<=>(const LostEntry&, const LostEntry&) = default;
};

/// Copies of the three files in which a number names the same entry of a table, so that numbers merge as plain values.
///
/// Say that ours removed the tileset of water, which made lava 5 in place of 9, and that theirs painted a 9. In the
/// copies lava is 5 everywhere, so the result has the lava that theirs meant.
class TableNumbering {
public:
    /// Whether the files number any table differently.
    [[nodiscard]] static bool is_needed(const MergeInputs& files, const Reflector& reflector);

    TableNumbering(const MergeInputs& files, const Reflector& reflector);

    [[nodiscard]] const MergeInputs& inputs() const { return inputs_; }
    /// A table whose numbers would have to be changed inside a string that cannot be decoded.
    [[nodiscard]] const std::optional<Path>& table_with_unreadable_uses() const { return unreadable_; }

    struct Restored {
        Document document;
        std::set<LostEntry> lost{};
    };
    /// Gives a merged file its final numbers, after putting back what it still needs of a palette.
    [[nodiscard]] Restored restore(const Document& merged) const;

    struct Mentions {
        Path table_path{};
        std::vector<std::string_view> entries{};
        std::vector<std::string_view> uses{};
    };
    /// The text of the entry and of its uses, in a file that is under the common numbers.
    [[nodiscard]] Mentions mentions_of(const LostEntry& entry, const Document& file) const;

private:
    [[nodiscard]] const std::pair<const TableKey, CommonTable>* common_table_of(const Table& table) const;
    [[nodiscard]] Document renumbered(const Document& file, const std::vector<Table>& tables) const;
    [[nodiscard]] Document with_palettes_refilled(const Document& merged) const;
    [[nodiscard]] std::vector<Table> tables_in(const Document& file) const;

    const Reflector& reflector_;
    MergeInputs inputs_;
    std::map<TableKey, CommonTable> tables_;
    std::optional<Path> unreadable_;
};

}  // namespace reflectdiff
