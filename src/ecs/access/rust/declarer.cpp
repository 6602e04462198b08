#include "ecs/access/rust/declarer.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ecs/access/manifest/engine_facts.hpp"

namespace reflectdiff::access::rust {
namespace {

/// A pipe is known by all its functions.
std::string function_id_of(const NodeRecord& system) {
    return system.stage_ids.size() > 1 ? join(system.stage_ids, " | ") : system.label.id;
}

/// One of the functions of Bevy's that games add themselves. The tables list it as a type that holds its parameters.
std::optional<DeclaredFunction> engine_system(const Value& value, Rules release) {
    const RustType& function = value.type;
    if (value.kind != Value::Kind::object || !value.name.empty() || !function.module.empty() || function.name < "a")
        return std::nullopt;
    const Alias* entry = engine_type(release, function.name);
    if (!entry || is_unreadable(function) ||
        (!entry->generics.empty() && entry->generics.size() != function.arguments.size()))
        return std::nullopt;
    return DeclaredFunction{function.name,
                            {{.name = function.name, .arguments = function.arguments, .site = value.written.site()}}};
}

/// Bevy's plugins allow ambiguities over some of their own types, such as every `Assets<T>`. This lists the ones that
/// the App's systems use, so that its manifest says so too.
void allow_what_the_engine_allows(DeclaredApp& app, Rules release) {
    std::set<std::string> listed;
    std::erase_if(app.allowed_ambiguous, [&](const RustType& type) { return !listed.insert(type.text()).second; });
    const std::function<void(const RustType&)> visit = [&](const RustType& type) {
        if (type.module.empty() && engine_allows_ambiguity(release, type.name) && listed.insert(type.text()).second)
            app.allowed_ambiguous.push_back(type);
        for (const RustType& argument : type.arguments) visit(argument);
    };
    for (const DeclaredSchedule& schedule : app.schedules) {
        for (const DeclaredSystem& system : schedule.systems) {
            for (const DeclaredFunction& stage : system.stages) std::ranges::for_each(stage.parameters, visit);
        }
    }
}

/// For each system, its branches at the choices where another system of the schedule is in another branch.
std::vector<Branches> telling_branches(const ScheduleRecord& schedule) {
    std::map<std::size_t, std::set<std::size_t>> taken;
    for (const NodeRecord& node : schedule.nodes) {
        for (const auto& [choice, branch] : node.branches) taken[choice].insert(branch);
    }
    std::map<std::size_t, std::size_t> numbers;
    std::vector<Branches> all;
    for (const NodeRecord& node : schedule.nodes) {
        Branches& branches = all.emplace_back();
        for (const auto& [choice, branch] : node.branches) {
            if (taken[choice].size() < 2) continue;
            const std::size_t number = numbers.try_emplace(choice, numbers.size() + 1).first->second;
            branches.emplace(fmt::format("choice {}", number), std::to_string(branch + 1));
        }
    }
    return all;
}

}  // namespace

class Declarer::ScheduleDeclarer {
public:
    ScheduleDeclarer(Declarer& declarer, const Recorder& recorder, const AppRecord& app, const ScheduleRecord& record,
                     std::string name)
        : declarer_(declarer),
          recorder_(recorder),
          app_(app),
          record_(record),
          schedule_{.name = std::move(name)},
          engine_sets_(engine_sets(declarer.game_.release, schedule_.name)) {}

