// Maps, keyed lists and lists of a fixed shape are followed entry by entry. In any other list, which element is which
// is the very question that the merger may have got wrong. There the check goes by facts, which need no pairing: "a
// thing named Door has a scalar 5 at hp". What a side added must be in the result, and each fact there must be a
// side's.
#include "merge/audit.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/text.hpp"
#include "diff/alignment.hpp"
#include "diff/differ.hpp"
#include "reflect/identity_marks.hpp"
#include "reflect/tables.hpp"
#include "syntax/equality.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

enum Audited : std::uint8_t { in_base, in_own, in_other, in_result };
constexpr std::array all_audited{in_base, in_own, in_other, in_result};
/// A value in the four files; nothing where a file lacks it.
using AuditedValues = std::array<std::optional<Value>, 4>;
using Fault = std::optional<Path>;

bool are_identical(const std::optional<Value>& a, const std::optional<Value>& b) {
    return a && b ? same_value(a->node(), b->node()) : !a && !b;
}

/// Leaves out what is derived or within a tolerance.
bool mean_the_same(const std::optional<Value>& a, const std::optional<Value>& b) {
    if (!a || !b) return !a && !b;
    const std::optional<Change> change = diff_values(*a, *b).change;
    return !change || tally(*change).real() == 0;
}

bool has_lines(const Node& node) {
    return node.shape() == Shape::string && (contains(node.text(), '\n') || contains(node.source(), '\n'));
}

using Facts = std::unordered_set<Hash>;

/// Text of several lines may be merged from both sides, so its facts are its words.
void collect_facts(const Value& value, Hash path, Facts& facts) {
    if (value.is_derived() || value.get(&Attributes::counts) || value.noise() || value.tolerance()) return;
    if (has_lines(value.node())) {
        const std::string words = replace_all(value.node().text(), "\n", " ");
        for (const std::string_view word : split(words, ' '))
            facts.insert(combine(path, hash_scalar(Shape::string, word)));
    } else if (!value.node().is_container()) {
        facts.insert(combine(path, hash_scalar(value.node().shape(), value.node().text())));
    }
    const ScopedUnfold unfolded(value.node());
    const Value open = value.with_node(*unfolded);
    for (std::size_t i = 0; i < open.size(); ++i)
        collect_facts(open.child(i), combine(path, unfolded->is_map() ? hash_bytes(key_name(unfolded->key(i))) : 0),
                      facts);
}

bool facts_agree(const std::array<Facts, 4>& facts) {
    const auto was_there_or_arrived = [&](Hash fact) {
        return facts[in_base].contains(fact) || facts[in_result].contains(fact);
    };
    const auto is_of_a_side = [&](Hash fact) { return facts[in_own].contains(fact) || facts[in_other].contains(fact); };
    return std::ranges::all_of(facts[in_own], was_there_or_arrived) &&
           std::ranges::all_of(facts[in_result], is_of_a_side);
}

Fault check(const AuditedValues& values);

Fault inside(Step step, Fault fault) {
    if (fault) fault->insert(fault->begin(), std::move(step));
    return fault;
}

std::size_t size_of(const std::optional<Value>& container) {
    return container ? container->size() : 0;
}

/// Whether any two neighbours that `own` put in another order have their old one in the result.
bool undoes_a_move(const AuditedValues& lists, const std::vector<HashIndex>& identities) {
    const Value& list = *lists[in_own];
    if (list.node().is_map() || list.defines() || list.get(&Attributes::unordered) ||
        list.get(&Attributes::derived_order))
        return false;
    std::optional<std::pair<Index, Index>> previous;
    for (const Hash identity : identities[in_own].hashes()) {
        const auto is_unique = [&](const HashIndex& index) {
            return index.first(identity) != no_index && index.is_unique(index.first(identity));
        };
        if (!std::ranges::all_of(identities, is_unique)) continue;
        const std::pair places(identities[in_base].first(identity), identities[in_result].first(identity));
        if (previous && places.first < previous->first && places.second < previous->second) return true;
        previous = places;
    }
    return false;
}

Fault check_by_key(const AuditedValues& containers, const KeyFields& fields) {
    std::vector<HashIndex> keys;
    for (const auto& container : containers)
        keys.emplace_back(container ? identity_hashes(container->node(), fields) : std::vector<Hash>());
    for (const Audited file : all_audited) {
        for (Index i = 0; i < keys[file].hashes().size(); ++i) {
            const Hash key = keys[file].hashes()[i];
            const auto has_it = [&](const HashIndex& index) { return index.first(key) != no_index; };
            const auto repeats_it = [&](const HashIndex& index) {
                return has_it(index) && !index.is_unique(index.first(key));
            };
            if (std::any_of(keys.begin(), keys.begin() + file, has_it) || std::ranges::any_of(keys, repeats_it))
                continue;
            AuditedValues entries;
            for (const Audited holder : all_audited) {
                if (has_it(keys[holder])) entries[holder] = containers[holder]->child(keys[holder].first(key));
            }
            if (Fault fault = check(entries))
                return inside(Steps(containers[file]->node(), fields.empty() ? nullptr : &fields, false)(i),
                              std::move(fault));
        }
    }
    return undoes_a_move(containers, keys) ? Fault(Path()) : std::nullopt;
}

