#include "schema/integrity.hpp"

#include <map>

#include <fmt/format.h>

#include "base/text.hpp"
#include "reflect/encoded_grid.hpp"
#include "reflect/tables.hpp"
#include "reflect/uniqueness.hpp"
#include "schema/hierarchy.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

class IntegrityCheck {
public:
    IntegrityCheck(const Document& document, const std::unordered_set<std::string>& former_ids)
        : document_(document), former_ids_(former_ids) {}

    std::vector<Defect> run(const Value& root) {
        for_each_definition(root,
                            [&](const Value& container, const LazyPath& lazy_path) { define(container, lazy_path); });
        // A reference that `defines` its space too gives the id of something that stands outside the list of entities.
        for_each_reference(root, {}, [&](const Reference& reference) {
            if (!reference.is_key && reference.value.get(&Attributes::defines))
                ids_[reference.space].insert(key_name(reference.scalar));
        });
        for_each_reference(root, {}, [&](const Reference& reference) { refer(reference); });
        if (!former_ids_.empty()) {
            for_each_possible_reference(root, {}, [&](const Reference& reference) {
                if (former_ids_.contains(key_name(reference.scalar))) refer(reference);
            });
        }
        for (const auto& entry : hierarchies_) {
            entry.second.check([&](Defect::Kind kind, std::vector<std::string> ids, std::string message,
                                   const Hierarchy::Statement& where) {
                report({kind, entry.first, std::move(ids), {std::move(message), {}, where.path}}, where.source);
            });
        }
        for_each_grid(root, {}, [&](const Value& grid, const LazyPath& lazy_path) { check_grid(grid, lazy_path); });
        for_each_with(Feature::unique, root, {},
                      [&](const Value& list, const LazyPath& lazy_path) { check_uniqueness(list, lazy_path); });
        // Most files have no table, and to find that out is far quicker than to look for its uses.
        if (!find_tables(root, TableUses::left_out).empty()) {
            for (const Table& table : find_tables(root)) check_table(table);
        }
        return std::move(defects_);
    }

private:
    void report(Defect defect, std::string_view source) {
        if (!lines_) lines_.emplace(document_.source());
        defect.diagnostic.place = lines_->place(document_.source().span_of(source));
        defects_.push_back(std::move(defect));
    }

    void define(const Value& container, const LazyPath& lazy_path) {
        const std::string& space = *container.defines();
        std::unordered_set<std::string>& ids = ids_[space];
        const auto& owner_path = container.get(&Attributes::owner);
        for (std::size_t i = 0; i < container.size(); ++i) {
            const EntityId id = id_of(container, i);
            const Node& entity = container.node().value(i);
            const auto path = [&] { return to_string(lazy_path.into(container, i).path()); };
            if (!ids.insert(id.text).second) {
                report({Defect::Kind::duplicate,
                        space,
                        {id.text},
                        {fmt::format("duplicate id: {} is defined twice", id.text), {}, path()}},
                       id.token.empty() ? entity.source() : id.token);
            }
            if (const std::optional<Node> owner = owner_path ? find_at(entity, *owner_path) : std::nullopt)
                hierarchies_[space].add_owner(id.text, key_name(unwrapped(*owner)), {owner->source(), path()});
        }
    }

    void refer(const Reference& reference) {
        // With no definitions at all, the file is a part of a world, and its references lead elsewhere.
        if (ids_.empty()) return;
        const std::string id = reference.id();
        const bool names_nobody = !reference.is_key && reference.value.refers_to_none();
        const bool is_defined = !names_nobody && ids_[reference.space].contains(id);
        if (!reference.is_key && reference.value.relation())
            hierarchies_[reference.space].add(enclosing_id(reference.lazy_path), reference, is_defined);
        if (names_nobody || is_defined) return;
        const std::string what =
            reference.space == entity_space ? "no entity has" : "none of the " + reference.space + " has";
        report({Defect::Kind::dangling,
                reference.space,
                {id},
                {fmt::format("dangling reference: {} the id {}", what, id), {}, to_string(reference.lazy_path.path())}},
               reference.scalar.source());
    }

    void check_uniqueness(const Value& list, const LazyPath& lazy_path) {
        std::unordered_map<std::string, std::size_t> holders;
        for (std::size_t i = 0; i < list.size(); ++i) {
            for (const std::string& value : unique_values_of(list, i)) {
                const auto [first, is_new] = holders.try_emplace(value, i);
                if (is_new) continue;
                const std::string* space = list.defines();
                report({Defect::Kind::repeated_value,
                        space ? *space : "",
                        space ? std::vector{id_of(list, i).text, id_of(list, first->second).text} : std::vector{value},
                        {fmt::format("repeated value: two elements have the {}", value),
                         {},
                         to_string(lazy_path.into(list, i).path())}},
                       list.node().value(i).source());
            }
        }
    }

    void check_table(const Table& table) {
        std::unordered_set<std::uint64_t> reported;
        for (const TableUse& use : table.uses) {
            if (!table.container || table.find(use.number) || !reported.insert(use.number).second) continue;
            report({Defect::Kind::missing_entry,
                    {},
                    {table.name},
                    {fmt::format("dangling number: no entry of this table has the number {}", use.number),
                     {},
                     to_string(table.path)}},
                   use.token);
        }
    }

    void check_encoded_grid(const Value& grid, const LazyPath& lazy_path) {
        const std::optional<std::size_t> count = declared_cell_count(grid);
        if (!count || grid.node().text().empty() || decode_cells(grid)) return;
        const std::string path = to_string(lazy_path.path());
        report({Defect::Kind::misshapen_grid,
                {},
                {path},
                {fmt::format("misshapen grid: this text does not decode to {} cells", with_commas(*count)), {}, path}},
               grid.node().source());
    }

    void check_grid(const Value& grid, const LazyPath& lazy_path) {
        if (is_encoded_grid(grid)) return check_encoded_grid(grid, lazy_path);
        const std::size_t width = grid.grid_width().value_or(0);
        const std::optional<std::size_t> height = grid.grid_height();
        // Editors leave the list empty in a layer that has no cells of this kind.
        if (width == 0 || grid.size() == 0) return;
        if (grid.size() % width == 0 && height.value_or(grid.size() / width) == grid.size() / width) return;
        const std::string expected =
            height ? fmt::format("{} by {} cells", width, *height) : fmt::format("whole rows of {} cells", width);
        const std::string path = to_string(lazy_path.path());
        report({Defect::Kind::misshapen_grid,
                {},
                {path},
                {fmt::format("misshapen grid: expected {}, found {}", expected, with_commas(grid.size())), {}, path}},
               grid.node().source());
    }

    const Document& document_;
    const std::unordered_set<std::string>& former_ids_;
    std::optional<LineIndex> lines_;
    std::map<std::string, std::unordered_set<std::string>> ids_;
    std::map<std::string, Hierarchy> hierarchies_;
    std::vector<Defect> defects_;
};

}  // namespace

std::vector<Defect> check_integrity(const Document& document, const Reflector& reflector,
                                    const std::unordered_set<std::string>& former_ids) {
    return IntegrityCheck(document, former_ids).run(reflector.root(document.root()));
}

}  // namespace reflectdiff