    DeclaredSchedule run() && {
        schedule_.has_automatic_sync_points = record_.has_automatic_sync_points;
        note_labels();
        const std::vector<Branches> branches = telling_branches(record_);
        for (std::size_t index = 0; index < record_.nodes.size(); ++index) {
            const NodeRecord& node = record_.nodes[index];
            if (node.kind == NodeRecord::Kind::set) {
                const bool is_external = !node.stages.empty() && is_unread_object(*node.stages[0]);
                places_.push_back(set_called(node.label, node.written.site(), is_external));
                if (node.is_of_unread_code && !is_engines(node.label))
                    schedule_.sets[places_.back()].is_external = true;
                continue;
            }
            places_.push_back(schedule_.systems.size());
            schedule_.systems.push_back(declarer_.system_of(node, names_.name_of(node.label)));
            schedule_.systems.back().branches = branches[index];
            for (const std::string& id : node.stage_ids) systems_by_stage_.try_emplace(id, names_.name_of(node.label));
        }
        for (std::size_t index = 0; index < record_.nodes.size(); ++index) {
            for (const LinkRecord& link : record_.nodes[index].links) add_link(index, link);
            for (const ConditionRecord& condition : record_.nodes[index].conditions)
                declared(index).conditions.push_back(condition_of(condition));
        }
        for (const auto& [first, link] : record_.allowed_pairs) {
            const auto systems = record_.by_id.find(first.id);
            const std::string other = name_of_target(link);
            DeclaredNode& node = systems != record_.by_id.end() ? declared(systems->second.front())
                                                                : schedule_.sets[set_called(first, link.site, false)];
            node.links.push_back({link.key, other, link.site});
        }
        for (DeclaredNode& set : schedule_.sets) tidy_links(set);
        for (DeclaredNode& system : schedule_.systems) tidy_links(system);
        return std::move(schedule_);
    }

private:
    [[nodiscard]] bool is_engines(const Label& label) const { return engine_sets_ && engine_sets_->find(label.id); }

    void note_labels() {
        const auto note = [&](const Label& label) {
            const bool is_system = record_.by_id.contains(label.id);
            if (!is_system && engine_sets_ && engine_sets_->find(label.brief)) names_.reserve(label.brief);
            names_.note(label);
        };
        for (const auto& [first, link] : record_.allowed_pairs) {
            note(first);
            note(link.other);
        }
        for (const NodeRecord& node : record_.nodes) {
            note(node.label);
            for (const LinkRecord& link : node.links) note(link.other);
            for (const ConditionRecord& condition : node.conditions) {
                for (const Label& state : condition.text.states) states_.note(state);
            }
        }
    }

    DeclaredNode& declared(std::size_t node) {
        if (record_.nodes[node].kind == NodeRecord::Kind::set) return schedule_.sets[places_[node]];
        return schedule_.systems[places_[node]];
    }

    /// Whether code that was not followed for this App may order one of the game's own sets.
    [[nodiscard]] bool may_be_ordered_elsewhere(const Label& set) const {
        if (recorder_.sets_of_unknown_schedules.contains(set.id)) return true;
        if (record_.by_id.contains("set " + set.id)) return false;
        const bool lacks_plugins = app_.is_partial || app_.has_unread_plugin;
        return declarer_.crates_.has_gaps() || (lacks_plugins && declarer_.ordered_sets_.contains(set.id));
    }

    std::size_t set_called(const Label& label, DeclarationSite site, bool is_external) {
        // Bevy refuses to configure a function as a set. Under a name of its own, such a set does no harm here.
        const std::string name = names_.name_of(label) + (record_.by_id.contains(label.id) ? " (set)" : "");
        const auto [known, is_new] = sets_.try_emplace(name, schedule_.sets.size());
        if (is_new) {
            schedule_.sets.push_back(
                {.name = name,
                 .site = site,
                 .is_external = !is_engines(label) && (is_external || may_be_ordered_elsewhere(label))});
        }
        return known->second;
    }

    /// A chain means one instance of a system that is added twice, which a manifest can name only through a set.
    std::string name_of_instance(std::size_t node) {
        const NodeRecord& record = record_.nodes[node];
        if (record.kind == NodeRecord::Kind::set) return declared(node).name;
        const std::vector<std::size_t>& namesakes = record_.by_id.at(record.label.id);
        if (namesakes.size() == 1) return declared(node).name;
        const std::string name = fmt::format("{} #{}", declared(node).name,
                                             std::ranges::lower_bound(namesakes, node) - namesakes.begin() + 1);
        set_called({name, name}, record.written.site(), false);
        schedule_.sets[sets_.at(name)].is_external = false;
        declared(node).links.push_back({&link_keys.front(), name, record.written.site()});
        return name;
    }

