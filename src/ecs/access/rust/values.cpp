#include "ecs/access/rust/values.hpp"

#include <algorithm>

namespace reflectdiff::access::rust {
namespace {

constexpr std::size_t value_depth_limit = 128;
constexpr std::size_t value_weight_limit = 200'000;
/// Calls of which each gives the result of the next. A recursive function would make them endless.
constexpr std::size_t deferred_call_limit = 32;
/// Deferred calls can hide depth and size from those two, so a name has a limit of its own.
constexpr std::size_t label_part_limit = 100;

std::optional<Label> label_within(const ValuePtr& written, std::size_t& parts) {
    const ValuePtr value = forced(written);
    if (++parts > label_part_limit) return std::nullopt;
    if (value->kind == Value::Kind::literal) return Label{value->name, value->name};
    if (value->kind == Value::Kind::function) return label_of_function(*value);
    if ((value->kind != Value::Kind::object && value->kind != Value::Kind::tuple) || value->is_vague)
        return std::nullopt;
    std::vector<Label> members;
    for (std::size_t index = 0; index < value->items.size(); ++index) {
        const std::optional<Label> item = label_within(value->items[index], parts);
        if (!item) return std::nullopt;
        if (item->id.starts_with("PhantomData") || item->id == "Default") continue;  // As in a derived default.
        Label& member = members.emplace_back();
        if (!value->fields.empty()) (member += value->fields[index]) += ": ";
        member += *item;
    }
    if (!value->fields.empty()) std::ranges::sort(members, {}, &Label::id);
    Label label = value->kind == Value::Kind::object ? label_of(value->type) : Label();
    if (!value->name.empty()) (label += "::") += value->name;
    if (members.empty() && value->kind == Value::Kind::object) return label;
    label += value->fields.empty() ? "(" : " {";
    for (const Label& member : members) (label += &member == members.data() ? "" : ", ") += member;
    return label += value->fields.empty() ? ")" : "}";
}

void append_condition(const ValuePtr& written, ConditionText& out, std::size_t& parts) {
    const ValuePtr value = forced(written);
    const bool is_call = value->kind == Value::Kind::object && value->items.size() == 1 && value->name.empty();
    if (++parts > label_part_limit) {
        out.text += "_";
        return;
    }
    if (value->kind == Value::Kind::configured && value->items.size() == 2) {
        append_condition(value->items[0], out, parts);
        out.text += '.' + value->name + '(';
        append_condition(value->items[1], out, parts);
        out.text += ")";
    } else if (is_call && value->type.name == "not") {
        out.text += "not(";
        append_condition(value->items[0], out, parts);
        out.text += ")";
    } else if (const std::optional<Label> state =
                   is_call && value->type.name == "in_state" ? label_of(value->items[0]) : std::nullopt) {
        ((out.text += "in_state(") += *state) += ")";
        out.states.push_back(label_of(forced(value->items[0])->type));
    } else if (value->kind == Value::Kind::function && value->item && value->item->name != "in_state") {
        out.text += label_of_function(*value);
    } else if (value->kind == Value::Kind::object && value->type.name != "in_state") {
        out.text += label_of(value->type);
    } else {
        out.text += "_";
    }
}

}  // namespace

ValuePtr make_value(Value value) {
    value.weight = 1;
    for (const ValuePtr& item : value.items) {
        value.depth = std::max(value.depth, item->depth + 1);
        if (value.kind != Value::Kind::deferred && value.kind != Value::Kind::function) value.weight += item->weight;
    }
    if (value.base) value.depth = std::max(value.depth, value.base->depth + 1);
    if (value.depth > value_depth_limit || value.weight > value_weight_limit) return unknown_value(value.written);
    return std::make_shared<const Value>(std::move(value));
}

ValuePtr unknown_value(const Tokens& written) {
    return std::make_shared<const Value>(Value{.written = written});
}

ValuePtr function_value(const Item& item, Context context, const Tokens& written) {
    return make_value({.kind = Value::Kind::function,
                       .written = written,
                       .item = &item,
                       .context = std::move(context),
                       .parameters = item.parameters,
                       .body = item.body});
}

bool is_unread_object(const Value& value) {
    return value.kind == Value::Kind::object && !is_declared_in_source(value.type);
}

ValuePtr forced(ValuePtr value) {
    for (std::size_t count = 0; value->kind == Value::Kind::deferred; ++count) {
        if (count == deferred_call_limit) return unknown_value(value->written);
        // A call whose result is asked for while it is being worked out has none.
        if (value->compute) value->result = std::exchange(value->compute, {})();
        value = value->result ? value->result : unknown_value(value->written);
    }
    return value;
}

bool is_up_to_callers(const ValuePtr& value) {
    const auto is_argument = [](const ValuePtr& part) { return forced(part)->kind == Value::Kind::argument; };
    return is_argument(value) || std::ranges::any_of(forced(value)->items, is_argument);
}

Label label_of_function(const Value& function) {
    if (!function.item) {
        // `main::{closure}`, or for a method `CombatPlugin::build::{closure}`.
        std::size_t start = function.name.size();
        for (int part = function.context.generic("Self") ? 3 : 2; part > 0 && start != std::string::npos; --part)
            start = function.name.rfind("::", start - 1);
        Label label{function.name, start == std::string::npos ? function.name : function.name.substr(start + 2)};
        std::vector<RustType> arguments;
        for (const auto& [name, type] : function.context.generics) {
            if (name != "Self") arguments.push_back(type);
        }
        return label += label_of_arguments(arguments);
    }
    const Item& item = *function.item;
    Label label{path_of(item), item.name};
    if (const RustType* self = item.owner ? function.context.generic("Self") : nullptr) {
        label = {self->module + self->name, self->name};
        ((label += label_of_arguments(self->arguments)) += "::") += item.name;
    }
    std::vector<RustType> arguments;
    for (const std::string_view name : generic_names(item.generics))
        arguments.push_back(*function.context.generic(name));
    return label += label_of_arguments(arguments);
}

std::optional<Label> label_of(const ValuePtr& value) {
    std::size_t parts = 0;
    return label_within(value, parts);
}

ConditionText text_of_condition(const ValuePtr& condition) {
    ConditionText text;
    std::size_t parts = 0;
    append_condition(condition, text, parts);
    return text;
}

}  // namespace reflectdiff::access::rust
