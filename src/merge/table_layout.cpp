#include "merge/table_layout.hpp"

#include <algorithm>

namespace reflectdiff {
namespace {

/// How many numbers a range is given if no file says how long it is. Tiled closes such a gap at its next save.
constexpr std::uint64_t room_for_unknown_range = 16384;

std::uint64_t merged_span(const CommonEntry& entry) {
    const auto span_in = [&](Side side) -> std::optional<std::uint64_t> {
        if (!entry.in[side]) return std::nullopt;
        return entry.in[side]->span ? entry.in[side]->span : entry.in[side]->size;
    };
    std::optional<std::uint64_t> changed;
    for (const Side side : ours_and_theirs) {
        if (span_in(side) != span_in(Side::base)) changed = std::max(changed, span_in(side));
    }
    return changed.value_or(span_in(Side::base).value_or(room_for_unknown_range));
}

}  // namespace

std::vector<std::optional<std::uint64_t>> common_numbers_in(const Table& table, const CommonTable& common) {
    if (common.is_by_index()) return common.numbers_of(table);
    std::vector<std::optional<std::uint64_t>> numbers;
    for (const TableEntry& entry : table.entries) numbers.emplace_back(entry.number);
    return numbers;
}

std::optional<Side> side_that_shortened(const CommonEntry& entry) {
    for (const Side side : ours_and_theirs) {
        if (entry.in.base && entry.in[side] && entry.in[side]->size && entry.in[side]->size < entry.in.base->size)
            return side;
    }
    return std::nullopt;
}

TableLayout::TableLayout(const Table& merged, const CommonTable& common) : common_(common) {
    if (common.rules().has_ranges) {
        pack_ranges(merged);
        return;
    }
    const std::vector<std::optional<std::uint64_t>> numbers = common_numbers_in(merged, common);
    for (std::size_t k = 0; k < numbers.size(); ++k) {
        const TableEntry& entry = merged.entries[k];
        if (numbers[k]) by_number_.emplace(*numbers[k], entry.number);
        if (common.is_by_index())
            by_content_.emplace(content_identity(merged.node_of(entry), common.rules()), entry.number);
    }
}

void TableLayout::pack_ranges(const Table& merged) {
    std::unordered_map<std::uint64_t, std::uint64_t> used;
    for (const TableUse& use : merged.uses) {
        if (const auto* entry = common_.find(use.number))
            used[entry->first] = std::max(used[entry->first], use.number - entry->first + 1);
    }
    std::vector<TableEntry> entries = merged.entries;
    std::ranges::stable_sort(entries, {}, &TableEntry::index);
    std::uint64_t next = common_.first_number();
    for (const TableEntry& entry : entries) {
        const auto* common = common_.find(entry.number);
        by_number_.emplace(entry.number, next);
        next += std::max({common ? merged_span(common->second) : 0, used[entry.number], std::uint64_t{1}});
    }
}

std::optional<std::uint64_t> TableLayout::final_number(std::uint64_t common_number) const {
    const auto* found = common_.find(common_number);
    if (!found) return common_number;
    const auto& [first, entry] = *found;
    if (entry.is_dangling) return entry.own_number;
    const std::uint64_t offset = common_number - first;
    if (const std::optional<Side> side = side_that_shortened(entry)) {
        if (offset >= std::max({*entry.in[*side]->size, entry.in[*side]->used, std::uint64_t{1}})) return std::nullopt;
    }
    if (const auto number = by_number_.find(first); number != by_number_.end()) return number->second + offset;
    const auto twin = by_content_.find(entry.content);
    return twin == by_content_.end() ? std::nullopt : std::optional(twin->second);
}

}  // namespace reflectdiff
