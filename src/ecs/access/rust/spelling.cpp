#include "ecs/access/rust/spelling.hpp"

#include "ecs/access/manifest/engine_facts.hpp"
#include "ecs/access/manifest/parameters.hpp"

namespace reflectdiff::access::rust {
namespace {

using TypeVisitor = std::function<void(RustType&)>;

void visit_type(RustType& type, const TypeVisitor& visit) {
    if (type.shape == RustType::Shape::path) visit(type);
    for (RustType& argument : type.arguments) visit_type(argument, visit);
}

void visit_functions(std::vector<DeclaredFunction>& functions, const TypeVisitor& visit) {
    for (DeclaredFunction& function : functions) {
        for (RustType& parameter : function.parameters) visit_type(parameter, visit);
    }
}

/// Visits each named type, and calls `end_of_scope` after those that can meet in one check.
void visit_game(DeclaredGame& game, const TypeVisitor& visit, const std::function<void()>& end_of_scope) {
    for (DeclaredApp& app : game.apps) {
        for (DeclaredSchedule& schedule : app.schedules) {
            for (DeclaredNode& set : schedule.sets) visit_functions(set.conditions, visit);
            for (DeclaredSystem& system : schedule.systems) {
                visit_functions(system.stages, visit);
                visit_functions(system.conditions, visit);
            }
        }
        for (RustType& type : app.allowed_ambiguous) visit_type(type, visit);
        end_of_scope();
    }
    for (DeclaredSystem& system : game.standalone) {
        visit_functions(system.stages, visit);
        end_of_scope();
    }
    for (RustType& type : game.disabling) visit_type(type, visit);
    end_of_scope();
}

/// Whether the checker itself, or one of Bevy's parameters, may bring in a type of this name.
bool is_engines_name(const std::string& name, Rules release) {
    return name == "Messages" || name == "Events" || name == "Archetype" || disabled_marker.ends_with("::" + name) ||
           resource_marker.ends_with("::" + name) || engine_types_mention(release, name);
}

}  // namespace

void LabelSpelling::note(const Label& label) {
    if (first_ids_.try_emplace(label.brief, label.id).first->second != label.id) shared_.insert(label.brief);
}

void spell_types(DeclaredGame& game) {
    std::unordered_map<std::string, std::set<std::string>> modules_by_name;
    std::unordered_set<std::string> shared;
    std::unordered_set<std::string> of_several_crates;
    const auto end_of_scope = [&] {
        for (auto& [name, modules] : std::exchange(modules_by_name, {})) {
            // A type from a glob is taken to be the one that another file imports by name.
            const auto imported =
                std::ranges::count_if(modules, [](const std::string& module) { return module.starts_with("::"); });
            const bool is_external = imported > 0 || modules.contains("");
            const auto own = std::ssize(modules) - imported - (modules.contains("") ? 1 : 0);
            if (imported > 1) of_several_crates.insert(name);
            if (own + (is_external ? 1 : 0) > 1 || imported > 1) shared.insert(name);
        }
    };
    const auto note = [&](const RustType& type) {
        modules_by_name[type.name].insert(type.module);
        if (is_declared_in_source(type) && is_engines_name(type.name, game.release)) shared.insert(type.name);
    };
    visit_game(game, note, end_of_scope);
    const auto respell = [&](RustType& type) {
        if (is_declared_in_source(type)) {
            if (!shared.contains(type.name)) type.module.clear();
        } else if (of_several_crates.contains(type.name) && !type.module.empty()) {
            type.module.erase(0, 2);
        } else {
            type.module = shared.contains(type.name) && !is_core_type(type.name) ? "bevy::" : "";
        }
    };
    visit_game(game, respell, [] {});
}

}  // namespace reflectdiff::access::rust
