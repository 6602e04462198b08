#include "diff/alignment.hpp"

#include <algorithm>
#include <list>

#include "base/parallel.hpp"
#include "base/text.hpp"
#include "diff/likeness.hpp"
#include "diff/sequence.hpp"
#include "diff/subsequence.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff {
namespace {

Alignment align_identities(const Node& before, const Node& after, const KeyFields& fields) {
    std::optional<HashIndex> old_ids;
    std::vector<Hash> new_ids;
    constexpr std::size_t bytes_per_entry = 16;
    run_both(
        bytes_per_entry * std::min(before.size(), after.size()),
        [&] { old_ids.emplace(identity_hashes(before, fields)); }, [&] { new_ids = identity_hashes(after, fields); });
    Alignment alignment{.sources = old_ids->pair_in_order(new_ids), .repeats = old_ids->has_repeats()};
    // Only among the new entries that found no partner can there be further repeats.
    std::vector<Hash> inserted;
    for (std::size_t j = 0; j < new_ids.size(); ++j) {
        if (alignment.sources[j] != no_index) continue;
        alignment.repeats |= old_ids->first(new_ids[j]) != no_index;
        inserted.push_back(new_ids[j]);
    }
    alignment.repeats |= inserted.size() > 1 && HashIndex(std::move(inserted)).has_repeats();
    return alignment;
}

/// For a few letters, a loop is quicker than the call to memcmp that `==` makes.
bool is_same_short_text(std::string_view a, std::string_view b) {
    return a.size() == b.size() && std::ranges::mismatch(a, b).in1 == a.end();
}

/// Whether two small maps have the same distinct strings as keys, in the same order, as two versions of a struct do.
bool have_same_fields(const Node& before, const Node& after) {
    constexpr std::size_t most_fields = 16;
    const std::span<const Node> old_entries = before.children();
    const std::span<const Node> new_entries = after.children();
    if (old_entries.size() != new_entries.size() || old_entries.size() > 2 * most_fields) return false;
    std::array<std::string_view, most_fields> names;
    for (std::size_t i = 0; 2 * i < old_entries.size(); ++i) {
        const Node& old_key = old_entries[2 * i];
        const Node& new_key = new_entries[2 * i];
        if (old_key.shape() != Shape::string || old_key.decoration() || new_key.decoration() ||
            new_key.shape() != Shape::string || old_key.form() != new_key.form())
            return false;
        const std::string_view name = names[i] = old_key.text();
        const auto is_repeat = [&](std::string_view earlier) { return is_same_short_text(earlier, name); };
        if (!is_same_short_text(name, new_key.text()) || std::any_of(names.begin(), names.begin() + i, is_repeat))
            return false;
    }
    return true;
}

Alignment align_maps(const Node& before, const Node& after) {
    if (have_same_fields(before, after)) return {.sources = align_positions(before.size(), after.size()).sources};
    Alignment alignment = align_identities(before, after, {});
    if (before.dialect().values_are_json || after.dialect().values_are_json) return alignment;
    for (std::size_t j = 0; j < after.size(); ++j) {
        Index& source = alignment.sources[j];
        if (source != no_index && !same_key(before.key(source), after.key(j))) source = no_index;
    }
    return alignment;
}

Alignment align_by_fields(const Node& before, const Node& after, const KeyFields& fields, bool ordered) {
    Alignment alignment = align_identities(before, after, fields);
    alignment.pairing = Pairing::fields;
    alignment.fields = std::make_shared<const KeyFields>(fields);
    if (ordered) alignment.stays = longest_rising(alignment.sources);
    return alignment;
}

/// The entries that an alignment leaves without a partner.
struct Leftovers {
    Leftovers(const Node& before, const Node& after, const Alignment& alignment) {
        std::vector<bool> kept(before.size());
        for (Index j = 0; j < after.size(); ++j) {
            if (alignment.sources[j] != no_index) kept[alignment.sources[j]] = true;
            if (alignment.sources[j] == no_index) added.push_back(&after.value(j));
        }
        for (Index i = 0; i < before.size(); ++i) {
            if (!kept[i]) removed.push_back(&before.value(i));
        }
    }

