#include "merge/table_numbering.hpp"

#include <algorithm>

#include "merge/table_layout.hpp"
#include "merge/transfer.hpp"
#include "syntax/edit/revise.hpp"

namespace reflectdiff {
namespace {

using TableVersions = Three<std::vector<const Table*>>;

TableKey key_of_table(const Table& table) {
    return {table.name, table.scope_identity};
}

/// The tables that the files do not number alike.
std::map<TableKey, TableVersions> tables_that_differ(const Three<std::vector<Table>>& tables) {
    std::map<TableKey, TableVersions> versions;
    for (const Side side : all_files) {
        for (const Table& table : tables[side]) versions[key_of_table(table)][side].push_back(&table);
    }
    std::erase_if(versions, [](const auto& entry) {
        const auto& [base, ours, theirs] = entry.second;
        // A scope that only one file has is taken as it is, or not at all.
        const bool is_in_one_file =
            std::ranges::count(std::array{base.empty(), ours.empty(), theirs.empty()}, false) == 1;
        return is_in_one_file || (hash_of_numbering(ours) == hash_of_numbering(base) &&
                                  hash_of_numbering(theirs) == hash_of_numbering(base));
    });
    return versions;
}

/// Collects the edits that give a file's entries and uses other numbers.
class NumberEdits {
public:
    explicit NumberEdits(const Document& file) : file_(file) {}

