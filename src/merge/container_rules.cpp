#include "merge/container_rules.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "base/number.hpp"
#include "base/text.hpp"
#include "reflect/entities.hpp"
#include "reflect/uniqueness.hpp"
#include "syntax/equality.hpp"

namespace reflectdiff {
namespace {

using SortKey = std::vector<std::string>;

SortKey sort_key_of(const Value& list, std::size_t index) {
    SortKey key;
    if (!list.get(&Attributes::sorted)) return key;
    for (const Path& path : list.get(&Attributes::sorted)->paths()) {
        const std::optional<Node> field = find_at(list.node().value(index), path);
        key.emplace_back(field ? unwrapped(*field).text() : std::string_view());
    }
    return key;
}

/// Numbers come before text.
bool sorts_before(const SortKey& a, const SortKey& b) {
    return std::ranges::lexicographical_compare(a, b, [](const std::string& first, const std::string& second) {
        const std::optional<double> x = parse_real(first);
        const std::optional<double> y = parse_real(second);
        if (x.has_value() != y.has_value()) return x.has_value();
        if (!x) return first < second;
        return *x == *y && is_integer_text(first) && is_integer_text(second) ? id_is_less(first, second) : *x < *y;
    });
}

/// The unique values that a side gave to elements which did not have them, each with the index of its element.
std::map<std::string, Index> new_unique_values(const Value& base, const Value& side, const Descent& descent) {
    std::map<std::string, Index> values;
    for (Index j = 0; j < side.size(); ++j) {
        const std::vector<std::string> old_ones =
            descent.source(j) == no_index ? std::vector<std::string>() : unique_values_of(base, descent.source(j));
        for (std::string& value : unique_values_of(side, j)) {
            if (std::ranges::find(old_ones, value) == old_ones.end()) values.emplace(std::move(value), j);
        }
    }
    return values;
}

struct PatchOperation {
    const Node* node;
    Three<std::size_t> count{};
};

std::vector<std::string_view> pointers_of(const Node& operation) {
    std::vector<std::string_view> pointers;
    for (const std::string_view field : {"path", "from"}) {
        if (const Node* pointer = operation.find(field)) pointers.push_back(pointer->text());
    }
    return pointers;
}

/// The value inside which other pointers depend on this one: itself, or the list if it adds or removes an element.
std::string_view reach_of(const Node& operation, std::string_view pointer) {
    const Node* verb = operation.find("op");
    const std::size_t slash = pointer.rfind('/');
    if (slash == std::string_view::npos || !verb || verb->text() == "replace" || verb->text() == "test") return pointer;
    const std::string_view last = pointer.substr(slash + 1);
    return last == "-" || parse_unsigned(last) ? pointer.substr(0, slash) : pointer;
}

/// For each side, the operations that it alone added or dropped. One that it edited counts as both.
Three<std::vector<const Node*>> changed_operations(const Triple& lists) {
    std::map<Hash, PatchOperation> operations;
    for (const Side side : all_files) {
        for (const Node& node : lists[side].node().children())
            ++operations.try_emplace(hash_value(node), PatchOperation{&node}).first->second.count[side];
    }
    Three<std::vector<const Node*>> changed;
    for (const auto& [hash, operation] : operations) {
        for (const Side side : ours_and_theirs) {
            if (operation.count[side] != operation.count.base && operation.count.ours != operation.count.theirs)
                changed[side].push_back(operation.node);
        }
    }
    return changed;
}

/// Whether that side has something at the path which neither of the other files has.
bool alone_changed(const Triple& maps, Side side, const Path& path) {
    const std::optional<Node> own = find_at(maps[side].node(), path);
    return std::ranges::none_of(std::array{Side::base, opposite(side)}, [&](Side file) {
        const std::optional<Node> other = find_at(maps[file].node(), path);
        return own && other ? same_value(*own, *other) : !own && !other;
    });
}

}  // namespace

bool is_sorted_on_both_sides(const Triple& lists) {
    if (!lists.ours.get(&Attributes::sorted) || !lists.ours.node().is_list()) return false;
    return std::ranges::all_of(ours_and_theirs, [&](Side side) {
        std::vector<SortKey> keys;
        for (std::size_t i = 0; i < lists[side].size(); ++i) keys.push_back(sort_key_of(lists[side], i));
        return std::ranges::is_sorted(keys, sorts_before);
    });
}

void sort_by_declared_fields(const Triple& lists, std::vector<Origin>& entries) {
    std::vector<std::pair<SortKey, Origin>> keyed;
    for (const Origin& entry : entries) {
        const auto key_in = [&](Side side) { return sort_key_of(lists[side], entry[side]); };
        const bool takes_theirs =
            entry.is_in(Side::theirs) &&
            (!entry.is_in(Side::ours) || (entry.is_in(Side::base) && key_in(Side::ours) == key_in(Side::base)));
        keyed.emplace_back(key_in(takes_theirs              ? Side::theirs
                                  : entry.is_in(Side::ours) ? Side::ours
                                                            : Side::base),
                           entry);
    }
    std::ranges::stable_sort(keyed, sorts_before, &std::pair<SortKey, Origin>::first);
    std::ranges::transform(keyed, entries.begin(), &std::pair<SortKey, Origin>::second);
}

std::optional<std::string> rivalry_for_unique_value(const Triple& lists, const Descent& ours, const Descent& theirs,
                                                    std::span<const Index> shared_inserts) {
    if (!lists.ours.get(&Attributes::unique)) return std::nullopt;
    const std::map<std::string, Index> of_ours = new_unique_values(lists.base, lists.ours, ours);
    for (const auto& [value, j] : new_unique_values(lists.base, lists.theirs, theirs)) {
        const auto rival = of_ours.find(value);
        const Index counterpart = theirs.source(j) == no_index ? shared_inserts[j] : ours.heirs[theirs.source(j)];
        if (rival != of_ours.end() && rival->second != counterpart)
            return fmt::format("each side has another element with the {}, which only one may have", value);
    }
    return std::nullopt;
}

std::optional<std::string> interference_of_operations(const Triple& lists) {
    if (!lists.ours.get(&Attributes::json_patch) || !lists.ours.node().is_list()) return std::nullopt;
    const Three<std::vector<const Node*>> changed = changed_operations(lists);
    for (const Side side : ours_and_theirs) {
        std::map<std::string_view, std::string_view> reaches;
        for (const Node* operation : changed[side]) {
            for (const std::string_view pointer : pointers_of(*operation))
                reaches.emplace(reach_of(*operation, pointer), pointer);
        }
        for (const Node* operation : changed[opposite(side)]) {
            for (const std::string_view pointer : pointers_of(*operation)) {
                for (std::size_t end = pointer.find('/'); end != std::string_view::npos;
                     end = pointer.find('/', end + 1)) {
                    if (const auto reach = reaches.find(pointer.substr(0, end)); reach != reaches.end())
                        return fmt::format("the operation of {} on {} may change what {} means by {}", name_of(side),
                                           reach->second, name_of(opposite(side)), pointer);
                }
            }
        }
    }
    return std::nullopt;
}

std::optional<std::string> loss_of_last_element(const Triple& lists, const Descent& ours, const Descent& theirs) {
    if (!lists.ours.get(&Attributes::nonempty) || lists.ours.size() == 0 || lists.theirs.size() == 0)
        return std::nullopt;
    const auto keeps_none = [](const Descent& own, const Descent& other) {
        return std::ranges::all_of(own.alignment.sources,
                                   [&](Index base) { return base != no_index && other.heirs[base] == no_index; });
    };
    if (!keeps_none(ours, theirs) || !keeps_none(theirs, ours)) return std::nullopt;
    return "each side deleted what the other left of this, and it may not be empty";
}

std::optional<std::string> broken_dependency(const Triple& maps) {
    for (const Side side : ours_and_theirs) {
        const Value& map = maps[side];
        for (std::size_t i = 0; map.node().is_map() && !map.is_bare() && i < map.size(); ++i) {
            const auto& paths = map.child(i).get(&Attributes::depends);
            if (!paths) continue;
            const Path field{key_step(map.node().key(i))};
            for (const Path& path : *paths) {
                if (alone_changed(maps, opposite(side), path) && alone_changed(maps, side, field))
                    return fmt::format("{} changed {}, which depends on {}, and {} changed that", name_of(side),
                                       to_string(field), to_string(path), name_of(opposite(side)));
            }
        }
    }
    return std::nullopt;
}

}  // namespace reflectdiff
