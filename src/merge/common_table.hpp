#pragma once

#include <map>
#include <unordered_map>
#include <unordered_set>

#include "merge/triple.hpp"
#include "reflect/tables.hpp"

namespace reflectdiff {

/// What one file says of an entry of a table of ranges.
struct RangeInFile {
    std::optional<std::uint64_t> span{};  ///< The distance to the next entry. The last one has none.
    std::optional<std::uint64_t> size{};
    std::uint64_t used = 0;  ///< One more than the greatest offset that the file uses.
};

/// An entry that any of the three files has.
struct CommonEntry {
    Hash content = 0;
    Three<std::optional<RangeInFile>> in{};  ///< Nothing for a file that lacks the entry.
    std::uint64_t own_number = 0;            ///< In the first file that has it.
    bool is_dangling = false;                ///< It stands for a number that names no entry.
    std::uint64_t width = 1;                 ///< How many numbers it has.
};

/// Gives the entries of a table one number in all three files, and no two entries the same.
///
/// With `[grass, water]` in ours and `[grass, lava]` in theirs, grass is 0, water 1 and lava 2. The entries of the side
/// that changed the table keep their numbers, or those of ours if both did.
class CommonTable {
public:
    /// A file has several versions of a table if it has several scopes that nothing tells apart.
    explicit CommonTable(const Three<std::vector<const Table*>>& versions);

    [[nodiscard]] const TableRules& rules() const { return *rules_; }
    [[nodiscard]] bool is_by_index() const { return is_by_index_; }
    /// The number at which a table of ranges starts.
    [[nodiscard]] std::uint64_t first_number() const { return first_number_; }

    /// The common number of each entry. The table is one of the versions, or else is numbered by index.
    [[nodiscard]] std::vector<std::optional<std::uint64_t>> numbers_of(const Table& table) const;
    /// The common number for one that names no entry in its own file.
    [[nodiscard]] std::uint64_t number_for_dangling(std::uint64_t number) const;
    /// The entry that has a common number, with its first one.
    [[nodiscard]] const std::pair<const std::uint64_t, CommonEntry>* find(std::uint64_t number) const;

private:
    struct BaseEntry {
        Hash content = 0;
        Hash whole = 0;  ///< All of it but its number.
    };

    [[nodiscard]] Hash content_of_twin(const Table& table, const TableEntry& entry, Hash content) const;
    [[nodiscard]] Hash content_of(const Table& table, const TableEntry& entry) const;
    [[nodiscard]] std::vector<Hash> identities_of(const Table& table) const;
    void find_twins(const Table& table);
    void collect(Side side, const Table& table);
    CommonEntry& entry_for(Hash identity, const CommonEntry& if_new);
    void give_numbers();

    const TableRules* rules_ = nullptr;
    bool is_by_index_ = false;
    std::uint64_t first_number_ = UINT64_MAX;
    std::unordered_map<std::uint64_t, BaseEntry> in_base_;  ///< By number.
    std::unordered_set<Hash> wholes_in_base_;
    std::unordered_set<Hash> twins_;  ///< The values of `by` that some version has twice.
    std::vector<std::pair<Hash, CommonEntry>> found_;
    std::unordered_map<Hash, std::size_t> positions_;  ///< From an identity to its place in `found_`.
    std::unordered_map<Hash, std::uint64_t> numbers_;
    std::map<std::uint64_t, CommonEntry> entries_;
};

/// Equal for two lists of tables whose numbers mean the same.
[[nodiscard]] Hash hash_of_numbering(const std::vector<const Table*>& tables);

}  // namespace reflectdiff
