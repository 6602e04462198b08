#pragma once

#include <vector>

#include "reflect/lazy_path.hpp"
#include <functional>

/// Finds a file's tables, and the numbers that name their entries. With the tilesets
/// `[{firstgid: 1, name: grass}, {firstgid: 5, name: water}]`, the cell 6 names the second entry, at offset 1.
namespace reflectdiff {

struct TableEntry {
    std::uint64_t number = 0;
    std::string_view token;  ///< Where the number is written. Empty if it is the entry's index.
    std::size_t index = 0;
};

/// A number that names an entry.
struct TableUse {
    std::uint64_t number = 0;
    std::uint64_t flags = 0;  ///< The higher bits of the value, in their places.
    std::string_view token;
};

/// One table, with the uses in its scope.
struct Table {
    std::string name;
    Path scope_path;
    Value scope;
    /// Equal for the same scope in another version of the file. Nothing if only an index says which it is.
    std::optional<Hash> scope_identity = 0;
    std::optional<Value> container{};  ///< Nothing if the scope lacks it.
    Path path{};
    std::vector<std::size_t> indices{};  ///< The same way to the container, as the index of each entry on it.
    std::vector<TableEntry> entries{};   ///< In rising order of their numbers. One with no number is left out.
    std::vector<TableUse> uses{};
    std::vector<Value> encoded_grids{};  ///< Their cells are uses too, but are not among `uses`.

    /// Only for a table that has entries.
    [[nodiscard]] const TableRules& rules() const { return *container->get(&Attributes::table); }
    [[nodiscard]] const Node& node_of(const TableEntry& entry) const { return container->node().value(entry.index); }
    /// The position in `entries` of the one that a number names.
    [[nodiscard]] std::optional<std::size_t> find(std::uint64_t number) const;
};

enum class TableUses : std::uint8_t { collected, left_out };

using NodeTest = std::function<bool(const Node&)>;

/// The Values in the result live as long as the document. With `is_of_interest`, a value that fails that test is passed
/// over, unless it is inside a scope.
[[nodiscard]] std::vector<Table> find_tables(const Value& root, TableUses uses = TableUses::collected, const NodeTest& is_of_interest = {});

/// Whether the value is a table in which an entry's number is its index.
[[nodiscard]] bool is_table_by_index(const Value& container);

/// The uses in one of a table's `encoded_grids`. They have no token.
[[nodiscard]] std::vector<TableUse> table_uses_in(const Value& grid);

/// What an entry is, going by the table's `by` fields or else by all of it.
[[nodiscard]] Hash content_identity(const Node& entry, const TableRules& rules);

}  // namespace reflectdiff
