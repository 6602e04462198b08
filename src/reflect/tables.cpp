#include "reflect/tables.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "reflect/encoded_grid.hpp"
#include "reflect/entities.hpp"
#include "syntax/equality.hpp"
#include <ranges>

namespace reflectdiff {
namespace {

class UseCollector {
public:
    UseCollector(const Value& value, std::vector<TableUse>& uses)
        : mask_(lowest_bits(value.get(&Attributes::bits))), none_(value.get(&Attributes::none)), uses_(uses) {}

    void add(std::uint64_t value, std::string_view token) {
        const auto matches = [&](const std::string& glob) { return matches_glob(glob, std::to_string(value & mask_)); };
        if (!none_ || std::ranges::none_of(*none_, matches)) uses_.push_back({value & mask_, value & ~mask_, token});
    }

    void add_all_in(const Node& node) {
        const ScopedUnfold open(node);
        for (std::size_t i = 0; i < open->size(); ++i) add_all_in(open->value(i));
        const std::string_view token = id_token(node);
        if (const std::optional<std::uint64_t> value = parse_unsigned(token)) add(*value, token);
    }

private:
    std::uint64_t mask_;
    const std::optional<std::vector<std::string>>& none_;
    std::vector<TableUse>& uses_;
};

std::vector<TableEntry> entries_of(const Node& container, const TableRules& rules) {
    std::vector<TableEntry> entries;
    for (std::size_t i = 0; i < container.size(); ++i) {
        if (container.is_list() && !rules.id) {
            entries.push_back({i, {}, i});
            continue;
        }
        const std::optional<Node> id = rules.id ? find_at(container.value(i), *rules.id) : container.key(i);
        const std::string_view token = id ? id_token(unwrapped(*id)) : std::string_view();
        if (const std::optional<std::uint64_t> number = parse_unsigned(token)) entries.push_back({*number, token, i});
    }
    std::ranges::stable_sort(entries, {}, &TableEntry::number);
    return entries;
}

/// Steps into the entry of a table by what the entry is, since its number may be another in each file.
std::optional<Hash> identity_of_place(const LazyPath& lazy_path) {
    if (!lazy_path.container) return 0;
    const std::optional<Hash> outer = identity_of_place(*lazy_path.above);
    if (!outer) return std::nullopt;
    const Value& container = *lazy_path.container;
    if (const auto& rules = container.get(&Attributes::table); rules && rules->by)
        return combine(*outer, content_identity(container.node().value(lazy_path.index), *rules));
    const LazyPath start;
    const Path step = start.into(container, lazy_path.index).path();
    if (step[0].kind == Step::Kind::index) return std::nullopt;
    return combine(*outer, hash_bytes(to_string(step)));
}

class TableFinder {
public:
    TableFinder(TableUses uses, const NodeTest& is_of_interest)
        : collects_uses_(uses == TableUses::collected), is_of_interest_(is_of_interest) {}

    std::vector<Table> run(const Value& root) {
        root_ = &root;
        visit(root, {});
        std::erase_if(tables_, [](const Table& table) { return !table.container && table.uses.empty() && table.encoded_grids.empty(); });
        return std::move(tables_);
    }

private:
    Table& table_in_scope(const std::string& name) {
        const auto is_named = [&](std::size_t table) { return tables_[table].name == name; };
        const auto from_inside = std::views::reverse(in_scope_);
        if (const auto innermost = std::ranges::find_if(from_inside, is_named); innermost != from_inside.end())
            return tables_[*innermost];
        const auto [of_file, is_new] = of_file_.try_emplace(name, tables_.size());
        return is_new ? tables_.emplace_back(Table{name, {}, *root_}) : tables_[of_file->second];
    }

    void visit(const Value& value, const LazyPath& lazy_path) {
        if (!value.may_hold(Feature::table) && !(collects_uses_ && value.may_hold(Feature::table_use))) return;
        if (const auto& name = value.get(&Attributes::entry_of)) {
            if (!collects_uses_) return;
            Table& table = table_in_scope(*name);
            if (value.node().shape() == Shape::string && value.get(&Attributes::grid))
                return table.encoded_grids.push_back(value);
            return UseCollector(value, table.uses).add_all_in(value.node());
        }
        const std::size_t outer_scopes = in_scope_.size();
        if (const auto& names = value.get(&Attributes::scope)) {
            for (const std::string& name : *names) {
                in_scope_.push_back(tables_.size());
                tables_.push_back({name, lazy_path.path(), value, identity_of_place(lazy_path)});
            }
        }
        if (const auto& rules = value.get(&Attributes::table); rules && value.node().is_container()) {
            Table& table = table_in_scope(rules->name);
            table.container = value;
            table.path = lazy_path.path();
            table.indices = lazy_path.indices();
            table.entries = entries_of(value.node(), *rules);
        }
        const bool visits_all = !is_of_interest_ || !in_scope_.empty();
        for (std::size_t i = 0; i < value.size(); ++i) {
            if (visits_all || is_of_interest_(value.node().value(i))) visit(value.child(i), lazy_path.into(value, i));
        }
        in_scope_.resize(outer_scopes);
    }

    bool collects_uses_;
    const NodeTest& is_of_interest_;
    const Value* root_ = nullptr;
    std::vector<Table> tables_;
    std::vector<std::size_t> in_scope_;
    std::map<std::string, std::size_t> of_file_;
};

}  // namespace

std::optional<std::size_t> Table::find(std::uint64_t number) const {
    const auto after = std::ranges::upper_bound(entries, number, {}, &TableEntry::number);
    if (after == entries.begin() || (after[-1].number != number && !rules().has_ranges)) return std::nullopt;
    return static_cast<std::size_t>(after - entries.begin()) - 1;
}

std::vector<Table> find_tables(const Value& root, TableUses uses, const NodeTest& is_of_interest) {
    return TableFinder(uses, is_of_interest).run(root);
}

bool is_table_by_index(const Value& container) {
    const auto& rules = container.get(&Attributes::table);
    return rules && !rules->id && container.node().is_list();
}

std::vector<TableUse> table_uses_in(const Value& grid) {
    std::vector<TableUse> uses;
    UseCollector collector(grid, uses);
    for (const std::uint64_t cell : decode_cells(grid).value_or(Cells())) collector.add(cell, {});
    return uses;
}

Hash content_identity(const Node& entry, const TableRules& rules) {
    return rules.by ? rules.by->hash_for(entry) : hash_value(entry);
}

}  // namespace reflectdiff