    std::vector<const Node*> removed;
    std::vector<const Node*> added;
};

/// Whether the elements have this field, going by a few of them.
bool seems_to_have(const Node& list, std::string_view field) {
    for (const std::size_t index : {std::size_t{0}, list.size() / 2, list.size() - 1}) {
        if (index >= list.size()) continue;
        const ScopedUnfold element(list.value(index));
        const Node* value = element->find(field);
        if (!value || (value->shape() != Shape::string && value->shape() != Shape::number)) return false;
    }
    return true;
}

/// Tries the fields that usually identify things. One will do if it is unique on both sides.
std::optional<Alignment> guess_key(const Node& before, const Node& after, bool ordered) {
    if (before.size() == 0 || after.size() == 0 || !before.value(0).is_map() || !after.value(0).is_map())
        return std::nullopt;
    const ScopedUnfold sample(before.value(0));
    for (const std::string_view field : usual_key_fields) {
        if (!sample->find(field) || !seems_to_have(before, field) || !seems_to_have(after, field)) continue;
        Alignment alignment = align_by_fields(before, after, KeyFields({{{.name = std::string(field)}}}), ordered);
        if (alignment.repeats) continue;
        // Names get edited, and ids get renumbered. If that seems to be what happened, it reads better as an edit.
        const Leftovers rest(before, after, alignment);
        const bool nothing_shared = rest.removed.size() == before.size();
        if (lower_case(field) != "name" && !nothing_shared) return alignment;
        const std::vector<Index> edited = pair_strays(rest.removed, rest.added);
        if (std::ranges::count(edited, no_index) == std::ssize(edited) &&
            !(nothing_shared && before.size() == 1 && after.size() == 1))
            return alignment;
    }
    return std::nullopt;
}

/// Under a tolerance one hash covers many values, so each member takes the first free one that it does equal. Sets
/// mostly keep their order, and the search gives up after a while, so this stays near linear.
std::vector<Index> pair_tolerantly(const Value& before, const Value& after, const HashIndex& old_members,
                                   std::span<const Hash> new_members, const ValuesEqual& equal) {
    constexpr std::size_t most_tries = 2048;
    std::unordered_map<Hash, std::list<Index>> free;
    for (Index i = 0; i < before.size(); ++i) free[old_members.hashes()[i]].push_back(i);
    std::vector<Index> sources(after.size(), no_index);
    for (std::size_t j = 0; j < after.size(); ++j) {
        std::list<Index>& candidates = free[new_members[j]];
        auto candidate = candidates.begin();
        for (std::size_t tries = 0; candidate != candidates.end() && tries < most_tries; ++candidate, ++tries) {
            if (!equal(before.child(*candidate), after.child(j))) continue;
            sources[j] = *candidate;
            candidates.erase(candidate);
            break;
        }
    }
    return sources;
}

Alignment align_members(const Value& before, const Value& after, Hasher& hasher, const ValuesEqual& equal) {
    const HashIndex old_members(hasher.elements(before, 0, before.size()));
    const std::vector<Hash> new_members = hasher.elements(after, 0, after.size());
    Alignment alignment{
        .pairing = Pairing::members, .sources = old_members.pair_in_order(new_members), .repeats = true};
    if (hasher.met_tolerance()) alignment.sources = pair_tolerantly(before, after, old_members, new_members, equal);
    const Leftovers rest(before.node(), after.node(), alignment);
    // Members have no places that could show which became which, so less likeness has to do.
    constexpr double half_the_values = 0.6;
    const std::vector<Index> edited = pair_strays(rest.removed, rest.added, half_the_values);
    for (std::size_t k = 0; k < edited.size(); ++k) {
        if (edited[k] == no_index) continue;
        alignment.sources[rest.added[k] - &after.node().value(0)] =
            static_cast<Index>(rest.removed[edited[k]] - &before.node().value(0));
    }
    return alignment;
}

}  // namespace

bool has_fixed_shape(const Value& list) {
    if (is_wrapper(list.node())) return true;
    if (list.get(&Attributes::unordered) || list.get(&Attributes::key)) return false;
    const Kind kind = list.kind();
    return (kind != Kind::list && kind != Kind::set && kind != Kind::opaque) || list.get(&Attributes::positional);
}

const KeyFields* declared_key(const Value& before, const Value& after) {
    const auto& key = before.get(&Attributes::key);
    if (!key) return nullptr;
    const auto has_a_field = [&](const Node& element) {
        const ScopedUnfold open(element);
        return std::ranges::any_of(key->paths(), [&](const Path& path) { return find_at(*open, path).has_value(); });
    };
    const bool is_of_use = before.defines() || before.size() + after.size() == 0 ||
                           std::ranges::any_of(before.node().children(), has_a_field) ||
                           std::ranges::any_of(after.node().children(), has_a_field);
    return is_of_use ? &*key : nullptr;
}

std::optional<Alignment> align_by_key(const Value& before, const Value& after) {
    if (before.node().is_map()) return align_maps(before.node(), after.node());
    const bool ordered = !before.get(&Attributes::unordered);
    const KeyFields* key = declared_key(before, after);
    if (!key) return guess_key(before.node(), after.node(), ordered);
    Alignment alignment = align_by_fields(before.node(), after.node(), *key, ordered);
    const auto& tiebreak = before.get(&Attributes::tiebreak);
    if (!alignment.repeats || !tiebreak) return alignment;
    std::vector<Path> longer_key = key->paths();
    longer_key.push_back(*tiebreak);
    return align_by_fields(before.node(), after.node(), KeyFields(std::move(longer_key)), ordered);
}

Alignment align(const Value& before, const Value& after, Hasher& hasher, const ValuesEqual& equal) {
    if (before.node().is_list() && has_fixed_shape(before)) {
        std::optional<Alignment> cells = align_resized_grids(before, after);
        return cells ? std::move(*cells) : align_positions(before.size(), after.size());
    }
    if (std::optional<Alignment> keyed = align_by_key(before, after)) return std::move(*keyed);
    return before.get(&Attributes::unordered) ? align_members(before, after, hasher, equal)
                                              : align_sequences(before, after, hasher, equal);
}

}  // namespace reflectdiff
