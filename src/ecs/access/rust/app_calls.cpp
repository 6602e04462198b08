#include <algorithm>

#include <fmt/format.h>

#include "ecs/access/rust/evaluator.hpp"

namespace reflectdiff::access::rust {
namespace {

enum class AppCall {
    add_systems,
    configure_sets,
    add_plugins,
    add_standalone,
    sub_app,
    insert_sub_app,
    schedule,
    add_schedule,
    edit_schedule,
    build_settings,
    allow_ambiguous,
    disabling,
    ignore_ambiguity,
    run,
};

const std::unordered_map<std::string_view, AppCall> app_calls{
    {"add_systems", AppCall::add_systems},
    {"configure_sets", AppCall::configure_sets},
    {"add_plugins", AppCall::add_plugins},
    {"add_observer", AppCall::add_standalone},
    {"observe", AppCall::add_standalone},
    {"register_system", AppCall::add_standalone},
    {"register_system_cached", AppCall::add_standalone},
    {"run_system_once", AppCall::add_standalone},
    {"run_system_once_with", AppCall::add_standalone},
    {"run_system_cached", AppCall::add_standalone},
    {"run_system_cached_with", AppCall::add_standalone},
    {"sub_app", AppCall::sub_app},
    {"sub_app_mut", AppCall::sub_app},
    {"get_sub_app", AppCall::sub_app},
    {"get_sub_app_mut", AppCall::sub_app},
    {"insert_sub_app", AppCall::insert_sub_app},
    {"add_schedule", AppCall::add_schedule},
    {"get_schedule_mut", AppCall::schedule},
    {"edit_schedule", AppCall::edit_schedule},
    {"set_build_settings", AppCall::build_settings},
    {"allow_ambiguous_component", AppCall::allow_ambiguous},
    {"allow_ambiguous_resource", AppCall::allow_ambiguous},
    {"register_disabling_component", AppCall::disabling},
    {"ignore_ambiguity", AppCall::ignore_ambiguity},
    {"run", AppCall::run},
};

ValuePtr value_of_schedule(ScheduleRecord& schedule, const Tokens& written) {
    return make_value({.kind = Value::Kind::schedule, .written = written, .schedule = &schedule});
}

bool is_same_plugin(const ValuePtr& plugin, const RustType& type) {
    const ValuePtr known = forced(plugin);
    return known->kind == Value::Kind::object && known->type.text() == type.text();
}

}  // namespace

Evaluator::Evaluator(Crates& crates, TypeResolver& types) : crates_(crates), types_(types) {
    for (const Crate* crate : crates.selected()) {
        for (const Item& item : crate->items) {
            if (!item.registers || !item.owner || !item.parameters.mentions("self")) continue;
            const auto [known, is_new] = registering_methods_.try_emplace(item.name, &item);
            if (!is_new || item.owner->trait_name == "Plugin" || item.owner->trait.empty()) known->second = nullptr;
        }
    }
}

AppRecord& Evaluator::current_app() {
    return last_app_ ? *last_app_ : fallback_app_();
}

ValuePtr Evaluator::value_of_app(AppRecord& app, const Tokens& written) {
    return make_value({.kind = Value::Kind::app, .written = written, .app = &app});
}

ValuePtr Evaluator::call_engine_function(const Value& callee, const Values& arguments, const Tokens& written) {
    const std::string& type = callee.type.name;
    const bool makes_one = callee.name == "new" || callee.name == "default" || callee.name == "empty";
    if ((type == "App" || type == "SubApp") && makes_one) {
        AppRecord& app = recorder_->add_app(root_->scope->crate->name + (type == "App" ? "" : "/SubApp"));
        if (type == "App") last_app_ = &app;
        return value_of_app(app, written);
    }
    if (type == "Schedule" && makes_one) {
        return value_of_schedule(
            recorder_->new_schedule(current_app(), arguments.empty() ? nullptr : arguments.front()), written);
    }
    if (type == "PluginGroupBuilder" && callee.name == "start")
        return make_value({.kind = Value::Kind::plugin_group, .written = written});
    const bool is_observer = callee.name.empty() ? type == "observe" || type == "on" : type == "Observer" && makes_one;
    if (!is_observer || arguments.size() != 1) return nullptr;
    recorder_->add_standalone(arguments.front());
    run_closures(arguments);
    return unknown_value(written);
}

ValuePtr Evaluator::call_app_method(const ValuePtr& written_receiver, const Call& method) {
    const auto known = app_calls.find(method.name);
    if (known == app_calls.end()) return nullptr;
    const AppCall meaning = known->second;
    const Values& arguments = method.arguments;
    ValuePtr receiver = meaning == AppCall::add_standalone ? written_receiver : forced(written_receiver);
    if (receiver->kind == Value::Kind::object && types_.member(receiver->type, method.name)) return nullptr;
    if (meaning == AppCall::run) return receiver->app ? receiver : nullptr;
    const auto app = [&]() -> AppRecord& { return receiver->app ? *receiver->app : current_app(); };
    if (meaning == AppCall::allow_ambiguous || meaning == AppCall::disabling) {
        auto& types = meaning == AppCall::disabling ? recorder_->disabling : app().allowed_ambiguous;
        types.insert(types.end(), method.type_arguments.begin(), method.type_arguments.end());
    }
    if (arguments.empty()) return receiver;
    const auto schedule = [&]() -> ScheduleRecord& {
        if (receiver->schedule) return *receiver->schedule;
        return recorder_->schedule(app(), arguments.size() > 1 ? arguments.front() : receiver);
    };
    switch (meaning) {
        case AppCall::add_systems: recorder_->add(schedule(), arguments.back(), NodeRecord::Kind::system); break;
        case AppCall::configure_sets: recorder_->add(schedule(), arguments.back(), NodeRecord::Kind::set); break;
        case AppCall::add_plugins: add_plugins(value_of_app(app(), method.written), arguments.front()); return receiver;
        case AppCall::add_standalone: {
            // Up to Bevy 0.15, the input came before the system.
            const bool is_last = arguments.back()->kind == Value::Kind::function;
            recorder_->add_standalone(is_last ? arguments.back() : arguments.front());
            break;
        }
        case AppCall::sub_app: return value_of_app(recorder_->sub_app(app(), arguments.front()), method.written);
        case AppCall::insert_sub_app:
            if (AppRecord* sub = forced(arguments.back())->app)
                recorder_->insert_sub_app(app(), arguments.front(), *sub);
            break;
        case AppCall::add_schedule:
            if (ScheduleRecord* made = forced(arguments.front())->schedule) recorder_->move_into(app(), *made);
            break;
        case AppCall::schedule: return value_of_schedule(recorder_->schedule(app(), arguments.front()), method.written);
        case AppCall::edit_schedule:
            call(arguments.back(), {value_of_schedule(schedule(), method.written)}, method.written);
            return receiver;
        case AppCall::build_settings:
            if (receiver->schedule &&
                forced(field(arguments.front(), "auto_insert_apply_deferred", method.written))->name == "false")
                receiver->schedule->has_automatic_sync_points = false;
            break;
        case AppCall::ignore_ambiguity:
            if (arguments.size() > 1)
                recorder_->allow_pair(schedule(), arguments[arguments.size() - 2], arguments.back());
            break;
        case AppCall::allow_ambiguous:
        case AppCall::disabling:
        case AppCall::run: break;
    }
    run_closures(arguments);
    const bool gives_id = contains(method.name, "_system") && meaning == AppCall::add_standalone;
    return gives_id ? unknown_value(method.written) : receiver;
}

/// The plugins of a group as a PluginGroupBuilder. Null if the value is not a group that the source defines.
ValuePtr Evaluator::plugins_of_group(const ValuePtr& group) {
    const Step step(*this, group->written);
    if (group->kind == Value::Kind::plugin_group) return group;
    if (group->kind == Value::Kind::alternatives) return plugins_of_group(forced(group->items.front()));
    if (group->kind != Value::Kind::object) return nullptr;
    if (const std::optional<Member> build = types_.member(group->type, "build", "PluginGroup")) {
        ValuePtr built =
            forced(invoke(*value_of_item(*build->item, {}, build->context, group->written), {group}, group->written));
        if (built->kind == Value::Kind::plugin_group) return built;
        // A group of the source that does not end in a builder could contain itself.
        if (built->kind == Value::Kind::object && is_declared_in_source(built->type)) return nullptr;
        return make_value({.kind = Value::Kind::plugin_group, .written = group->written, .items = {built}});
    }
    const Item* item = types_.item_of(group->type);
    if (!item || item->derives != Item::Derives::plugin_group) return nullptr;
    entered_.insert(item);
    // The macro `plugin_group!` lists them as `path:::Plugin` or `:Plugin`.
    Value built{.kind = Value::Kind::plugin_group, .written = group->written};
    for (Tokens entry : item->parameters.split_types()) {
        if (!Attributes::take(entry, *item->scope->crate).is_compiled) continue;
        const std::string path = replace_all(entry.on_one_line(), " ", "");
        std::vector<std::string_view> names = split(path, ':');
        std::erase(names, "");
        if (const Item* plugin = types_.names().resolve(*item->scope, names, Namespace::types).item)
            built.items.push_back(default_of(types_.type_of(*plugin, {}), entry));
    }
    return make_value(std::move(built));
}

ValuePtr Evaluator::call_group_method(const ValuePtr& written_receiver, const Call& method) {
    const std::string_view name = method.name;
    const bool adds = name == "add" || name == "add_before" || name == "add_after" || name == "add_group";
    if (!adds && name != "set" && name != "disable" && (name != "build" || !method.arguments.empty())) return nullptr;
    const ValuePtr receiver = forced(written_receiver);
    ValuePtr group = plugins_of_group(receiver);
    // A group that is not read, such as DefaultPlugins, can still be given plugins of the game's own.
    if (!group && is_unread_object(*receiver) && receiver->type.name.ends_with("Plugins"))
        group = make_value({.kind = Value::Kind::plugin_group});
    if (!group) return nullptr;
    Value changed{.kind = Value::Kind::plugin_group, .written = method.written, .items = group->items};
    steps_ += changed.items.size() / 8;
    if (name == "disable" && !method.type_arguments.empty())
        std::erase_if(changed.items,
                      [&](const ValuePtr& plugin) { return is_same_plugin(plugin, method.type_arguments[0]); });
    if (name != "disable" && method.arguments.size() == 1) {
        const ValuePtr plugin = forced(method.arguments.front());
        const ValuePtr inner = name == "add_group" ? plugins_of_group(plugin) : nullptr;
        const auto replaced = adds || plugin->kind != Value::Kind::object
                                  ? changed.items.end()
                                  : std::ranges::find_if(changed.items, [&](const ValuePtr& old) {
                                        return is_same_plugin(old, plugin->type);
                                    });
        if (inner) {
            changed.items.insert(changed.items.end(), inner->items.begin(), inner->items.end());
        } else if (replaced != changed.items.end()) {
            *replaced = plugin;
        } else if (adds) {
            changed.items.push_back(plugin);
        }
    }
    return make_value(std::move(changed));
}

void Evaluator::add_plugin(const ValuePtr& app, const ValuePtr& plugin, const Tokens& written) {
    if (plugin->kind == Value::Kind::function) {
        if (app->app->plugins.insert(label_of_function(*plugin).id).second) invoke(*plugin, {app}, written);
        return;
    }
    const bool is_object = plugin->kind == Value::Kind::object;
    if (plugin->kind == Value::Kind::argument || is_unread_object(*plugin)) return;
    if (!is_object || !types_.member(plugin->type, "build", "Plugin")) {
        app->app->has_unread_plugin = true;
        if (is_object && plugin->type.is_open_generic) return;
        return recorder_->warn(written,
                               fmt::format("cannot tell which plugin '{}' is", abbreviate(written.on_one_line(), 60)),
                               "if it is the game's own, its systems are checked apart from this App's");
    }
    // Bevy takes each plugin once, unless it says that it may be added again.
    const std::optional<Member> uniqueness = types_.member(plugin->type, "is_unique", "Plugin");
    const bool is_unique = !uniqueness || !uniqueness->item->body.is("false");
    if (!app->app->plugins.insert(plugin->type.text()).second && is_unique) return;
    for (const std::string_view step : {"build", "finish", "cleanup"}) {
        if (const std::optional<Member> member = types_.member(plugin->type, step, "Plugin"))
            invoke(*value_of_item(*member->item, {}, member->context, written), {plugin, app}, written);
    }
}

void Evaluator::add_plugins(const ValuePtr& app, const ValuePtr& written) {
    const Step step(*this, written->written);
    const ValuePtr plugins = forced(written);
    if (plugins->kind == Value::Kind::alternatives) {
        const std::size_t choice = recorder_->new_choice();
        for (std::size_t index = 0; index < plugins->items.size(); ++index) {
            recorder_->branches.emplace_back(choice, index);
            add_plugins(app, plugins->items[index]);
            recorder_->branches.pop_back();
        }
    } else if (const ValuePtr list = plugins->kind == Value::Kind::tuple ? plugins : plugins_of_group(plugins)) {
        for (const ValuePtr& plugin : list->items) add_plugins(app, plugin);
    } else {
        add_plugin(app, plugins, written->written);
    }
}

std::unordered_set<const Item*> Evaluator::run(const Item& root, Recorder& recorder, std::function<AppRecord&()> app) {
    recorder_ = &recorder;
    fallback_app_ = std::move(app);
    last_app_ = nullptr;
    root_ = &root;
    const Tokens& place = root.name_token;
    const Context outer = root.owner ? types_.context_of(*root.owner) : Context();
    const bool is_plugin =
        root.owner && (root.owner->trait_name == "Plugin" || root.owner->trait_name == "PluginGroup");
    if (is_plugin || root.kind != Item::Kind::function) {
        const RustType type = is_plugin ? *outer.generic("Self") : types_.type_of(root, {});
        ValuePtr plugin = forced(default_of(type, place));
        // What the fields of a plugin that nobody adds will hold is up to its users.
        Value given = plugin->kind == Value::Kind::object ? *plugin : Value{.kind = Value::Kind::object, .type = type};
        given.base = make_value({.kind = Value::Kind::argument});
        add_plugins(value_of_app(current_app(), place), make_value(std::move(given)));
    } else {
        Values arguments;
        for (const Field& parameter : fields_of(root.parameters, *root.scope->crate)) {
            const Tokens& type = parameter.type.empty() && root.owner ? root.owner->self_type : parameter.type;
            if (type.mentions("App") || type.mentions("SubApp")) {
                arguments.push_back(value_of_app(current_app(), place));
            } else if (type.mentions("Schedule")) {
                arguments.push_back(value_of_schedule(recorder.new_schedule(current_app(), nullptr), place));
            } else {
                arguments.push_back(make_value({.kind = Value::Kind::argument, .written = parameter.pattern}));
            }
        }
        invoke(*value_of_item(root, {}, outer, place), arguments, place);
    }
    return std::exchange(entered_, {});
}

}  // namespace reflectdiff::access::rust
