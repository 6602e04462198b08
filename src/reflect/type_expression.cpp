// Rust's type paths may hold brackets and commas themselves, as `my::Grid<u8, 4>` does. So each part of an expression
// is first looked up whole, and taken apart only if no type has that name.
#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "reflect/type.hpp"

namespace reflectdiff {
namespace {

/// Splits at each `separator` that is outside brackets.
std::vector<std::string_view> split_outside_brackets(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    std::size_t begin = 0;
    int depth = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        depth += contains("<([", text[at]) ? 1 : contains(">)]", text[at]) ? -1 : 0;
        if (depth != 0 || text[at] != separator) continue;
        parts.push_back(trim(text.substr(begin, at - begin)));
        begin = at + 1;
    }
    if (!trim(text.substr(begin)).empty()) parts.push_back(trim(text.substr(begin)));
    return parts;
}

struct Generic {
    std::string_view name;
    TypeKind kind;
    std::size_t arguments;
};

constexpr Generic generics[] = {
    {"Option", TypeKind::option, 1}, {"Vec", TypeKind::list, 1},    {"VecDeque", TypeKind::list, 1},
    {"Set", TypeKind::set, 1},       {"HashSet", TypeKind::set, 1}, {"BTreeSet", TypeKind::set, 1},
    {"Map", TypeKind::map, 2},       {"HashMap", TypeKind::map, 2}, {"BTreeMap", TypeKind::map, 2},
    {"Box", TypeKind::alias, 1},
};

}  // namespace

std::optional<Type> TypeRegistry::scalar(std::string_view name) const {
    if (name == "any") return Type{};
    if (name == "bool") return Type{.kind = TypeKind::boolean};
    if (name == "char") return Type{.kind = TypeKind::character};
    if (name == "String") return Type{.kind = TypeKind::string};
    if (name == "TypeMap") return Type{.kind = TypeKind::type_map};
    if (name == "Entity") return Type{.kind = TypeKind::entity, .attributes = {.refers = std::string(entity_space)}};
    if (name == "f32" || name == "f64")
        return Type{.kind = TypeKind::real, .bits = lossless_ ? 0U : name == "f32" ? 32U : 64U};
    for (const unsigned bits : {8U, 16U, 32U, 64U, 128U}) {
        const bool is_integer = name.starts_with('i') || name.starts_with('u');
        if (is_integer && (name.substr(1) == std::to_string(bits) || (name.substr(1) == "size" && bits == 64))) {
            return Type{.kind = TypeKind::integer, .bits = bits, .is_signed = name[0] == 'i'};
        }
    }
    return std::nullopt;
}

Type TypeRegistry::composite(std::string_view expression, std::size_t depth) {
    const auto inside = [&](std::size_t open) { return expression.substr(open + 1, expression.size() - open - 2); };
    Type type;
    std::vector<std::string_view> parts;
    if (expression.starts_with('(') && expression.ends_with(')')) {
        type.kind = TypeKind::tuple;
        parts = split_outside_brackets(inside(0), ',');
    } else if (expression.starts_with('[') && expression.ends_with(']')) {
        parts = split_outside_brackets(inside(0), ';');
        const auto length = parts.size() == 2 ? parse_unsigned(parts[1]) : std::nullopt;
        if (!length) throw TypeFault{expression, "expected an array type such as [f32; 3]"};
        type = {.kind = TypeKind::array, .length = *length};
        parts.pop_back();
    } else {
        const std::size_t open = std::min(expression.find('<'), expression.size());
        const std::string_view name = trim(expression.substr(0, open));
        const auto generic = std::ranges::find(generics, name, &Generic::name);
        if (generic == std::end(generics)) {
            std::vector<std::string> known = names();
            known.insert(known.end(), {"any", "bool", "char", "String", "Entity", "TypeMap", "Option", "Vec", "Set",
                                       "Map", "f32", "u32", "i32"});
            throw TypeFault{name, fmt::format("unknown type '{}'", abbreviate(name, 80)), did_you_mean(name, known)};
        }
        if (expression.ends_with('>')) parts = split_outside_brackets(inside(open), ',');
        if (parts.size() != generic->arguments) {
            throw TypeFault{expression, fmt::format("expected {}<{}>", name, generic->arguments == 1 ? "T" : "K, V")};
        }
        type.kind = generic->kind;
        if (type.kind == TypeKind::set) (lossless_ ? type.attributes.derived_order : type.attributes.unordered) = true;
    }
    for (const std::string_view part : parts) type.parts.push_back(&parse(part, depth + 1));
    return type;
}

const Type& TypeRegistry::parse(std::string_view expression, std::size_t depth) {
    constexpr std::size_t deepest = 64;
    expression = trim(expression);
    if (const Type* named = find(expression)) return *named;
    if (const auto known = expressions_.find(expression); known != expressions_.end()) return *known->second;
    if (expression.empty()) throw TypeFault{expression, "expected a type"};
    if (depth == deepest)
        throw TypeFault{expression, fmt::format("the nesting limit is reached: a type may be nested {} deep", deepest)};
    std::optional<Type> type = scalar(expression);
    if (!type) type = composite(expression, depth);
    type->name = expression;
    return *expressions_.emplace(expression, &anonymous(std::move(*type))).first->second;
}

const Type& TypeRegistry::parse(std::string_view expression) {
    return parse(expression, 0);
}

}  // namespace reflectdiff
