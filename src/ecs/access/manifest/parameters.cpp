#include "ecs/access/manifest/parameters.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ecs/access/manifest/query_terms.hpp"

namespace reflectdiff::access {
namespace {

enum class Role {
    query,
    resource,
    non_send,
    messages,
    events,
    commands,
    main_thread,
    inert,
    inert_anywhere,  ///< Allowed beside `&mut World` too.
    world,
    deferred_world,
    exclusive,
    param_set,
    wrapper,
};

using ParameterRow = TypeRow<Role>;

const std::vector<ParameterRow> value_parameters{
    {"Query", Role::query, 1, 2},
    {"SQuery", Role::query, 1, 2},
    {"Single", Role::query, 1, 2},
    {"Populated", Role::query, 1, 2},
    {"Res", Role::resource, 1},
    {"SRes", Role::resource, 1},
    {"ResMut", Role::resource, 1, 1, true},
    {"SResMut", Role::resource, 1, 1, true},
    {"NonSend", Role::non_send, 1},
    {"NonSendMut", Role::non_send, 1, 1, true},
    {"NonSendMarker", Role::main_thread},
    {"MessageReader", Role::messages, 1},
    {"MessageWriter", Role::messages, 1, 1, true},
    {"MessageMutator", Role::messages, 1, 1, true},
    {"EventReader", Role::events, 1},
    {"EventWriter", Role::events, 1, 1, true},
    {"EventMutator", Role::events, 1, 1, true},
    {"Commands", Role::commands},
    {"SCommands", Role::commands},
    {"ParallelCommands", Role::commands},
    {"Deferred", Role::commands, 1},
    {"RemovedComponents", Role::inert, 0, 1},
    {"SystemChangeTick", Role::inert},
    {"Local", Role::inert_anywhere, 0, 1},
    {"PhantomData", Role::inert_anywhere, 0, 1},
    {"SystemName", Role::inert_anywhere},
    {"WorldId", Role::inert_anywhere},
    {"In", Role::inert_anywhere, 1},
    {"InRef", Role::inert_anywhere, 1},
    {"InMut", Role::inert_anywhere, 1},
    {"DeferredWorld", Role::deferred_world, 0, 0, true},
    {"ParamSet", Role::param_set, 1},
    {"Option", Role::wrapper, 1},
    {"Result", Role::wrapper, 1, 2},
    {"If", Role::wrapper, 1},
    {"StaticSystemParam", Role::wrapper, 1},
};

const std::vector<ParameterRow> reference_parameters{
    {"World", Role::world},
    {"Entities", Role::inert},
    {"Archetypes", Role::inert},
    {"Components", Role::inert},
    {"Bundles", Role::inert},
    {"EntityAllocator", Role::inert},
    {"RemovedComponentEvents", Role::inert},
    {"RemovedComponentMessages", Role::inert},
};

const std::vector<ParameterRow> mutable_reference_parameters{
    {"World", Role::exclusive},
    {"QueryState", Role::inert_anywhere, 1, 2},
    {"SystemState", Role::inert_anywhere, 1},
};

class ParameterReader {
public:
    ParameterReader(Vocabulary& vocabulary, System& system, std::size_t stage)
        : vocabulary_(vocabulary), system_(system), stage_(stage) {}

    void add(const RustType& type) {
        vocabulary_.begin(type);
        system_.parameters.push_back({.text = type.text(),
                                      .site = type.site,
                                      .stage = stage_,
                                      .compiled_if = vocabulary_.build_condition(type.cfg, {})});
        read(type);
    }

private:
    void add_claim(Claim claim) {
        claim.param_set_members = branches_;
        claim.stage = stage_;
        claim.compiled_if = compiled_if_;
        system_.claims.push_back(std::move(claim));
    }

    void add_claim(Claim::Kind kind, const RustType& type, const ComponentSet& components, bool writes) {
        Claim claim{.kind = kind,
                    .text = type.text(),
                    .site = vocabulary_.site_of(type),
                    .is_whole_parameter = true,
                    .definition = type.site};
        if (components.is_finite()) claim.filter.with = components;
        claim.add({.access = writes ? Access().write(components) : Access().read(components)});
        add_claim(std::move(claim));
    }

    ComponentSet resource(const RustType& type) { return {vocabulary_.component(type, ComponentNames::Use::resource)}; }

    ComponentSet queue(const std::string& container, const RustType& type) {
        return resource({.name = container, .arguments = type.arguments, .site = type.site});
    }

    void param_set(const RustType& members) {
        const Vocabulary::DepthGuard depth_guard(vocabulary_, members);
        if (const auto expanded = vocabulary_.expand(members)) return param_set(*expanded);
        if (!members.is_tuple()) return read(members);
        branches_.push_back({.set = set_count_++});
        for (const RustType& member : members.arguments) {
            read(member);
            ++branches_.back().member;
        }
        branches_.pop_back();
    }

