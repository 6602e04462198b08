#include "merge/ranks.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "diff/subsequence.hpp"
#include "merge/order.hpp"
#include "merge/version.hpp"
#include "reflect/entities.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

std::optional<std::string> id_at(const Node& entity, const Path& path) {
    const std::optional<Node> id = find_at(entity, path);
    return id ? std::optional(key_name(unwrapped(*id))) : std::nullopt;
}

std::optional<std::map<std::string, std::size_t>> children_listed_by(const Roster& roster, const std::string& parent,
                                                                     const Formula& formula) {
    const Roster::Member* member = roster.find(parent);
    if (!member) return std::nullopt;
    std::map<std::string, std::size_t> places;
    std::size_t place = 0;
    for_each_reference(roster.value_of(*member), {}, [&](const Reference& reference) {
        if (reference.is_key || !reference.value.relation() || !reference.value.relation()->children) return;
        places.emplace(reference.id(), place);
        const Roster::Member* child = formula.stands_for ? roster.find(reference.id()) : nullptr;
        if (const auto other = child ? id_at(roster.value_of(*child).node(), *formula.stands_for) : std::nullopt)
            places.emplace(*other, place);
        ++place;
    });
    return places.empty() ? std::nullopt : std::optional(std::move(places));
}

/// Whether the ranks rise in the order of `places`, which has a place for each sibling.
bool ranks_follow(const Family& family, const std::map<std::string, std::size_t>& places) {
    const auto is_out_of_order = [&](const Sibling& a, const Sibling& b) {
        return a.rank == b.rank || places.at(a.id) > places.at(b.id);
    };
    return std::ranges::adjacent_find(family.siblings, is_out_of_order) == family.siblings.end();
}

bool lists_all(const Family& family) {
    return family.listed && std::ranges::all_of(family.siblings, [&](const Sibling& sibling) {
               return family.listed->contains(sibling.id);
           });
}

bool has_sound_ranks(const Family& family) {
    if (lists_all(family)) return ranks_follow(family, *family.listed);
    return std::ranges::adjacent_find(family.siblings, {}, &Sibling::rank) == family.siblings.end();
}

bool has_no_gaps(const Family& family) {
    return family.siblings.empty() || family.siblings.back().rank + 1 == family.siblings.size();
}

/// For a family that no parent lists: the order of the sides, merged as a list's would be.
std::map<std::string, std::size_t> merged_places(const Family& merged, const Three<const Family*>& files) {
    Three<std::vector<Hash>> ids;
    for (const Side side : all_files) {
        for (const Sibling& sibling : files[side]->siblings) ids[side].push_back(hash_bytes(sibling.id));
    }
    const auto descent = [&](Side side) {
        Alignment alignment{.pairing = Pairing::sequence, .sources = HashIndex(ids.base).pair_in_order(ids[side])};
        alignment.stays = longest_rising(alignment.sources);
        return Descent(std::move(alignment), ids.base.size(), Evidence::key);
    };
    const Descent ours = descent(Side::ours);
    const Descent theirs = descent(Side::theirs);
    std::vector<Index> shared_inserts = HashIndex(ids.ours).pair_in_order(ids.theirs);
    for (std::size_t j = 0; j < shared_inserts.size(); ++j) {
        if (theirs.source(j) != no_index) shared_inserts[j] = no_index;
    }
    std::map<std::string, std::size_t> places;
    for (const Origin& entry : OrderMerger(ours, theirs, shared_inserts).merge(true, true)) {
        const Side side = entry.is_in(Side::ours) ? Side::ours : Side::theirs;
        places.emplace(files[side]->siblings[entry[side]].id, places.size());
    }
    for (const Sibling& sibling : merged.siblings) places.emplace(sibling.id, places.size());
    return places;
}

void correct_family(const Family& family, const Three<const Family*>& files, std::vector<Sibling>& corrected) {
    if (!has_sound_ranks(*files.ours) || !has_sound_ranks(*files.theirs)) return;
    const bool is_listed = lists_all(family);
    const std::map<std::string, std::size_t> places = is_listed ? *family.listed : merged_places(family, files);
    if (ranks_follow(family, places)) return;
    std::vector<Sibling> in_order = family.siblings;
    std::ranges::sort(in_order, {}, [&](const Sibling& sibling) { return places.at(sibling.id); });
    // Where the sides leave gaps, those may be for siblings that other files define.
    const bool keeps_gaps = !has_no_gaps(*files.ours) || !has_no_gaps(*files.theirs);
    std::uint64_t next = 0;
    for (std::size_t k = 0; k < in_order.size(); ++k) {
        const std::uint64_t rank = is_listed    ? places.at(in_order[k].id)
                                   : keeps_gaps ? std::max(next, family.siblings[k].rank)
                                                : next;
        if (rank != in_order[k].rank) corrected.push_back({in_order[k].id, rank, in_order[k].token});
        next = rank + 1;
    }
}

}  // namespace

std::optional<Value> rank_of(const Value& entity) {
    std::vector<Value> ranks;
    for_each_with(Feature::computed, entity, {}, [&](const Value& value, const LazyPath& /*lazy_path*/) {
        if (value.formula() && value.formula()->kind == Formula::Kind::rank) ranks.push_back(value);
    });
    return ranks.size() == 1 ? std::optional(ranks[0]) : std::nullopt;
}

std::optional<std::string> parent_for_rank(const Node& entity, const Formula& formula) {
    for (const Path& path : formula.paths) {
        if (std::optional<std::string> parent = id_at(entity, path)) return parent;
    }
    return std::nullopt;
}

Families find_families(const Document& file, const Reflector& reflector) {
    const Version version(file, reflector);
    Families families;
    for (const auto& [space, roster] : version.rosters) {
        for (const Roster::Member& member : roster.members) {
            const Value entity = roster.value_of(member);
            const std::optional<Value> rank = rank_of(entity);
            const std::optional<std::uint64_t> number = rank ? parse_unsigned(id_token(rank->node())) : std::nullopt;
            if (!number) continue;
            const std::optional<std::string> parent = parent_for_rank(entity.node(), *rank->formula());
            if (!parent) continue;
            const auto [family, is_new] = families.try_emplace(space + ' ' + *parent);
            if (is_new) family->second.listed = children_listed_by(roster, *parent, *rank->formula());
            family->second.siblings.push_back({member.id, *number, id_token(rank->node())});
        }
    }
    for (auto& [parent, family] : families) std::ranges::stable_sort(family.siblings, {}, &Sibling::rank);
    return families;
}

std::vector<Sibling> corrected_ranks(const Families& merged, const Three<Families>& files) {
    static const Family nobody;
    std::vector<Sibling> corrected;
    for (const auto& [parent, family] : merged) {
        Three<const Family*> versions{};
        for (const Side side : all_files) {
            const auto found = files[side].find(parent);
            versions[side] = found == files[side].end() ? &nobody : &found->second;
        }
        correct_family(family, versions, corrected);
    }
    return corrected;
}

}  // namespace reflectdiff
