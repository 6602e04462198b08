#include "merge/soundness.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include <fmt/format.h>

#include "reflect/encoded_grid.hpp"
#include "reflect/entities.hpp"

namespace reflectdiff {
namespace {

std::vector<Defect> in_common_ids(std::vector<Defect> defects, const IdTables& common_ids) {
    for (Defect& defect : defects) {
        const auto table = common_ids.find(defect.space);
        if (table == common_ids.end()) continue;
        for (std::string& id : defect.ids) {
            if (const auto common = table->second.find(id); common != table->second.end()) id = common->second;
        }
    }
    return defects;
}

IdTables common_ids_of(const CommonNumbering::Settled& result) {
    IdTables common_ids;
    for (const auto& [space, table] : result.indices) {
        for (const auto& [common_id, index] : table) common_ids[space].emplace(index, common_id);
    }
    return common_ids;
}

/// Drops the defects that ours or theirs has too. `defects_of` gives those of a side, in common ids. They are kept in
/// `known` for the next call.
void keep_only_new(std::vector<Defect>& defects, std::optional<std::set<DefectIdentity>>& known,
                   const std::function<std::vector<Defect>(Side)>& defects_of) {
    if (!defects.empty() && !known) {
        known.emplace();
        for (const Side side : ours_and_theirs) {
            for (const Defect& defect : defects_of(side)) known->insert(identity_of(defect));
        }
    }
    std::erase_if(defects, [&](const Defect& defect) { return known->contains(identity_of(defect)); });
}

/// The entities that no list of children or roots names, each with the parent that it names, if any.
std::vector<Defect> unlisted_entities(const Document& file, const Reflector& reflector) {
    const Version version(file, reflector);
    std::set<EntityKey> listed;
    std::map<EntityKey, std::string> parents;
    for_each_reference(version.root, {}, [&](const Reference& reference) {
        const Attributes* relation = reference.is_key ? nullptr : reference.value.relation();
        if (relation && (relation->children || relation->roots)) listed.insert({reference.space, reference.id()});
        if (relation && relation->parent)
            parents[{reference.space, enclosing_id(reference.lazy_path).value_or("")}] = reference.id();
    });
    std::vector<Defect> unlisted;
    for (const auto& [space, roster] : version.rosters) {
        for (const Roster::Member& member : roster.members) {
            if (listed.contains({space, member.id})) continue;
            unlisted.push_back(
                {Defect::Kind::orphan, space, {member.id}, {"no parent lists this", {.file = file.source().name()}}});
            if (const auto parent = parents.find({space, member.id});
                parent != parents.end() && roster.find(parent->second))
                unlisted.back().ids.push_back(parent->second);
        }
    }
    return unlisted;
}

/// The sizes of the grids in the elements of each list, such as a map's layers, by the path of that list.
using LayerSizes = std::map<std::string, std::set<std::pair<std::size_t, std::size_t>>>;

LayerSizes sizes_of_layers(const Value& root) {
    LayerSizes sizes;
    for_each_grid(root, {}, [&](const Value& grid, const LazyPath& lazy_path) {
        const std::size_t cells = is_encoded_grid(grid) ? declared_cell_count(grid).value_or(0) : grid.size();
        if (cells > 0 && lazy_path.container && lazy_path.above->container)
            sizes[to_string(lazy_path.above->above->path())].emplace(*grid.grid_width(), cells);
    });
    return sizes;
}

}  // namespace

DefectIdentity identity_of(const Defect& defect) {
    std::vector<std::string> ids = defect.ids;
    if (defect.blames_all()) std::ranges::sort(ids);
    return {defect.kind, defect.space, std::move(ids)};
}

bool is_same_defect(const Defect& a, const Defect& b) {
    return identity_of(a) == identity_of(b);
}

/// One side resized all the layers of a map, and the other added a layer of the old size.
std::optional<Defect> SoundnessCheck::grids_that_came_apart(const Document& result) const {
    std::optional<Three<LayerSizes>> sides;
    for (const auto& entry : sizes_of_layers(reflector_.root(result.root()))) {
        const std::string& path = entry.first;
        if (entry.second.size() < 2) continue;
        if (!sides) {
            sides = {{},
                     sizes_of_layers(reflector_.root(originals_.ours.root())),
                     sizes_of_layers(reflector_.root(originals_.theirs.root()))};
        }
        const auto& ours = sides->ours[path];
        const auto& theirs = sides->theirs[path];
        const auto only_one_size = [](const auto& sizes) { return sizes.size() == 1; };
        if (only_one_size(ours) && only_one_size(theirs)) {
            return Defect{
                Defect::Kind::misshapen_grid,
                {},
                {path},
                {"misshapen grid: these layers have different sizes", {.file = result.source().name()}, path}};
        }
    }
    return std::nullopt;
}

std::vector<Defect> SoundnessCheck::undone_deletions(const CommonNumbering::Settled& result, Side winner) const {
    std::vector<Defect> defects;
    for (const EntityKey& entity : result.undeleted[winner]) {
        defects.push_back({Defect::Kind::undone_deletion,
                           entity.space,
                           {entity.id},
                           {fmt::format("{} deleted this, and {} moved it", name_of(winner), name_of(opposite(winner))),
                            {.file = originals_.ours.source().name()}}});
    }
    return defects;
}

std::vector<Defect> SoundnessCheck::orphans(const CommonNumbering::Settled& result) const {
    std::vector<Defect> defects = in_common_ids(unlisted_entities(result.document, reflector_), common_ids_of(result));
    keep_only_new(defects, orphans_of_sides_, [&](Side side) {
        return in_common_ids(unlisted_entities(originals_[side], reflector_), numbering_.common_ids(side));
    });
    return defects;
}

std::vector<Defect> SoundnessCheck::new_defects(const CommonNumbering::Settled& result) const {
    std::vector<Defect> defects =
        in_common_ids(check_integrity(result.document, reflector_, result.former_ids), common_ids_of(result));
    if (std::exchange(former_ids_, result.former_ids) != result.former_ids) defects_of_sides_.reset();
    keep_only_new(defects, defects_of_sides_, [&](Side side) {
        return in_common_ids(check_integrity(originals_[side], reflector_, result.former_ids),
                             numbering_.common_ids(side));
    });
    if (std::optional<Defect> defect = grids_that_came_apart(result.document)) defects.push_back(std::move(*defect));
    return defects;
}

}  // namespace reflectdiff