    std::string name_of_target(const LinkRecord& link) {
        if (link.node) return name_of_instance(*link.node);
        if (const auto system = systems_by_stage_.find(link.other.id); system != systems_by_stage_.end())
            return system->second;
        if (!record_.by_id.contains(link.other.id)) set_called(link.other, link.site, link.is_of_unread_code);
        return names_.name_of(link.other);
    }

    void add_link(std::size_t node, const LinkRecord& link) {
        const bool names_system = systems_by_stage_.contains(link.other.id) || record_.by_id.contains(link.other.id);
        if (link.key->kind == Link::Kind::in_set && names_system) return;  // That does not compile.
        std::string other = name_of_target(link);
        declared(node).links.push_back({link.key, std::move(other), link.site});
    }

    DeclaredFunction condition_of(const ConditionRecord& record) {
        const ConditionText& text = record.text;
        const bool needs_paths =
            std::ranges::any_of(text.states, [&](const Label& state) { return states_.is_shared(state); });
        DeclaredFunction condition{needs_paths ? text.text.id : text.text.brief};
        const ValuePtr& function = record.value;
        if (function->kind != Value::Kind::function) return condition;
        if (function->item) declarer_.registered_.insert(function->item);
        if (const Signature& signature = declarer_.signatures_.read(*function); signature.only_reads)
            condition.parameters = signature.parameters;
        return condition;
    }

    static void tidy_links(DeclaredNode& node) {
        std::set<std::pair<const LinkKey*, std::string>> seen;
        std::erase_if(node.links, [&](const DeclaredLink& link) { return !seen.emplace(link.key, link.other).second; });
        std::ranges::stable_sort(node.links, {}, &DeclaredLink::key);
    }

