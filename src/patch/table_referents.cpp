#include "patch/table_referents.hpp"

#include <algorithm>
#include <set>

#include "reflect/tables.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

/// Whether an entry keeps its number for as long as it lives.
bool has_lasting_numbers(const Table& table) {
    return table.rules().id && !table.rules().by;
}

Referents referents_for(const Table& table, const std::set<std::size_t>& entries) {
    const TableRules& rules = table.rules();
    const KeyFields fields = rules.by.value_or(KeyFields({Path()}));
    Referents referents{table.path, rules.id ? to_string(*rules.id) : "", fields.names()};
    for (const std::size_t k : entries) {
        const TableEntry& entry = table.entries[k];
        const Node& node = table.node_of(entry);
        const std::string id =
            rules.id ? KeyFields({*rules.id}).step_for(node).where[0].value : std::to_string(entry.number);
        referents.ids[id] = referent_short_hash(node, fields);
    }
    return referents;
}

/// Whether some number of `table` means something else in `other`, or nothing.
bool loses_a_number(const Table& table, const Table* other) {
    return std::ranges::any_of(table.entries, [&](const TableEntry& entry) {
        const std::optional<std::size_t> k = other ? other->find(entry.number) : std::nullopt;
        return !k || other->entries[*k].number != entry.number ||
               content_identity(table.node_of(entry), table.rules()) !=
                   content_identity(other->node_of(other->entries[*k]), table.rules());
    });
}

/// The fields of the table's scope in which uses can stand, each as a whole.
Referents holders_of_uses(const Table& table) {
    const KeyFields whole({Path()});
    Referents referents{table.scope_path, "", whole.names()};
    for (std::size_t i = 0; table.scope.node().is_map() && i < table.scope.size(); ++i) {
        const Value field = table.scope.child(i);
        if (field.node().is_container() && field.may_hold(Feature::table_use) &&
            &field.node() != &table.container->node())
            referents.ids[key_name(table.scope.node().key(i))] = referent_short_hash(field.node(), whole);
    }
    return referents;
}

}  // namespace

bool TableReferents::is_in_a_value(std::string_view text) const {
    const auto next = std::ranges::upper_bound(texts_, text.data(), {}, &std::string_view::data);
    return next != texts_.begin() && text.data() < next[-1].data() + next[-1].size();
}

void TableReferents::find_touched_tables(const Value& root) {
    std::ranges::sort(texts_, {}, &std::string_view::data);
    std::ranges::sort(edited_);
    touched_ = find_tables(root, TableUses::collected, [&](const Node& node) {
        const auto container = std::ranges::lower_bound(edited_, node.source().data());
        return (container != edited_.end() && holds_text(node, *container)) || is_in_a_value(node.source());
    });
}

std::set<std::size_t> TableReferents::entries_named(const Table& table, const Table& holder_of_uses) const {
    std::set<std::size_t> named;
    const auto add = [&](const TableUse& use) {
        if (const std::optional<std::size_t> k = table.find(use.number)) named.insert(*k);
    };
    for (const TableUse& use : holder_of_uses.uses) {
        if (is_in_a_value(use.token)) add(use);
    }
    for (const Value& grid : holder_of_uses.encoded_grids) {
        if (is_in_a_value(grid.node().source())) std::ranges::for_each(table_uses_in(grid), add);
    }
    return named;
}

std::vector<Referents> TableReferents::finish(const Value& root, const TableReferents& other) const {
    std::vector<Referents> all;
    std::map<Path, const Table*> other_by_path;
    for (const Table& table : other.touched_) {
        if (table.container) other_by_path.emplace(table.path, &table);
    }
    std::optional<std::vector<Table>> every_table;
    const auto untouched_table = [&](const std::string& name) -> const Table* {
        if (!every_table) every_table = find_tables(root, TableUses::left_out);
        const auto is_it = [&](const Table& table) { return table.name == name && table.scope_path.empty(); };
        const auto found = std::ranges::find_if(*every_table, is_it);
        return found == every_table->end() ? nullptr : &*found;
    };
    for (const Table& touched : touched_) {
        const Table* table = touched.container ? &touched : touched.scope_path.empty() ? untouched_table(touched.name) : nullptr;
        if (!table || has_lasting_numbers(*table) || is_in_a_value(table->scope.node().source())) continue;
        if (const std::set<std::size_t> named = entries_named(*table, touched); !named.empty())
            all.push_back(referents_for(*table, named));
        const auto counterpart = other_by_path.find(table->path);
        if (touched.container && loses_a_number(*table, counterpart == other_by_path.end() ? nullptr : counterpart->second))
            all.push_back(holders_of_uses(*table));
    }
    return all;
}

}  // namespace reflectdiff