    void set(const TableEntry& entry, std::uint64_t number) { set({entry.number, 0, entry.token}, number); }
    void set(const TableUse& use, std::uint64_t number) {
        if (number != use.number && !use.token.empty())
            edits_.push_back({file_.source().span_of(use.token), std::to_string(number | use.flags)});
    }
    [[nodiscard]] Document result() { return with_edits(file_, std::move(edits_)); }

private:
    const Document& file_;
    std::vector<TextEdit> edits_;
};

LostEntry lost_entry(const std::pair<const TableKey, CommonTable>& table, std::uint64_t number) {
    const auto& [first, entry] = *table.second.find(number);
    const bool is_whole_in_ours = entry.in.ours && side_that_shortened(entry) != Side::ours;
    return {table.first, first, is_whole_in_ours ? Side::ours : Side::theirs};
}

Revision& revision_at(Revision& root, std::span<const std::size_t> indices) {
    if (indices.empty()) return root;
    auto inner = std::ranges::lower_bound(root.inner, indices[0], {}, &Revision::Inner::index);
    if (inner == root.inner.end() || inner->index != indices[0]) inner = root.inner.insert(inner, {indices[0], {}});
    return revision_at(inner->revision, indices.subspan(1));
}

}  // namespace

bool TableNumbering::is_needed(const MergeInputs& files, const Reflector& reflector) {
    Three<std::vector<Table>> tables;
    for (const Side side : all_files)
        tables[side] =
            find_tables(reflector.unfiltered_root(files[side].root(are_streams(files))), TableUses::left_out);
    return !tables_that_differ(tables).empty();
}

TableNumbering::TableNumbering(const MergeInputs& files, const Reflector& reflector)
    : reflector_(reflector), inputs_(files) {
    const Three<std::vector<Table>> tables{tables_in(files.base), tables_in(files.ours), tables_in(files.theirs)};
    for (const auto& [key, versions] : tables_that_differ(tables)) {
        tables_.emplace(key, versions);
        for (const Side side : all_files) {
            for (const Table* table : versions[side]) {
                if (!table->encoded_grids.empty()) unreadable_ = table->path;
            }
        }
    }
    inputs_ = {renumbered(files.base, tables.base), renumbered(files.ours, tables.ours),
               renumbered(files.theirs, tables.theirs)};
}

std::vector<Table> TableNumbering::tables_in(const Document& file) const {
    return find_tables(reflector_.unfiltered_root(file.root(are_streams(inputs_))));
}

const std::pair<const TableKey, CommonTable>* TableNumbering::common_table_of(const Table& table) const {
    const auto common = tables_.find(key_of_table(table));
    return common == tables_.end() ? nullptr : &*common;
}

Document TableNumbering::renumbered(const Document& file, const std::vector<Table>& tables) const {
    NumberEdits edits(file);
    for (const Table& table : tables) {
        const auto* common = common_table_of(table);
        if (!common) continue;
        const std::vector<std::optional<std::uint64_t>> numbers = common->second.numbers_of(table);
        for (std::size_t k = 0; k < numbers.size(); ++k) edits.set(table.entries[k], numbers[k].value());
        for (const TableUse& use : table.uses) {
            const std::optional<std::size_t> k = table.find(use.number);
            edits.set(use, k ? numbers[*k].value() + use.number - table.entries[*k].number
                             : common->second.number_for_dangling(use.number));
        }
    }
    return edits.result();
}

Document TableNumbering::with_palettes_refilled(const Document& merged) const {
    const auto is_palette = [](const auto& table) { return table.second.rules().is_palette; };
    if (std::ranges::none_of(tables_, is_palette)) return merged;
    Three<std::vector<Table>> tables_of_sides;
    Three<std::optional<TextTransfer>> into_merged;
    const auto addition_for = [&](const LostEntry& lost) -> std::optional<Revision::Addition> {
        if (!into_merged[lost.keeper]) {
            into_merged[lost.keeper].emplace(inputs_[lost.keeper], merged);
            tables_of_sides[lost.keeper] = tables_in(inputs_[lost.keeper]);
        }
        for (const Table& table : tables_of_sides[lost.keeper]) {
            if (key_of_table(table) != lost.table) continue;
            const auto numbers = common_numbers_in(table, tables_.at(lost.table));
            const auto k = static_cast<std::size_t>(std::ranges::find(numbers, lost.number) - numbers.begin());
            if (k < numbers.size())
                return into_merged[lost.keeper]->addition({&table.container->node(), table.entries[k].index});
        }
        return std::nullopt;
    };
    Revision revision;
    for (const Table& table : tables_in(merged)) {
        const auto* common = common_table_of(table);
        if (!common || !is_palette(*common) || !table.container) continue;
        const TableLayout layout(table, common->second);
        std::set<LostEntry> lost;
        for (const TableUse& use : table.uses) {
            if (!layout.final_number(use.number)) lost.insert(lost_entry(*common, use.number));
        }
        for (const LostEntry& entry : lost) {
            if (const std::optional<Revision::Addition> addition = addition_for(entry))
                revision_at(revision, table.indices).additions.emplace_back(*addition).gap = table.container->size();
        }
    }
    return revision.empty() ? merged : revise(merged, are_streams(inputs_), revision);
}

TableNumbering::Restored TableNumbering::restore(const Document& merged) const {
    const Document whole = with_palettes_refilled(merged);
    NumberEdits edits(whole);
    std::set<LostEntry> lost;
    for (const Table& table : tables_in(whole)) {
        const auto* common = common_table_of(table);
        if (!common) continue;
        const TableLayout layout(table, common->second);
        for (const TableEntry& entry : table.entries)
            edits.set(entry, layout.final_number(entry.number).value_or(entry.number));
        for (const TableUse& use : table.uses) {
            const std::optional<std::uint64_t> number = layout.final_number(use.number);
            if (number) edits.set(use, *number);
            if (!number) lost.insert(lost_entry(*common, use.number));
        }
    }
    return {edits.result(), std::move(lost)};
}

TableNumbering::Mentions TableNumbering::mentions_of(const LostEntry& entry, const Document& file) const {
    const CommonTable& common = tables_.at(entry.table);
    Mentions mentions;
    for (const Table& table : tables_in(file)) {
        if (key_of_table(table) != entry.table) continue;
        const std::vector<std::optional<std::uint64_t>> numbers = common_numbers_in(table, common);
        for (std::size_t k = 0; k < numbers.size(); ++k) {
            if (numbers[k] != entry.number) continue;
            mentions.table_path = table.path;
            mentions.entries.push_back(table.node_of(table.entries[k]).source());
        }
        for (const TableUse& use : table.uses) {
            if (common.find(use.number) == common.find(entry.number)) mentions.uses.push_back(use.token);
        }
    }
    return mentions;
}

}  // namespace reflectdiff
