#include "patch/references.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/number.hpp"
#include "base/text.hpp"
#include "diff/entities/renumbering.hpp"
#include "syntax/builder.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

/// Equal values must have equal hashes, so `4.0` counts as `4`.
std::string_view without_zero_fraction(const Node& scalar) {
    const std::string_view text = scalar.text();
    const std::size_t point = scalar.shape() == Shape::number ? text.find_last_not_of('0') : std::string_view::npos;
    return point != std::string_view::npos && text[point] == '.' ? text.substr(0, point) : text;
}

/// Walks two versions of a value that have the same structure, and hashes the ids that are the same in both.
class MentionHasher {
public:
    /// No id is shorter than `fewest_digits`, which is 0 if some are no numbers.
    MentionHasher(std::function<bool(std::string_view)> is_id, std::size_t fewest_digits)
        : is_id_(std::move(is_id)), fewest_digits_(fewest_digits) {}

    [[nodiscard]] Hash sum(const Node& node, const Node& twin, Hash place) const {
        if (!node.is_container()) return mention(without_zero_fraction(node), without_zero_fraction(twin), place);
        const bool text_tells_all = node.is_self_contained() && !node.dialect().has_untyped_scalars;
        if (text_tells_all && node.source().size() < fold_below && !may_hold_id(node.source())) return 0;
        const ScopedUnfold open(node);
        if (&node == &twin || node.same_bytes(twin)) return sum_of_entries(*open, *open, place);
        const ScopedUnfold open_twin(twin);
        return sum_of_entries(*open, *open_twin, place);
    }

private:
    /// Spares most small containers their parsing, by looking at their runs of digits.
    [[nodiscard]] bool may_hold_id(std::string_view text) const {
        if (fewest_digits_ == 0) return true;
        // A run that is long enough covers one of the places that are looked at.
        for (std::size_t at = fewest_digits_ - 1; at < text.size(); at += fewest_digits_) {
            if (!is_digit(text[at])) continue;
            std::size_t begin = at;
            while (begin > 0 && is_digit(text[begin - 1])) --begin;
            while (at < text.size() && is_digit(text[at])) ++at;
            if (at - begin < fewest_digits_) continue;
            const bool has_fraction =
                at + 1 < text.size() && text[at] == '.' && text[at + 1] > '0' && text[at + 1] <= '9';
            if (!has_fraction && (begin == 0 || text[begin - 1] != '.') && is_id_(text.substr(begin, at - begin)))
                return true;
        }
        return false;
    }

    [[nodiscard]] Hash mention(std::string_view text, std::string_view twin, Hash place) const {
        return text.size() >= fewest_digits_ && text == twin && is_id_(text) ? combine(place, hash_bytes(text)) : 0;
    }

    [[nodiscard]] Hash sum_of_entries(const Node& node, const Node& twin, Hash place) const {
        Hash total = 0;
        std::string scratch;
        std::string twin_scratch;
        for (std::size_t i = 0; i < std::min(node.size(), twin.size()); ++i) {
            Hash inner = place;
            if (node.is_map() && twin.is_map()) {
                const std::string_view name = key_name(node.key(i), scratch);
                total += mention(name, &node == &twin ? name : key_name(twin.key(i), twin_scratch), ~place);
                inner = combine(place, hash_bytes(name));
            }
            total += sum(node.value(i), twin.value(i), inner);
        }
        return total;
    }

    std::function<bool(std::string_view)> is_id_;
    std::size_t fewest_digits_;
};

/// Follows paths, and indexes each container on the way once.
class EntryFinder {
public:
    [[nodiscard]] const Node* find(const Node* container, const Step& step) {
        if (!container || !container->is_container()) return nullptr;
        const bool is_for_list = step.kind == Step::Kind::index || step.kind == Step::Kind::where;
        if (container->is_list() != is_for_list) return nullptr;
        if (step.kind == Step::Kind::index)
            return step.index < container->size() ? &container->value(step.index) : nullptr;
        const KeyFields key(step);
        auto known = indexes_.find({container, key.names()});
        if (known == indexes_.end())
            known = indexes_.emplace(std::pair(container, key.names()), identity_hashes(*container, key)).first;
        const Index index = known->second.first(hash_of(step));
        return index == no_index ? nullptr : &container->value(index);
    }

private:
    std::map<std::pair<const Node*, std::vector<std::string>>, HashIndex> indexes_;
};

}  // namespace

Step Referents::step_to(const std::string& id, bool in_list) const {
    if (!key.empty()) return {.kind = Step::Kind::where, .where = {{key, id}}};
    if (!in_list) return {.name = id};
    return {.kind = Step::Kind::index, .index = parse_unsigned(id).value_or(no_index)};
}

ShortHash referent_short_hash(const Node& entity, const KeyFields& fields) {
    return static_cast<ShortHash>(fields.hash_for(entity) + (entity.tag().empty() ? 0 : hash_bytes(entity.tag())));
}

Hash hash_of_mentions(const Node& root, std::span<const IdRange> ids) {
    if (ids.empty()) return 0;
    const auto is_id = [&](std::string_view text) {
        const std::optional<std::uint64_t> id = parse_unsigned(text);
        const auto range = id ? std::ranges::lower_bound(ids, *id, {}, &IdRange::last) : ids.end();
        return range != ids.end() && range->first <= *id;
    };
    return MentionHasher(is_id, std::to_string(ids[0].first).size()).sum(root, root, 0);
}

Hash hash_of_left_behind(const Node& root, const Node& renumbered, const Renumbering& renumbering) {
    const auto is_id = [&](std::string_view text) {
        return std::ranges::any_of(renumbering.spaces,
                                   [&](const RenumberedSpace& space) { return space.ids.find(text).has_value(); });
    };
    std::uint64_t lowest = ~std::uint64_t{0};
    bool are_numbers = true;
    for (const RenumberedSpace& space : renumbering.spaces) {
        for (const IdMap::Run& run : space.ids.runs()) lowest = std::min(lowest, run.from);
        are_numbers &= space.ids.names().empty();
    }
    return MentionHasher(is_id, are_numbers ? std::to_string(lowest).size() : 0).sum(root, renumbered, 0);
}

std::vector<Diagnostic> check_referents(std::span<const Referents> referents, const Node& root, IdUse use) {
    std::vector<Diagnostic> faults;
    EntryFinder finder;
    for (const Referents& group : referents) {
        const Node* container = &root;
        for (const Step& step : group.container) container = finder.find(container, step);
        std::vector<Path> paths;
        paths.reserve(group.fields.size());
        for (const std::string& field : group.fields) paths.push_back(parse_path(field));
        const KeyFields fields(std::move(paths));
        for (const auto& [id, short_hash] : group.ids) {
            Path path = group.container;
            path.push_back(group.step_to(id, container && container->is_list()));
            const Node* entity = finder.find(container, path.back());
            if (entity ? referent_short_hash(*entity, fields) == short_hash : use == IdUse::removed) continue;
            if (entity && group.key.empty() && group.fields == std::vector<std::string>{"."} && !is_integer_text(id)) {
                faults.push_back(
                    {.message = "the patch relies on all of this value, and here it differs", .path = to_string(path)});
                continue;
            }
            faults.push_back({.message = fmt::format("the patch {} {}, which may refer to this entity, but here {}",
                                                     use == IdUse::written ? "writes" : "expects", abbreviate(id, 40),
                                                     entity ? "it is not surely the same one" : "there is none"),
                              .path = to_string(path)});
        }
    }
    return faults;
}

}  // namespace reflectdiff
