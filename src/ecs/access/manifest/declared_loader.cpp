#include "ecs/access/manifest/declared_loader.hpp"

#include "ecs/access/manifest/parameters.hpp"

namespace reflectdiff::access {
namespace {

void load_conditions(const DeclaredNode& declared, Vocabulary& vocabulary, Scheduled& node) {
    for (const DeclaredFunction& condition : declared.conditions) {
        System reader;
        read_parameters(condition.parameters, vocabulary, reader);
        node.add_condition(condition.name, std::move(reader.claims));
    }
}

void load_links(const DeclaredNode& declared, const NodeReference& node, ScheduleDraft& draft) {
    for (const DeclaredLink& link : declared.links) draft.link(node, *link.key, link.other, link.site);
}

void load_system(const DeclaredSystem& declared, Vocabulary& vocabulary, ScheduleDraft& draft) {
    System system{{.name = declared.name, .site = declared.site}};
    system.is_sync_point = system.is_exclusive = declared.is_sync_point;
    for (std::size_t stage = 0; stage < declared.stages.size(); ++stage)
        read_parameters(declared.stages[stage].parameters, vocabulary, system, stage);
    load_conditions(declared, vocabulary, system);
    system.is_ambiguous_with_all = declared.is_ambiguous_with_all;
    system.is_external = declared.is_external;
    system.function = declared.function;
    system.branches = declared.branches;
    system.acceptances = declared.acceptances;
    system.spelling = declared.spelling;
    load_links(declared, draft.add(std::move(system)), draft);
}

void load_schedule(const DeclaredSchedule& declared, Vocabulary& vocabulary, ScheduleDraft& draft) {
    for (const DeclaredNode& set : declared.sets) {
        const NodeReference node = draft.declare_set(set.name, set.site);
        if (set.is_external) draft.schedule().sets[node.index].owner = SystemSet::Owner::unread_code;
        load_conditions(set, vocabulary, draft.schedule().sets[node.index]);
        load_links(set, node, draft);
    }
    for (const DeclaredSystem& system : declared.systems) load_system(system, vocabulary, draft);
    if (!declared.has_automatic_sync_points) draft.schedule().has_automatic_sync_points = false;
}

}  // namespace

void load_declared(const DeclaredGame& game, Vocabulary& vocabulary, Drafts& drafts) {
    vocabulary.take_paths_as_full(true);
    for (const DeclaredApp& app : game.apps) {
        const std::string name = game.apps.size() == 1 ? "" : app.name;
        for (const DeclaredSchedule& schedule : app.schedules)
            load_schedule(schedule, vocabulary, drafts.schedule(name, schedule.name));
        for (const RustType& type : app.allowed_ambiguous)
            drafts.allowed_in(name).components |= {vocabulary.component(type, ComponentNames::Use::resource)};
    }
    for (const DeclaredSystem& system : game.standalone) load_system(system, vocabulary, drafts.standalone());
    for (const RustType& type : game.disabling) drafts.disabling |= {vocabulary.component(type)};
}

}  // namespace reflectdiff::access
