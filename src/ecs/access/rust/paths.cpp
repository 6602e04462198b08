#include <algorithm>

#include "base/text.hpp"
#include "ecs/access/rust/evaluator.hpp"

namespace reflectdiff::access::rust {
namespace {

bool names_a_type(std::string_view word) {
    return is_capital(word.front());
}

}  // namespace

ValuePtr Evaluator::value_of_item(const Item& item, std::span<const RustType> arguments, Context outer,
                                  const Tokens& written) {
    if (item.kind != Item::Kind::function && item.kind != Item::Kind::constant) {
        RustType type = types_.type_of(item, {arguments.begin(), arguments.end()});
        return make_value({.kind = Value::Kind::object, .written = written, .type = std::move(type)});
    }
    ValuePtr function = function_value(item, types_.context_of(item, arguments, std::move(outer)), written);
    if (item.kind == Item::Kind::function) return function;
    return defer({}, written, [this, function, written] { return invoke(*function, {}, written); });
}

ValuePtr Evaluator::default_of(const RustType& type, const Tokens& written) {
    if (std::optional<Member> own = types_.member(type, "default"))
        return call(value_of_item(*own->item, {}, std::move(own->context), written), {}, written);
    Value object{.kind = Value::Kind::object, .written = written, .type = type};
    if (const Item* item = types_.item_of(type); item && item->kind == Item::Kind::enumeration) {
        const std::vector<std::string_view> variants = variants_of(*item);
        if (!variants.empty()) object.name = variants.front();
    }
    return make_value(std::move(object));
}

ValuePtr Evaluator::value_of_member(RustType type, const Segment& name, const Tokens& written) {
    if (std::optional<Member> member = types_.member(type, name.name))
        return value_of_item(*member->item, name.arguments, std::move(member->context), written);
    if (type.is_open_generic && name.name != "default")
        return make_value({.kind = Value::Kind::argument, .written = written});
    if (!name.arguments.empty() && names_a_type(name.name)) type.arguments = name.arguments;  // `Set::Variant::<T>`
    return make_value(
        {.kind = Value::Kind::object, .written = written, .name = std::string(name.name), .type = std::move(type)});
}

ValuePtr Evaluator::value_of_path(std::vector<Segment> path, Namespace space, const Tokens& written) {
    if (const RustType* generic = frame_->context.generic(path.front().name)) {
        if (path.size() > 1) return value_of_member(*generic, path.back(), written);
        return make_value({.kind = Value::Kind::object, .written = written, .type = *generic});
    }
    std::vector<std::string_view> names;
    for (const Segment& segment : path) names.push_back(segment.name);
    const Referent referent = types_.names().resolve(*frame_->context.scope, names, space);
    const std::vector<std::string_view>& rest = referent.rest;
    if (referent.module || (!referent.item && rest.empty())) return unknown_value(written);
    if (referent.item && rest.empty()) return value_of_item(*referent.item, path.back().arguments, {}, written);

    // In a crate that is not read, only the capital tells `Type::function` from `module::function`.
    const bool is_member = referent.item || (rest.size() > 1 && names_a_type(rest[rest.size() - 2]));
    std::vector<RustType> arguments;
    if (!is_member || path.size() > 1) arguments = path[path.size() - (is_member ? 2 : 1)].arguments;
    RustType type;
    if (referent.item) {
        type = types_.type_of(*referent.item, std::move(arguments));
    } else {
        type = TypeResolver::external_type(referent.crate, rest[rest.size() - (is_member ? 2 : 1)]);
        type.arguments = std::move(arguments);
    }
    if (is_member) return value_of_member(std::move(type), {rest.back(), path.back().arguments}, written);
    return make_value({.kind = Value::Kind::object, .written = written, .type = std::move(type)});
}

void Evaluator::infer_from_fields(Value& object) {
    const Item* item = types_.item_of(object.type);
    if (!item || item->kind != Item::Kind::structure ||
        std::ranges::none_of(object.type.arguments, &RustType::is_open_generic))
        return;
    const std::vector<std::string_view> generics = generic_names(item->generics);
    const std::vector<Field> fields = fields_of(item->parameters, *item->scope->crate, item->has_named_fields);
    for (std::size_t index = 0; index < object.items.size(); ++index) {
        const auto is_named = [&](const Field& field) { return field.pattern.is(object.fields[index]); };
        const auto field = object.fields.empty()
                               ? fields.begin() + static_cast<std::ptrdiff_t>(std::min(index, fields.size()))
                               : std::ranges::find_if(fields, is_named);
        if (field == fields.end()) continue;
        const auto generic =
            static_cast<std::size_t>(std::ranges::find(generics, field->type.text()) - generics.begin());
        if (generic >= std::min(generics.size(), object.type.arguments.size())) continue;
        const ValuePtr value = forced(object.items[index]);
        if (value->kind == Value::Kind::object && object.type.arguments[generic].is_open_generic)
            object.type.arguments[generic] = value->type;
    }
}

}  // namespace reflectdiff::access::rust
