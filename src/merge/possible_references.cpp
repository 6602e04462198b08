#include "merge/possible_references.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "diff/differ.hpp"
#include "reflect/entities.hpp"
#include "syntax/edit/text_edit.hpp"

namespace reflectdiff {
namespace {

struct MovedId {
    EntityKey entity;
    std::string new_id;
};

/// By the id that the side has.
std::unordered_map<std::string, MovedId> moved_ids(const IdTables& common_ids, const IdTables& indices) {
    std::unordered_map<std::string, MovedId> moved;
    for (const auto& [space, table] : common_ids) {
        const auto final_ids = indices.find(space);
        for (const auto& [own_id, common_id] : table) {
            const std::string& new_id = final_ids == indices.end() ? common_id : final_ids->second.at(common_id);
            const bool was_rewritten = space == entity_space && is_beyond_chance(own_id);
            if (new_id != own_id && !was_rewritten) moved.try_emplace(own_id, MovedId{{space, common_id}, new_id});
        }
    }
    return moved;
}

/// Collects the text of each value that is new or changed, and of each new key.
void collect_written(const Change& change, std::vector<std::string_view>& parts) {
    if (change.op != Change::Op::descend) {
        if (change.after && change.op != Change::Op::move) parts.push_back(change.after->source());
        return;
    }
    for (const Change& child : change.children) {
        if (child.op == Change::Op::insert && change.after->is_map())
            parts.push_back(change.after->key(child.new_index).source());
        collect_written(child, parts);
    }
}

}  // namespace

PossibleReferences find_possible_references(Side side, const CommonNumbering& numbering, const IdTables& indices,
                                            const Reflector& reflector) {
    const Document& file = numbering.inputs()[side];
    PossibleReferences found{file, {}};
    const auto moved = moved_ids(numbering.common_ids(side), indices);
    if (moved.empty()) return found;
    const Triple roots = roots_of(numbering.inputs(), reflector);
    const std::optional<Change> change = diff_values(roots.base, roots[side]).change;
    if (!change) return found;

    std::vector<std::string_view> parts;
    collect_written(*change, parts);
    std::map<std::size_t, std::size_t> ends;  // Of those parts, by their starts.
    for (const std::string_view part : parts) ends[file.source().span_of(part).begin] = file.source().span_of(part).end;

    const LineIndex lines(file.source());
    std::map<std::size_t, TextEdit> edits;
    for_each_possible_reference(roots[side], {}, [&](const Reference& reference) {
        const std::string_view token = id_token(reference.scalar);
        const auto id = moved.find(std::string(token));
        if (id == moved.end()) return;
        const Span span = file.source().span_of(token);
        const auto next = ends.upper_bound(span.begin);
        if (next == ends.begin() || std::prev(next)->second < span.end) return;
        if (!edits.try_emplace(span.begin, TextEdit{span, id->second.new_id}).second) return;
        const std::string name = numbering.name_of(id->second.entity);
        found.conflicts.push_back(
            {fmt::format(
                 "conflict: {0} wrote {1} here, which may be a count or may refer to {2}, whose id {1} becomes {3}",
                 name_of(side), token, name.empty() ? "an entity" : name, id->second.new_id),
             lines.place(span), to_string(reference.trail.path()),
             "a schema can say which it is, with a type or with `refers` or `described`"});
    });
    std::vector<TextEdit> in_order;
    for (auto& entry : edits) in_order.push_back(std::move(entry.second));
    if (!in_order.empty()) found.moved = file.with_text(splice(file.source().text(), in_order));
    return found;
}

}  // namespace reflectdiff
