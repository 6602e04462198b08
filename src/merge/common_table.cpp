#include "merge/common_table.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "reflect/entities.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff {
namespace {

Hash identity_of_dangling(std::uint64_t number) {
    return combine(hash_bytes("dangling"), number);
}

std::optional<std::uint64_t> size_of_range(const Table& table, const TableEntry& entry) {
    const std::optional<Node> size =
        table.rules().size ? find_at(table.node_of(entry), *table.rules().size) : std::nullopt;
    return size ? parse_unsigned(unwrapped(*size).text()) : std::nullopt;
}

Hash hash_without_number(const Table& table, const TableEntry& entry) {
    Hash hash = 0;
    for (const Node& child : table.node_of(entry).children())
        hash += holds_text(child, entry.token.data()) ? 0 : hash_value(child);
    return hash;
}

}  // namespace

Hash hash_of_numbering(const std::vector<const Table*>& tables) {
    Hash hash = 0;
    for (const Table* table : tables) {
        if (table->container) hash = combine(hash, table->entries.size());
        for (const TableEntry& entry : table->entries) {
            const bool is_known_by_id = table->rules().id && !table->rules().by;
            hash = combine(combine(hash, entry.number), size_of_range(*table, entry).value_or(0));
            hash = combine(hash, is_known_by_id ? 0 : content_identity(table->node_of(entry), table->rules()));
        }
    }
    return hash;
}

CommonTable::CommonTable(const Three<std::vector<const Table*>>& versions) {
    for (const Side side : all_files) {
        for (const Table* table : versions[side]) {
            if (!table->container) continue;
            rules_ = &table->rules();
            is_by_index_ = is_table_by_index(*table->container);
            if (rules_->by && !is_by_index_) find_twins(*table);
            for (const TableEntry& entry : table->entries) {
                first_number_ = std::min(first_number_, entry.number);
                if (side != Side::base || is_by_index_) continue;
                const Hash whole = hash_without_number(*table, entry);
                in_base_[entry.number] = {content_identity(table->node_of(entry), *rules_), whole};
                wholes_in_base_.insert(whole);
            }
        }
    }
    const Side leader =
        hash_of_numbering(versions.ours) == hash_of_numbering(versions.base) ? Side::theirs : Side::ours;
    for (const Side side : {leader, opposite(leader), Side::base}) {
        for (const Table* table : versions[side]) collect(side, *table);
    }
    give_numbers();
}

void CommonTable::find_twins(const Table& table) {
    std::unordered_set<Hash> seen;
    for (const TableEntry& entry : table.entries) {
        if (const Hash content = content_identity(table.node_of(entry), *rules_); !seen.insert(content).second)
            twins_.insert(content);
    }
}

/// Twins are told apart by all that they hold. One that was edited is known by its number.
Hash CommonTable::content_of_twin(const Table& table, const TableEntry& entry, Hash content) const {
    const Hash whole = hash_without_number(table, entry);
    const auto former = wholes_in_base_.contains(whole) ? in_base_.end() : in_base_.find(entry.number);
    return former != in_base_.end() && former->second.content == content ? former->second.whole : whole;
}

Hash CommonTable::content_of(const Table& table, const TableEntry& entry) const {
    const Hash content = content_identity(table.node_of(entry), *rules_);
    if (!rules_->id || rules_->by) return twins_.contains(content) ? content_of_twin(table, entry, content) : content;
    // Both sides may have given out one short id, for two things.
    return in_base_.contains(entry.number) || is_beyond_chance(entry.token) ? combine(0, entry.number) : content;
}

std::vector<Hash> CommonTable::identities_of(const Table& table) const {
    std::unordered_map<Hash, std::size_t> repeats;
    std::vector<Hash> identities;
    for (const TableEntry& entry : table.entries) {
        const Hash content = content_of(table, entry);
        identities.push_back(combine(content, repeats[content]++));
    }
    return identities;
}

CommonEntry& CommonTable::entry_for(Hash identity, const CommonEntry& if_new) {
    const auto [position, is_new] = positions_.try_emplace(identity, found_.size());
    if (is_new) found_.emplace_back(identity, if_new);
    return found_[position->second].second;
}

void CommonTable::collect(Side side, const Table& table) {
    std::vector<RangeInFile> ranges(table.entries.size());
    for (const TableUse& use : table.uses) {
        if (const std::optional<std::size_t> k = table.find(use.number)) {
            ranges[*k].used = std::max(ranges[*k].used, use.number - table.entries[*k].number + 1);
        } else {
            entry_for(identity_of_dangling(use.number), {.own_number = use.number, .is_dangling = true});
        }
    }
    const std::vector<Hash> identities = identities_of(table);
    for (std::size_t k = 0; k < identities.size(); ++k) {
        const TableEntry& entry = table.entries[k];
        if (k + 1 < identities.size()) ranges[k].span = table.entries[k + 1].number - entry.number;
        ranges[k].size = size_of_range(table, entry);
        CommonEntry& common =
            entry_for(identities[k], {.content = content_of(table, entry), .own_number = entry.number});
        common.in[side] = ranges[k];
        common.width = std::max(common.width, ranges[k].used);
    }
}

void CommonTable::give_numbers() {
    std::uint64_t next_free = 0;
    for (const auto& [identity, entry] : found_) next_free = std::max(next_free, entry.own_number + entry.width);
    for (const auto& [identity, entry] : std::exchange(found_, {})) {
        const auto next = entries_.lower_bound(entry.own_number);
        const bool is_free =
            !find(entry.own_number) && (next == entries_.end() || next->first - entry.own_number >= entry.width);
        const std::uint64_t number = is_free ? entry.own_number : std::exchange(next_free, next_free + entry.width);
        entries_.emplace(number, entry);
        numbers_.emplace(identity, number);
    }
}

std::vector<std::optional<std::uint64_t>> CommonTable::numbers_of(const Table& table) const {
    std::vector<std::optional<std::uint64_t>> numbers;
    for (const Hash identity : identities_of(table)) {
        const auto number = numbers_.find(identity);
        numbers.push_back(number == numbers_.end() ? std::nullopt : std::optional(number->second));
    }
    return numbers;
}

std::uint64_t CommonTable::number_for_dangling(std::uint64_t number) const {
    return numbers_.at(identity_of_dangling(number));
}

const std::pair<const std::uint64_t, CommonEntry>* CommonTable::find(std::uint64_t number) const {
    const auto after = entries_.upper_bound(number);
    if (after == entries_.begin()) return nullptr;
    const auto& found = *std::prev(after);
    return number - found.first < found.second.width ? &found : nullptr;
}

}  // namespace reflectdiff
