#include <algorithm>

#include "ecs/access/rust/evaluator.hpp"

namespace reflectdiff::access::rust {
namespace {

bool can_be_added_to(const ValuePtr& value) {
    return value->kind == Value::Kind::app || value->kind == Value::Kind::schedule ||
           value->kind == Value::Kind::plugin_group;
}

/// Whether a method gives its receiver back, as far as an App can tell.
bool is_transparent(std::string_view method) {
    static const std::unordered_set<std::string_view> names{
        "clone",        "cloned",          "copied",    "to_owned",    "into",          "intern",
        "unwrap",       "expect",          "as_ref",    "as_mut",      "iter",          "into_iter",
        "into_configs", "into_system_set", "dyn_clone", "with_entity", "with_entities", "with_component"};
    return names.contains(method);
}

/// Whether a function does the same for its argument.
bool is_transparent(const Value& callee) {
    const std::string& type = callee.type.name;
    if (callee.name.empty()) return type == "Some" || type == "Ok";
    return (callee.name == "new" && (type == "Box" || type == "Arc")) || type == "IntoSystem" ||
           type == "IntoScheduleConfigs";
}

/// Fills the generics that a call leaves to inference, where a parameter's type is the generic itself.
void infer_from_arguments(Context& context, const std::vector<Field>& parameters,
                          const std::vector<ValuePtr>& arguments) {
    for (auto& generic : context.generics) {
        for (std::size_t index = 0; index < std::min(parameters.size(), arguments.size()); ++index) {
            if (!generic.second.is_open_generic || parameters[index].type.text() != generic.first) continue;
            const ValuePtr value = forced(arguments[index]);
            if (value->kind != Value::Kind::object) continue;
            const RustType open = std::exchange(generic.second, value->type);
            for (auto& [name, self] : context.generics) {
                for (RustType& argument : self.arguments) {
                    if (argument.is_open_generic && argument.name == open.name) argument = value->type;
                }
            }
        }
    }
}

/// A closure that is returned as `impl Fn(A, B)` need not give the types of its parameters.
ValuePtr with_types_of(Value closure, Tokens result_type) {
    result_type.take_until({"Fn", "FnMut"});
    result_type.take_any();
    if (result_type.is("(") && closure.parameter_types.empty()) closure.parameter_types = result_type.take_group();
    return make_value(std::move(closure));
}

}  // namespace

ValuePtr Evaluator::defer(Values inputs, const Tokens& written, std::function<ValuePtr()> compute) {
    const auto counted = [this, written, compute = std::move(compute)] {
        const Step step(*this, written);
        return compute();
    };
    return make_value(
        {.kind = Value::Kind::deferred, .written = written, .items = std::move(inputs), .compute = counted});
}

void Evaluator::run_closures(const Values& values) {
    for (const ValuePtr& value : values) {
        if (value->kind == Value::Kind::function && !value->item && has_registration(value->body) &&
            !value->parameters.mentions("App"))
            invoke(*value, {}, value->written);
    }
}

ValuePtr Evaluator::invoke(const Value& function, const Values& arguments, const Tokens& written) {
    const Step step(*this, written);
    const Item* item = function.item;
    const std::pair key(function.body.file(), function.body.position());
    if (function.body.empty() || !running_.insert(key).second) return unknown_value(written);
    if (item) entered_.insert(item);
    Frame frame{.context = function.context,
                .path = item ? path_of(*item) : function.name.substr(0, function.name.rfind("::"))};
    if (item && item->inner) frame.context.scope = item->inner;
    const std::vector<Field> parameters = fields_of(function.parameters, *frame.context.scope->crate);
    infer_from_arguments(frame.context, parameters, arguments);

    Frame* const caller = std::exchange(frame_, &frame);
    const bool was_skipping = std::exchange(is_skipping_, false);
    const std::size_t branch_count = recorder_->branches.size();
    for (std::size_t index = 0; index < function.fields.size(); ++index)
        frame.variables[function.fields[index]].push_back(function.items[index]);
    for (std::size_t index = 0; index < parameters.size(); ++index)
        bind(parameters[index].pattern,
             index < arguments.size() ? arguments[index] : unknown_value(parameters[index].pattern));
    const ValuePtr last = block(function.body);
    if (!frame.is_returning) frame.returned.push_back(last);
    recorder_->branches.resize(branch_count);
    is_skipping_ = was_skipping;
    frame_ = caller;
    running_.erase(key);

    ValuePtr result = one_of(std::move(frame.returned), written);
    if (item && result->kind == Value::Kind::function && !result->item) return with_types_of(*result, item->type);
    const RustType* self = frame.context.generic("Self");
    if (result->kind == Value::Kind::unknown && item && item->type.text() == "Self" && self)
        return make_value({.kind = Value::Kind::object, .written = written, .type = *self, .is_vague = true});
    return result;
}

ValuePtr Evaluator::call(const ValuePtr& written_callee, Values arguments, const Tokens& written) {
    ValuePtr callee = forced(written_callee);
    if (callee->kind == Value::Kind::function) {
        const Item* item = callee->item;
        // Bevy's own source defines these, and they must mean there what they mean to a game.
        if (item && item->scope->crate->is_engine) {
            const RustType* self = item->owner ? callee->context.generic("Self") : nullptr;
            const Value named{.name = self ? item->name : "", .type = {.name = self ? self->name : item->name}};
            if (ValuePtr result = call_engine_function(named, arguments, written)) return result;
        }
        if (!item || item->registers || item->type.mentions("App") || std::ranges::any_of(arguments, can_be_added_to))
            return invoke(*callee, arguments, written);
        run_closures(arguments);
        return defer(arguments, written,
                     [this, callee, arguments, written] { return invoke(*callee, arguments, written); });
    }
    if (is_unread_object(*callee)) {
        if (ValuePtr result = call_engine_function(*callee, arguments, written)) return result;
        if (is_transparent(*callee) && arguments.size() == 1) return arguments.front();
    }
    run_closures(arguments);
    if (callee->kind == Value::Kind::argument) return callee;
    if (callee->kind != Value::Kind::object) return unknown_value(written);
    if (callee->name == "default") return default_of(callee->type, written);
    Value object{.kind = Value::Kind::object,
                 .written = written,
                 .name = callee->name,
                 .items = std::move(arguments),
                 .type = callee->type};
    infer_from_fields(object);
    return make_value(std::move(object));
}

/// Null if the receiver's type has no such method in the source.
ValuePtr Evaluator::call_own_method(const ValuePtr& receiver, const Call& method) {
    std::optional<Member> member;
    if (receiver->kind == Value::Kind::object) member = types_.member(receiver->type, method.name);
    if (receiver->kind == Value::Kind::schedule) member = types_.member({.name = "Schedule"}, method.name);
    if (receiver->kind == Value::Kind::plugin_group)
        member = types_.member({.name = "PluginGroupBuilder"}, method.name);
    if (receiver->kind == Value::Kind::app) {
        for (const char* type : {"App", "SubApp", "World"}) {
            if (!member) member = types_.member({.name = type}, method.name);
        }
    }
    // Only extension traits count: an App's own methods are not followed into Bevy's source.
    if (member && can_be_added_to(receiver) && member->item->owner->trait.empty() &&
        !member->item->owner->self_type.empty())
        return nullptr;
    // The type of `commands` in `commands.button(...)` is not known, but only one method may fit.
    const auto only = registering_methods_.find(method.name);
    const bool is_untyped = receiver->kind == Value::Kind::unknown || receiver->kind == Value::Kind::argument;
    if (is_untyped && only != registering_methods_.end() && only->second)
        member = Member{only->second, types_.context_of(*only->second->owner)};
    if (!member || !member->item->parameters.mentions("self")) return nullptr;
    Values arguments = method.arguments;
    arguments.insert(arguments.begin(), receiver);
    return invoke(*value_of_item(*member->item, method.type_arguments, member->context, method.written), arguments,
                  method.written);
}

ValuePtr Evaluator::call_method(const ValuePtr& receiver, const Call& method) {
    if (is_transparent(method.name)) return receiver;
    if (ValuePtr result = call_app_method(receiver, method)) return result;
    if (ValuePtr result = call_group_method(receiver, method)) return result;
    Values inputs = method.arguments;
    inputs.insert(inputs.begin(), receiver);
    if (is_configuring_method(method.name) && !can_be_added_to(receiver)) {
        run_closures(method.arguments);
        return make_value({.kind = Value::Kind::configured,
                           .written = method.written,
                           .name = std::string(method.name),
                           .items = std::move(inputs)});
    }
    const auto follow = [this, receiver, method](bool runs_closures) {
        ValuePtr owner = forced(receiver);
        if (ValuePtr result = call_own_method(owner, method)) return result;
        if (runs_closures) run_closures(method.arguments);
        // Methods that are not read are mostly those of builders, which give their receiver back.
        if (can_be_added_to(owner) || owner->kind == Value::Kind::argument) return owner;
        if (owner->kind == Value::Kind::function) {  // A method of Bevy's makes a system of it, as in `scene.spawn()`.
            return make_value({.kind = Value::Kind::object,
                               .written = method.written,
                               .items = {owner},
                               .type = {.name = std::string(method.name)}});
        }
        if (!is_unread_object(*owner)) return unknown_value(method.written);
        return make_value(
            {.kind = Value::Kind::object, .written = method.written, .type = owner->type, .is_vague = true});
    };
    if (registering_methods_.contains(method.name) || std::ranges::any_of(inputs, can_be_added_to)) return follow(true);
    run_closures(method.arguments);
    return defer(std::move(inputs), method.written, [follow] { return follow(false); });
}

ValuePtr Evaluator::field(const ValuePtr& owner, std::string_view name, const Tokens& written) {
    if (owner->kind == Value::Kind::deferred) {
        return defer({owner}, written,
                     [this, owner, name = std::string(name), written] { return field(forced(owner), name, written); });
    }
    if (owner->kind == Value::Kind::app) return owner;
    if (owner->kind == Value::Kind::argument) return make_value({.kind = Value::Kind::argument, .written = written});
    if (owner->kind != Value::Kind::object && owner->kind != Value::Kind::tuple) return unknown_value(written);
    const std::size_t index =
        owner->fields.empty()
            ? parse_unsigned(name).value_or(owner->items.size())
            : static_cast<std::size_t>(std::ranges::find(owner->fields, name) - owner->fields.begin());
    if (index < owner->items.size()) return owner->items[index];
    return owner->base ? field(owner->base, name, written) : unknown_value(written);
}

}  // namespace reflectdiff::access::rust