    Declarer& declarer_;
    const Recorder& recorder_;
    const AppRecord& app_;
    const ScheduleRecord& record_;
    DeclaredSchedule schedule_;
    const Config* engine_sets_;
    LabelSpelling names_;
    LabelSpelling states_;
    std::vector<std::size_t> places_;  ///< Of each node among the declared sets, or the declared systems.
    std::unordered_map<std::string, std::size_t> sets_;
    std::unordered_map<std::string, std::string> systems_by_stage_;
};

bool Declarer::is_checked(const NodeRecord& system) const {
    return crates_.is_checked(system.written.file()) ||
           (!system.stages.empty() && crates_.is_checked(system.stages.front()->body.file()));
}

DeclaredSystem Declarer::system_of(const NodeRecord& node, std::string name) {
    DeclaredSystem system{{.name = std::move(name), .site = node.written.site(), .is_external = !is_checked(node)}};
    system.is_sync_point = node.kind == NodeRecord::Kind::sync_point;
    if (system.is_external) return system;
    system.is_ambiguous_with_all = node.is_ambiguous_with_all;
    system.spelling = {node.written.on_one_line(), node.label.id};
    if (system.is_sync_point) return system;

    system.function = function_id_of(node);
    const Value& first = *node.stages.front();
    if (!first.item) system.spelling.written.clear();
    system.spelling.is_private = first.item && first.item->scope->parent && !first.item->head.mentions("pub");
    const bool is_new =
        counted_
            .insert(first.kind == Value::Kind::function
                        ? system.function
                        : fmt::format("{} {}", node.written.file()->source.name(), node.written.position()))
            .second;
    bool is_understood = true;
    for (const ValuePtr& stage : node.stages) {
        if (std::optional<DeclaredFunction> known = engine_system(*stage, game_.release)) {
            system.stages.push_back(std::move(*known));
            continue;
        }
        if (stage->kind != Value::Kind::function) {
            is_understood = false;
            if (is_new) {
                game_.warnings.push_back(stage->written.site().warning(
                    fmt::format("cannot find the function of the system '{}', so its parameters are not checked",
                                abbreviate(stage->written.on_one_line(), 60))));
            }
            continue;
        }
        const Signature& signature = signatures_.read(*stage);
        system.stages.push_back({label_of_function(*stage).brief, signature.parameters});
        is_understood = is_understood && signature.warnings.empty();
        if (is_new) game_.warnings.insert(game_.warnings.end(), signature.warnings.begin(), signature.warnings.end());
        if (stage->item) registered_.insert(stage->item);
        for (Acceptance& acceptance : directives_.acceptances_of(*stage, stage->written))
            system.acceptances.push_back(std::move(acceptance));
    }
    system.is_external = system.stages.empty();
    if (is_new) ++game_.coverage.found;
    if (is_new && is_understood) ++game_.coverage.understood;
    return system;
}

void Declarer::declare_app(const AppRecord& app, const Recorder& recorder) {
    DeclaredApp declared{.name = app.name};
    LabelSpelling names;
    for (const ScheduleRecord& schedule : app.schedules) {
        if (schedule.nodes.empty()) continue;
        if (engine_sets(game_.release, schedule.label.brief)) names.reserve(schedule.label.brief);
        names.note(schedule.label);
    }
    for (const ScheduleRecord& schedule : app.schedules) {
        const auto is_own = [&](const NodeRecord& node) { return is_checked(node); };
        if (std::ranges::any_of(schedule.nodes, is_own))
            declared.schedules.push_back(
                ScheduleDeclarer(*this, recorder, app, schedule, names.name_of(schedule.label)).run());
    }
    for (const RustType& type : app.allowed_ambiguous) {
        if (type.shape == RustType::Shape::path && !is_unreadable(type)) declared.allowed_ambiguous.push_back(type);
    }
    allow_what_the_engine_allows(declared, game_.release);
    if (!declared.schedules.empty()) game_.apps.push_back(std::move(declared));
}

void Declarer::declare(const Recorder& recorder,
                       const std::function<std::vector<ValuePtr>(const std::set<const Item*>&)>& unregistered) {
    for (const AppRecord& app : recorder.apps) {
        for (const ScheduleRecord& schedule : app.schedules) {
            for (const NodeRecord& node : schedule.nodes) {
                if (node.kind == NodeRecord::Kind::set) ordered_sets_.insert(node.label.id);
            }
        }
    }
    for (const AppRecord& app : recorder.apps) declare_app(app, recorder);

    std::vector<NodeRecord> standalone;
    std::unordered_set<std::string> seen;
    for (const NodeRecord& node : recorder.standalone.nodes) {
        if (node.kind != NodeRecord::Kind::system || !is_checked(node)) continue;
        if (node.stages.front()->item) registered_.insert(node.stages.front()->item);
        if (seen.insert(function_id_of(node)).second) standalone.push_back(node);
    }
    for (const ValuePtr& function : unregistered(registered_)) {
        if (!signatures_.read(*function).is_of_a_system()) continue;
        standalone.push_back({NodeRecord::Kind::system, label_of_function(*function), function->written, {function}});
        counted_.insert(standalone.back().label.id);  // Coverage is of what is registered.
    }
    LabelSpelling names;
    for (const NodeRecord& node : standalone) names.note(node.label);
    for (const NodeRecord& node : standalone) game_.standalone.push_back(system_of(node, names.name_of(node.label)));

    for (const RustType& type : recorder.disabling) {
        if (type.shape == RustType::Shape::path && !is_unreadable(type)) game_.disabling.push_back(type);
    }
    directives_.warn_of_unused(crates_, game_.warnings);
    spell_types(game_);
}

}  // namespace reflectdiff::access::rust