/// Follows each cell of the result back by its x and y. A list that is no grid is one row.
Fault check_by_place(const AuditedValues& lists) {
    const auto width = [&](Audited file) {
        return std::max<std::size_t>(lists[file]->grid_width().value_or(lists[file]->size()), 1);
    };
    for (std::size_t cell = 0; cell < lists[in_result]->size(); ++cell) {
        AuditedValues cells;
        for (const Audited file : all_audited) {
            if (!lists[file] || cell % width(in_result) >= width(file)) continue;
            const std::size_t index = cell / width(in_result) * width(file) + cell % width(in_result);
            if (index < lists[file]->size()) cells[file] = lists[file]->child(index);
        }
        if (Fault fault = check(cells)) return inside({.kind = Step::Kind::index, .index = cell}, std::move(fault));
    }
    return std::nullopt;
}

Fault check_by_facts(const AuditedValues& lists) {
    std::vector<HashIndex> contents;
    for (const auto& list : lists) {
        std::vector<Hash> hashes;
        for (std::size_t i = 0; i < size_of(list); ++i) hashes.push_back(hash_value(list->node().value(i)));
        contents.emplace_back(std::move(hashes));
    }
    const auto count = [&](Audited file, Hash content) {
        const Index first = contents[file].first(content);
        return first == no_index ? 0 : contents[file].is_unique(first) ? 1 : 2;
    };
    for (const Hash content : contents[in_base].hashes()) {
        const bool other_left_it = count(in_base, content) == 1 && count(in_other, content) == 1;
        if (other_left_it && count(in_own, content) < 2 && count(in_result, content) != count(in_own, content))
            return Path();
    }
    std::array<Facts, 4> facts;
    for (const Audited file : all_audited) {
        for (std::size_t i = 0; i < size_of(lists[file]); ++i) {
            const auto has_it_once = [&](Audited holder) { return count(holder, contents[file].hashes()[i]) == 1; };
            if (std::ranges::all_of(all_audited, has_it_once)) continue;
            Hash who = 0;
            for (const IdentityMark& mark : identity_marks(*lists[file], i)) {
                if (mark.kind != IdentityMark::Kind::first && mark.kind != IdentityMark::Kind::tag)
                    who += hash_bytes(mark.text);
            }
            collect_facts(lists[file]->child(i), who, facts[file]);
        }
    }
    return facts_agree(facts) && !undoes_a_move(lists, contents) ? std::nullopt : Fault(Path());
}

Fault check_lists(const AuditedValues& lists) {
    const Value& own = *lists[in_own];
    // An entry of such a table counts only through the numbers that name it, which are checked where they stand.
    if (is_table_by_index(own)) return std::nullopt;
    if (const KeyFields* key = declared_key(own, *lists[in_result]); key && !is_wrapper(own.node()))
        return check_by_key(lists, *key);
    const auto has_own_size = [&](const auto& list) { return list && list->size() == own.size(); };
    const bool kept_length = std::ranges::all_of(lists, has_own_size);
    if (own.grid_width() || is_wrapper(own.node())) return check_by_place(lists);
    Fault by_place = kept_length ? check_by_place(lists) : std::nullopt;
    if (kept_length && !by_place) return std::nullopt;
    const auto is_numbers = [](const auto& list) {
        return std::ranges::all_of(list->node().children(),
                                   [](const Node& node) { return node.shape() == Shape::number; });
    };
    const bool is_vector = kept_length && !own.may_hold_references() && !own.get(&Attributes::unordered) &&
                           std::ranges::all_of(lists, is_numbers);
    return is_vector ? by_place : check_by_facts(lists);
}

Fault check(const AuditedValues& values) {
    const auto& [base, own, other, result] = values;
    if (are_identical(own, base)) {
        // What the other side changed is checked in its own turn.
        return !are_identical(other, base) || mean_the_same(result, base) ? std::nullopt : Fault(Path());
    }
    if (are_identical(result, own)) return std::nullopt;
    const Value& any = own ? *own : *base;
    if ((any.is_derived() && !any.is_essential()) || any.get(&Attributes::counts)) return std::nullopt;

    if (own && result && own->node().is_container() && same_kind(own->node(), result->node())) {
        AuditedValues containers;
        for (const Audited file : all_audited) {
            if (values[file] && same_kind(values[file]->node(), own->node())) containers[file] = values[file];
        }
        Fault fault = own->node().is_map() ? check_by_key(containers, {}) : check_lists(containers);
        if (!fault || !(mean_the_same(own, base) || mean_the_same(own, result))) return fault;
    }
    if (mean_the_same(own, base) || mean_the_same(own, result)) return std::nullopt;
    if (!base || !own || !other || !result || !has_lines(base->node())) return Path();
    std::array<Facts, 4> words;
    for (const Audited file : all_audited) collect_facts(*values[file], 0, words[file]);
    return facts_agree(words) ? std::nullopt : Fault(Path());
}

}  // namespace

std::optional<Path> audit(const AuditedFiles& roots) {
    return check({roots.base, roots.own, roots.other, roots.result});
}

}  // namespace reflectdiff
