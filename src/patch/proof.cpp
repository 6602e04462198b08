#include "patch/proof.hpp"

#include <algorithm>
#include <cstring>

#include <fmt/format.h>

#include "base/parallel.hpp"
#include "base/platform/byte_search.hpp"
#include "base/text.hpp"
#include "syntax/equality.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

std::string value_of_field(const Node& node, const std::string& field) {
    return KeyFields({parse_key_field(field)}).step_for(node).where[0].value;
}

/// How the last key of a path ends in JSON text: `::Name"` for `components.*::Name`. Empty if that is not known.
std::string end_of_last_key(const Path& path) {
    if (path.empty() || (path.back().kind != Step::Kind::key && path.back().kind != Step::Kind::glob)) return {};
    const std::string& name = path.back().name;
    const std::string end = path.back().kind == Step::Kind::glob ? name.substr(name.rfind('*') + 1) : name;
    return !end.empty() && json_string(end).size() == end.size() + 2 ? end + '"' : "";
}

/// Spares a folded JSON entry its parsing: if only one key in it ends so, the field has that key's value or none. Gives
/// that value if it is a simple string. Taking it for the field's can only add a candidate, and never hide one.
std::optional<std::string_view> only_string_after(const Node& entry, std::string_view key_end) {
    const std::string_view text = entry.source();
    if (key_end.empty() || !entry.is_folded() || !entry.dialect().values_are_json || contains(text, '\\')) return {};
    const std::size_t key = platform::find_bytes(text, key_end);
    if (key == std::string_view::npos) return {};
    std::string_view rest = text.substr(key + key_end.size());
    const bool occurs_again = platform::find_bytes(rest, key_end) != std::string_view::npos;
    if (occurs_again || !(rest.starts_with(":\"") || rest.starts_with(": \""))) return {};
    rest.remove_prefix(rest.find('"'));
    const std::string_view quoted = rest.substr(0, rest.find('"', 1) + 1);
    const bool is_simple = std::ranges::all_of(quoted, [](char c) { return c >= ' ' && c <= '~'; });
    return is_simple ? std::optional(quoted) : std::nullopt;
}

/// The index in `earlier` of an entry with the very same text, looking from `from` on.
std::optional<std::size_t> shared_entry(const Node& entry, const Node& earlier, std::size_t& from) {
    if (!entry.is_folded()) return std::nullopt;
    constexpr std::size_t furthest = 64;
    for (std::size_t i = from; i < std::min(from + furthest, earlier.size()); ++i) {
        if (earlier.value(i).source().data() == entry.source().data()) return from = i;
    }
    return std::nullopt;
}

}  // namespace

ShortHash short_hash_of(const Node& node) {
    return static_cast<ShortHash>(hash_value(node));
}

ShortHash short_hash_without_key(const Node& entry, const KeyFields& key) {
    if (!entry.is_map()) return short_hash_of(entry);
    const ScopedUnfold open(entry);
    Hash sum = 0;
    for (std::size_t i = 0; i < open->size(); ++i) {
        const std::string name = key_name(open->key(i));
        if (std::ranges::find(key.names(), name) == key.names().end())
            sum += combine(hash_bytes(name), hash_value(open->value(i)));
    }
    return static_cast<ShortHash>(sum);
}

bool has_tag(const Node& node, std::string_view tag) {
    return tag.empty() || node.tag() == tag || (node.tag().empty() && !node.dialect().has_tags);
}

std::optional<std::string> mark_mismatch(const Proof& proof, const Node& node) {
    if (!has_tag(node, proof.tag)) {
        return fmt::format("expected {}, found {}", abbreviate(proof.tag, 60),
                           node.tag().empty() ? "no tag" : abbreviate(node.tag(), 60));
    }
    for (const auto& [field, value] : proof.marks) {
        const std::string found = value_of_field(node, field);
        if (found != value)
            return fmt::format("expected the one whose {} is {}, found {}", abbreviate(field, 60),
                               abbreviate(value, 60), abbreviate(found, 60));
    }
    return std::nullopt;
}

std::size_t shared_traits(const Proof& proof, const Node& node) {
    const auto is_shared = [&](const Condition& trait) { return value_of_field(node, trait.field) == trait.value; };
    return static_cast<std::size_t>(std::ranges::count_if(proof.traits, is_shared));
}

const HashIndex& MarkIndex::by_field(const std::string& field) {
    if (const auto known = indexes_.find(field); known != indexes_.end()) return known->second;
    constexpr std::size_t worth_searching = 1000;
    const KeyFields fields({parse_key_field(field)});
    const std::string key_end = container_.size() > worth_searching ? end_of_last_key(fields.paths()[0]) : "";
    const HashIndex* earlier = earlier_ ? &earlier_->by_field(field) : nullptr;
    std::vector<Hash> hashes(container_.size());
    const auto read = [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin, from = 0; i < end; ++i) {
            const Node& entry = container_.value(i);
            const auto shared = earlier ? shared_entry(entry, earlier_->container_, from) : std::nullopt;
            const auto value = shared ? std::nullopt : only_string_after(entry, key_end);
            hashes[i] = shared  ? earlier->hashes()[*shared]
                        : value ? combine(0, hash_bytes(*value))
                                : fields.hash_for(entry);
        }
    };
    const std::size_t half = earlier ? 0 : hashes.size() / 2;
    run_both(earlier ? 0 : container_.source().size(), [&] { read(0, half); }, [&] { read(half, hashes.size()); });
    return indexes_.emplace(field, HashIndex(std::move(hashes))).first->second;
}

std::vector<Index> MarkIndex::candidates(const Proof& proof, std::size_t most) {
    std::vector<Index> found;
    if (proof.marks.empty()) {
        for (Index i = 0; i < container_.size() && found.size() <= most; ++i) {
            if (has_tag(container_.value(i), proof.tag)) found.push_back(i);
        }
        return found;
    }
    const HashIndex& index = by_field(proof.marks[0].field);
    const Hash wanted = hash_of({.kind = Step::Kind::where, .where = {proof.marks[0]}});
    for (Index i = index.first(wanted); i != no_index && found.size() <= most; i = index.next(i)) found.push_back(i);
    return found;
}

std::optional<MarkIndex::Found> MarkIndex::find(const Proof& proof) {
    if (proof.by != Proof::By::marks && proof.by != Proof::By::traits) return std::nullopt;
    std::optional<Index> best;
    std::size_t most_shared = 0;
    bool is_tied = false;
    for (const Index candidate : candidates(proof)) {
        if (mark_mismatch(proof, container_.value(candidate))) continue;
        const std::size_t shared = shared_traits(proof, container_.value(candidate));
        if (best && shared < most_shared) continue;
        is_tied = best && shared == most_shared;
        best = candidate;
        most_shared = shared;
    }
    if (!best || is_tied || 2 * most_shared < proof.traits.size()) return std::nullopt;
    return Found{*best, proof.by == Proof::By::marks || most_shared > 1};
}

}  // namespace reflectdiff
