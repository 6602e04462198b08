#include "patch/references.hpp"

#include <algorithm>
#include <bitset>

#include <fmt/format.h>

#include "base/number.hpp"
#include "base/platform/digit_runs.hpp"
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

/// Whether each integer in the container stands in its text in decimal digits.
bool shows_all_digits(const Node& node) {
    if (!node.is_self_contained()) return false;
    if (!node.dialect().has_untyped_scalars || node.dialect().scalars_are_text) return true;
    return !contains(node.source(), "0x") && !contains(node.source(), "0o");
}

/// Says whether a text is one of some ids. Most are turned away by their last digits alone.
class IdTest {
public:
    explicit IdTest(std::span<const IdRange> ids) : ids_(ids) {
        for (const IdRange& range : ids) {
            for (std::uint64_t k = 0; k < endings && k <= range.last - range.first; ++k)
                has_ending_[(range.first + k) % endings] = true;
        }
    }

    bool operator()(std::string_view text) const {
        std::size_t ending = 0;
        for (const char c : text.substr(text.size() - std::min(text.size(), ending_digits)))
            ending = (10 * ending) + static_cast<unsigned char>(c - '0');
        if (ending >= endings || !has_ending_[ending]) return false;
        const std::optional<std::uint64_t> id = parse_unsigned(text);
        const auto range = id ? std::ranges::lower_bound(ids_, *id, {}, &IdRange::last) : ids_.end();
        return range != ids_.end() && range->first <= *id;
    }

private:
    static constexpr std::size_t ending_digits = 4;
    static constexpr std::size_t endings = 10'000;

    std::span<const IdRange> ids_;
    std::bitset<endings> has_ending_;
};

/// Walks two versions of a value that have the same structure, and hashes the ids that are the same in both.
class MentionHasher {
public:
    /// No id is shorter than `fewest_digits`, which is 0 if some are no numbers.
    MentionHasher(std::function<bool(std::string_view)> is_id, std::size_t fewest_digits)
        : is_id_(std::move(is_id)), fewest_digits_(fewest_digits) {}

    [[nodiscard]] Hash sum(const Node& node, const Node& twin, Hash place) const {
        if (!node.is_container()) return mention(without_zero_fraction(node), without_zero_fraction(twin), place);
        if (node.source().size() < fold_below && shows_all_digits(node) && !may_hold_id(node.source())) return 0;
        const ScopedUnfold open(node);
        if (&node == &twin || node.same_bytes(twin)) return sum_of_entries(*open, *open, place);
        const ScopedUnfold open_twin(twin);
        return sum_of_entries(*open, *open_twin, place);
    }

private:
    /// Spares most small containers their parsing, by looking at their runs of digits.
    [[nodiscard]] bool may_hold_id(std::string_view text) const {
        if (fewest_digits_ == 0) return true;
        for (std::string_view rest = text, run; !(run = platform::find_digit_run(rest, fewest_digits_)).empty();) {
            rest = {run.data() + run.size(), text.data() + text.size()};
            const bool has_fraction = rest.size() > 1 && rest[0] == '.' && rest[1] > '0' && rest[1] <= '9';
            if (!has_fraction && (run.data() == text.data() || run.data()[-1] != '.') && is_id_(run)) return true;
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
    return MentionHasher(IdTest(ids), std::to_string(ids[0].first).size()).sum(root, root, 0);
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
        for (const std::string& field : group.fields) paths.push_back(parse_key_field(field));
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
