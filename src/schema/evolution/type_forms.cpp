#include "schema/evolution/type_forms.hpp"

#include <algorithm>
#include <bitset>

#include "base/text.hpp"

namespace reflectdiff {
namespace {

using Shapes = std::bitset<static_cast<std::size_t>(Shape::map) + 1>;

Shapes shapes(std::initializer_list<Shape> list) {
    Shapes set;
    for (const Shape shape : list) set.set(static_cast<std::size_t>(shape));
    return set;
}

/// The shapes that the values of a type have in JSON.
Shapes shapes_of(const Type& declared) {
    const Type& type = declared.resolved();
    if (type.is_transparent()) return shapes_of(*type.parts[0]) | (is_newtype(type) ? Shapes() : shapes({Shape::null}));
    if (is_sequence(type)) return shapes({Shape::list});
    Shapes any_part;
    switch (type.kind) {
        case TypeKind::boolean: return shapes({Shape::boolean});
        case TypeKind::integer:
        case TypeKind::real: return shapes({Shape::number});
        case TypeKind::character:
        case TypeKind::string: return shapes({Shape::string});
        case TypeKind::entity: return shapes({Shape::number, Shape::string});
        case TypeKind::map:
        case TypeKind::type_map:
        case TypeKind::structure: return shapes({Shape::map});
        case TypeKind::enumeration:
            for (const Field& variant : type.fields) any_part |= shapes({variant.type ? Shape::map : Shape::string});
            return any_part;
        case TypeKind::one_of:
            for (const Type* part : type.parts) any_part |= shapes_of(*part);
            return any_part;
        default: return shapes({Shape::null, Shape::boolean, Shape::number, Shape::string, Shape::list, Shape::map});
    }
}

/// An alternative takes all the values of its shapes, unless it wants a certain length or certain names.
bool is_choosy(const Type& alternative) {
    const Type& type = alternative.resolved();
    return type.kind == TypeKind::enumeration || (has_fixed_length(type) && !is_newtype(type));
}

bool holds_every_integer_of(const Type& wider, const Type& narrower) {
    if (wider.is_signed == narrower.is_signed) return wider.bits >= narrower.bits;
    return wider.is_signed && wider.bits > narrower.bits;
}

}  // namespace

std::string summary_of(const Type& type) {
    return type.name.empty() ? form_of(type) : type.name;
}

std::string form_of(const Type& type) {
    std::vector<std::string> parts;
    for (const Type* part : type.parts) parts.push_back(summary_of(*part));
    switch (type.kind) {
        case TypeKind::alias: return parts[0];
        case TypeKind::structure: return "struct";
        case TypeKind::enumeration: return "enum";
        case TypeKind::one_of: return join(parts, " or ");
        case TypeKind::tuple: return '(' + join(parts, ", ") + ')';
        case TypeKind::tuple_struct: return "tuple struct (" + join(parts, ", ") + ')';
        default: return takes_anything(type) ? "any" : type.name;
    }
}

std::optional<std::size_t> fixed_length_of(const Type& sequence) {
    if (!has_fixed_length(sequence)) return std::nullopt;
    return sequence.kind == TypeKind::array ? sequence.length : sequence.parts.size();
}

std::optional<SchemaChange::Effect> effect_of_retyping(const Type& before, const Type& after) {
    using Effect = SchemaChange::Effect;
    if (before.kind == after.kind && before.bits == after.bits && before.is_signed == after.is_signed)
        return std::nullopt;
    const auto is = [&](TypeKind old_kind, TypeKind new_kind) {
        return before.kind == old_kind && after.kind == new_kind;
    };
    const bool exceeds_a_float = before.bits == 128 && !before.is_signed && after.bits == 32;
    const bool widens = (is(TypeKind::integer, TypeKind::integer) && holds_every_integer_of(after, before)) ||
                        (is(TypeKind::integer, TypeKind::real) && !exceeds_a_float) ||
                        (is(TypeKind::real, TypeKind::real) && after.bits > before.bits) ||
                        is(TypeKind::character, TypeKind::string);
    return widens ? Effect::none : is(TypeKind::integer, TypeKind::string) ? Effect::migrates : Effect::may_refuse;
}

std::vector<const Type*> alternatives_of(const Type& type) {
    return type.kind == TypeKind::one_of ? type.parts : std::vector{&type};
}

AlternativePairs pair_alternatives(const Type& before, const Type& after) {
    AlternativePairs found;
    const auto takes_the_same = [](const Type* a, const Type* b) {
        return a->resolved().kind == b->resolved().kind && shapes_of(*a) == shapes_of(*b) &&
               fixed_length_of(a->resolved()) == fixed_length_of(b->resolved());
    };
    if (before.kind == after.kind && std::ranges::equal(before.parts, after.parts, takes_the_same)) {
        for (std::size_t i = 0; i < before.parts.size(); ++i) found.pairs.emplace_back(before.parts[i], after.parts[i]);
        return found;
    }
    Shapes taken_earlier;
    for (const Type* earlier : alternatives_of(before)) {
        const std::optional<std::size_t> length = fixed_length_of(earlier->resolved());
        Shapes left = shapes_of(*earlier) & ~taken_earlier;
        if (!is_choosy(*earlier)) taken_earlier |= left;
        for (const Type* later : alternatives_of(after)) {
            const std::optional<std::size_t> new_length = fixed_length_of(later->resolved());
            const bool wants_other_length =
                length && new_length && length != new_length && !is_newtype(later->resolved());
            // A choosy one that takes the place of an earlier choosy one leaves the same values over.
            const bool is_spoken_for = is_choosy(*later) && std::ranges::any_of(found.pairs, [&](const auto& pair) {
                                           return pair.second == later && is_choosy(*pair.first);
                                       });
            if (wants_other_length || is_spoken_for || (left & shapes_of(*later)).none()) continue;
            found.pairs.emplace_back(earlier, later);
            left &= ~shapes_of(*later);
        }
        found.loses_values |= left.any();
    }
    return found;
}

}  // namespace reflectdiff
