#include "merge/possible_references.hpp"

#include <fmt/format.h>

#include "diff/differ.hpp"
#include "reflect/entities.hpp"
#include "syntax/edit/text_edit.hpp"

namespace reflectdiff {

PossibleReferences::PossibleReferences(Side side, const CommonNumbering& numbering, const Reflector& reflector)
    : side_(side), numbering_(numbering), file_(numbering.inputs()[side]), locator_(file_, numbering.original(side)) {
    if (!numbering.has_entities()) return;
    const Triple roots = roots_of(numbering.inputs(), reflector);
    if (const std::optional<Change> change = diff_values(roots.base, roots[side]).change)
        collect(*change, roots[side], {});
}

void PossibleReferences::collect(const Change& change, const Value& after, const LazyPath& lazy_path) {
    if (change.op != Change::Op::descend) {
        return for_each_possible_reference(
            after, lazy_path, [&](const Reference& found) { add(id_token(found.scalar), found.lazy_path); });
    }
    for (const Change& child : change.children) {
        if (!child.after || child.op == Change::Op::move) continue;
        const LazyPath inner = lazy_path.into(after, child.new_index);
        if (!child.before && has_possible_references_as_keys(after))
            add(id_token(unwrapped(after.node().key(child.new_index))), inner);
        collect(child, after.child(child.new_index), inner);
    }
}

void PossibleReferences::add(std::string_view token, const LazyPath& lazy_path) {
    std::vector<EntityKey> entities;
    for (const auto& [space, common_ids] : numbering_.common_ids(side_)) {
        const auto id = common_ids.find(std::string(token));
        const bool is_sure_reference = space == entity_space && is_beyond_chance(token);
        if (id != common_ids.end() && !is_sure_reference && numbering_.is_in(side_, {space, id->second}))
            entities.push_back({space, id->second});
    }
    if (!entities.empty())
        written_.try_emplace(token.data(), Written{token, to_string(lazy_path.path()), std::move(entities)});
}

Diagnostic PossibleReferences::conflict(const Written& value, const EntityKey& entity, std::string_view fate) const {
    const std::string name = numbering_.name_of(entity);
    return {fmt::format("conflict: {} wrote {} here, which may be a count or may refer to {}, {}", name_of(side_),
                        value.token, name.empty() ? "an entity" : name, fate),
            locator_.place_of(value.token), value.path,
            "a schema can say which it is, with a type or with `refers` or `described`"};
}

std::vector<PossibleReferences::Endangered> PossibleReferences::endangered() const {
    const Side other = opposite(side_);
    std::vector<Endangered> found;
    for (const auto& [position, value] : written_) {
        for (const EntityKey& entity : value.entities) {
            const bool is_deleted = numbering_.is_in(Side::base, entity) && !numbering_.is_in(other, entity);
            if (!is_deleted && !numbering_.guessed(other).contains(entity)) continue;
            const std::string fate =
                fmt::format("which {} {}", name_of(other), is_deleted ? "deleted" : "may have replaced");
            found.push_back({entity, conflict(value, entity, fate)});
        }
    }
    return found;
}

PossibleReferences::Moved PossibleReferences::moved(const IdTables& indices) const {
    Moved found{file_, {}};
    std::vector<TextEdit> edits;
    for (const auto& [position, value] : written_) {
        for (const EntityKey& entity : value.entities) {
            const auto table = indices.find(entity.space);
            const std::string& id = table == indices.end() ? entity.id : table->second.at(entity.id);
            if (id == value.token) continue;
            edits.push_back({file_.source().span_of(value.token), id});
            found.conflicts.push_back(conflict(value, entity, "whose id becomes " + id));
            break;
        }
    }
    if (!edits.empty()) found.document = file_.with_text(splice(file_.source().text(), edits));
    return found;
}

}  // namespace reflectdiff