    void apply(const ParameterRow& row, const RustType& type) {
        using Kind = Claim::Kind;
        Parameter& parameter = system_.parameters.back();
        if (row.meaning != Role::inert_anywhere && row.meaning != Role::exclusive) parameter.is_ordinary = true;
        switch (row.meaning) {
            case Role::query:
                for (Claim& claim : read_query(type, vocabulary_)) add_claim(std::move(claim));
                break;
            case Role::resource: return add_claim(Kind::resource, type, resource(type.arguments[0]), row.writes);
            case Role::messages: return add_claim(Kind::resource, type, queue("Messages", type), row.writes);
            case Role::events: return add_claim(Kind::resource, type, queue("Events", type), row.writes);
            case Role::world: return add_claim(Kind::world, type, ComponentSet::everything(), false);
            case Role::deferred_world: return add_claim(Kind::deferred_world, type, ComponentSet::everything(), true);
            case Role::non_send:
                add_claim(Kind::non_send, type, resource(type.arguments[0]), row.writes);
                [[fallthrough]];
            case Role::main_thread: system_.needs_main_thread = true; break;
            case Role::commands: system_.is_deferred = true; break;
            case Role::exclusive: system_.is_exclusive = parameter.is_exclusive = true; break;
            case Role::param_set: return param_set(type.arguments[0]);
            case Role::wrapper: return read(type.arguments[0]);
            case Role::inert:
            case Role::inert_anywhere: break;
        }
    }

    void read(const RustType& type) {
        const BuildCondition outer = compiled_if_;
        compiled_if_ = vocabulary_.build_condition(type.cfg, outer);
        read_compiled(type);
        compiled_if_ = outer;
    }

    void read_compiled(const RustType& type) {
        const Vocabulary::DepthGuard depth_guard(vocabulary_, type);
        if (const auto expanded = vocabulary_.expand(type)) return read(*expanded);
        if (type.is_tuple()) {
            for (const RustType& member : type.arguments) read(member);
            return;
        }
        if (!type.is_reference()) {
            if (const ParameterRow* row = find_row(value_parameters, type)) return apply(*row, type);
            if (find_row(reference_parameters, type)) {
                throw type.site.error(fmt::format("expected a reference to '{}'", type.name),
                                      "quote a type that starts with '&': YAML reads an anchor");
            }
            if (const auto expanded = vocabulary_.expand_engine_type(type)) return read(*expanded);
            return vocabulary_.note_unknown(type,
                                            vocabulary_.unknown(type, "system parameter", row_names(value_parameters),
                                                                R"(["Query<&A>", "Res<B>"])"));
        }
        const RustType& target = type.arguments[0];
        const auto& table =
            type.shape == RustType::Shape::reference ? reference_parameters : mutable_reference_parameters;
        if (const ParameterRow* row = find_row(table, target)) return apply(*row, type);
        if (const auto expanded = vocabulary_.expand(target)) return read(*expanded);
        const std::string text = abbreviate(type.text(), 60);
        vocabulary_.note_unknown(
            type,
            type.site.error(
                fmt::format("unknown system parameter '{}'", text),
                fmt::format("a component is fetched by Query<{}>; declare any other type under 'aliases'", text)));
    }

    Vocabulary& vocabulary_;
    System& system_;
    std::size_t stage_;
    BuildCondition compiled_if_;
    std::vector<ParamSetMember> branches_;
    std::size_t set_count_ = 0;
};

}  // namespace

void read_parameters(std::span<const RustType> parameters, Vocabulary& vocabulary, System& system, std::size_t stage) {
    ParameterReader reader(vocabulary, system, stage);
    for (const RustType& parameter : parameters) reader.add(parameter);
}

bool is_core_type(std::string_view name) {
    const auto is_in = [&](const auto& table) { return std::ranges::count(table, name, &ParameterRow::name) > 0; };
    return is_in(value_parameters) || is_in(reference_parameters) || is_in(mutable_reference_parameters) ||
           is_query_term(name);
}

std::optional<std::pair<const Parameter*, const Parameter*>> mixed_parameters(const System& system) {
    for (const Parameter& world : system.parameters) {
        if (!world.is_exclusive) continue;
        for (const Parameter& other : system.parameters) {
            const bool is_barred = other.is_ordinary || (other.is_exclusive && &other != &world);
            if (is_barred && other.stage == world.stage && can_be_built_together(world.compiled_if, other.compiled_if))
                return std::pair(&world, &other);
        }
    }
    return std::nullopt;
}

}  // namespace reflectdiff::access
