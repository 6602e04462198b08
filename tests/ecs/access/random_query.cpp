#include "random_query.hpp"

#include <algorithm>
#include <bit>

#include "base/text.hpp"

namespace reflectdiff::access::oracle {
namespace {

constexpr Bits all_bits = archetype_count - 1;

/// A term's meaning, both by the definition and as Bevy records it.
struct Meaning {
    std::string text;
    std::array<bool, archetype_count> matches{};
    std::array<Use, archetype_count> use_on{};
    Use declared{};
    Bits tested = 0;
    std::vector<Clause> clauses{};
};

void merge(Use& into, Use other) {
    into = {into.reads | other.reads, into.writes | other.writes};
}

Meaning leaf(std::string text, Clause clause, Use use, Bits tested = 0) {
    Meaning term{.text = std::move(text), .declared = use, .tested = tested, .clauses = {clause}};
    for (Bits entity = 0; entity < archetype_count; ++entity) {
        term.matches[entity] = (entity & clause.with) == clause.with && (entity & clause.without) == 0;
        if (term.matches[entity]) term.use_on[entity] = {use.reads & entity, use.writes & entity};
    }
    return term;
}

Meaning combine(Meaning a, const Meaning& b, bool needs_both) {
    for (Bits entity = 0; entity < archetype_count; ++entity) {
        a.matches[entity] =
            needs_both ? a.matches[entity] && b.matches[entity] : a.matches[entity] || b.matches[entity];
        merge(a.use_on[entity], b.use_on[entity]);
        if (!a.matches[entity]) a.use_on[entity] = {};
    }
    merge(a.declared, b.declared);
    a.tested |= b.tested;
    if (needs_both) {
        std::vector<Clause> product;
        for (const Clause x : a.clauses) {
            for (const Clause y : b.clauses) product.push_back({x.with | y.with, x.without | y.without});
        }
        a.clauses = product;
    } else {
        a.clauses.insert(a.clauses.end(), b.clauses.begin(), b.clauses.end());
    }
    a.text = '(' + a.text + ", " + b.text + ')';
    return a;
}

Meaning wrapped(const std::string& name, Meaning inner) {
    inner.text = name + '<' + inner.text + '>';
    return inner;
}

Meaning random_leaf(std::mt19937& random, bool is_data) {
    const std::size_t index = random() % 16 == 0 ? 5 : random() % 5;
    const Bits bit = 1U << index;
    const std::string name(component_names.at(index));
    const auto roll = random() % 20;
    if (!is_data) {
        if (roll < 7) return leaf("With<" + name + '>', {bit, 0}, {});
        if (roll < 16) return leaf("Without<" + name + '>', {0, bit}, {});
        return roll < 19 ? leaf("Changed<" + name + '>', {bit, 0}, {bit, 0}) : leaf("Allow<" + name + '>', {}, {}, bit);
    }
    if (roll < 7) return leaf('&' + name, {bit, 0}, {bit, 0});
    if (roll < 15) return leaf("&mut " + name, {bit, 0}, {bit, bit});
    if (roll == 15) return leaf("Has<" + name + '>', {}, {}, bit);
    if (roll == 16) return leaf("EntityRef", {}, {all_bits, 0});
    if (roll == 17) return leaf("EntityMut", {}, {all_bits, all_bits});
    if (roll == 18) return leaf("EntityRefExcept<" + name + '>', {}, {all_bits ^ bit, 0});
    return leaf("EntityMutExcept<" + name + '>', {}, {all_bits ^ bit, all_bits ^ bit});
}

Meaning random_term(std::mt19937& random, bool is_data, int depth) {
    const auto roll = depth == 0 ? 0 : random() % 8;
    if (roll < 3) return random_leaf(random, is_data);
    Meaning first = random_term(random, is_data, depth - 1);
    if (roll == 3 && is_data) {
        first.matches.fill(true);
        first.clauses = {Clause{}};
        return wrapped("Option", first);
    }
    const Meaning second = random_term(random, is_data, depth - 1);
    return roll > 4 ? combine(first, second, true) : wrapped(is_data ? "AnyOf" : "Or", combine(first, second, false));
}

Bits random_list(std::mt19937& random, std::size_t draws) {
    Bits bits = 0;
    for (std::size_t i = 0; i < draws; ++i) bits |= 1U << random() % 5;
    return bits;
}

std::string list_text(Bits bits) {
    std::vector<std::string> names;
    for (std::size_t index = 0; index < component_names.size(); ++index) {
        if ((bits >> index & 1U) != 0) names.emplace_back(component_names.at(index));
    }
    return '[' + join(names, ", ") + ']';
}

}  // namespace

RandomQuery::RandomQuery(std::mt19937& random) {
    const Meaning data_part = random_term(random, true, 2);
    const Meaning filter_part = random_term(random, false, 2);
    Meaning query = combine(data_part, filter_part, true);
    Bits mentioned = query.tested;
    for (const Clause clause : query.clauses) mentioned |= clause.with | clause.without;
    if ((mentioned & disabled_bit) == 0) query = combine(query, leaf("", {0, disabled_bit}, {}), true);
    data = data_part.text;
    filter = filter_part.text;
    use_on = query.use_on;
    declared = query.declared;
    clauses = query.clauses;
}

Bits bevy_conflict(const RandomQuery& a, const RandomQuery& b) {
    for (const Clause x : a.clauses) {
        for (const Clause y : b.clauses) {
            if (((x.with & y.without) | (y.with & x.without)) == 0) return clash_of(a.declared, b.declared);
        }
    }
    return 0;
}

RandomInvariants::RandomInvariants(std::mt19937& random, int count) : yaml("invariants:\n") {
    static constexpr std::array kinds{"all_of", "any_of", "none_of", "at_most_one_of", "only", "atomic", "disjoint"};
    is_legal.fill(true);
    for (int i = 0; i < count; ++i) {
        const std::size_t kind = random() % kinds.size();
        const bool is_shorthand = kind >= 5;
        const bool needs_all = !is_shorthand && random() % 4 == 0;
        const Bits object = random_list(random, 2 + random() % 2);
        const Bits subject = is_shorthand ? object : random_list(random, 1 + random() % 2);
        const std::string premise = (needs_all ? "if_all: " : "if_any: ") + list_text(subject) + ", ";
        yaml += "- {" + (is_shorthand ? "" : premise) + kinds.at(kind) + ": " + list_text(object) + "}\n";
        for (Bits entity = 0; entity < archetype_count; ++entity) {
            const int present = std::popcount(entity & object);
            const bool has_all = (entity & object) == object;
            const std::array holds{has_all, present > 0, present == 0, present <= 1, (entity & ~object) == 0,
                                   has_all, present <= 1};
            const bool applies = needs_all ? (entity & subject) == subject : (entity & subject) != 0;
            if (applies && !holds.at(kind)) is_legal[entity] = false;
        }
    }
}

}  // namespace reflectdiff::access::oracle
