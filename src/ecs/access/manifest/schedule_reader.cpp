#include "ecs/access/manifest/schedule_reader.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "ecs/access/finding.hpp"
#include "ecs/access/manifest/parameters.hpp"

namespace reflectdiff::access {
namespace {

constexpr std::array chain_keys{
    LinkKey{"chains", Link::Kind::before},
    LinkKey{"chains_ignore_deferred", Link::Kind::before_ignoring_deferred},
    LinkKey{"chains_weak", Link::Kind::weakly_before},
};

std::vector<std::string_view> node_keys(std::vector<std::string_view> keys) {
    keys.insert(keys.begin(), "name");
    for (const LinkKey& link : link_keys) keys.push_back(link.key);
    keys.insert(keys.end(), {"ambiguous_with_all", "run_if", "external"});
    return keys;
}

const std::string& nonempty_name(const Config& name) {
    if (trim(name.text()).empty()) throw name.error("expected a name, found empty text");
    return name.text();
}

/// A system or set with nothing else to say may be written as its name alone.
const Config& name_in(const Config& entry) {
    return entry.is_scalar() ? entry : entry.at("name");
}

bool flag_in(const Config& entry, std::string_view key) {
    const Config* value = entry.find(key);
    return value && value->boolean();
}

std::span<const Config> list_in(const Config& entry, std::string_view key) {
    const Config* value = entry.find(key);
    return value ? value->one_or_many() : std::span<const Config>();
}

/// Catches what would otherwise pass for the name of a component that nothing else uses.
bool is_one_type(std::string_view name) {
    int depth = 0;
    for (const char c : trim(name)) {
        if (contains("<([", c)) ++depth;
        if (contains(">)]", c)) --depth;
        if (depth == 0 && contains(",;&", c)) return false;
    }
    return depth == 0;
}

bool names_sync_point(std::string_view name) {
    return name == "ApplyDeferred" || name == "apply_deferred";
}

System sync_point(std::string name, DeclarationSite site) {
    System system{{.name = std::move(name), .site = site}};
    system.is_sync_point = system.is_exclusive = true;
    return system;
}

}  // namespace

NodeReference ScheduleReader::reference(const Config& name) const {
    return {.name = nonempty_name(name), .site = site(name)};
}

ComponentSet ScheduleReader::components(const Config* names, ComponentNames::Use use) {
    std::vector<ComponentId> ids;
    for (const Config& name : names ? names->one_or_many() : std::span<const Config>()) {
        const std::string& text = nonempty_name(name);
        if (!is_one_type(text)) {
            throw name.error(fmt::format("expected a type's name, found '{}'", abbreviate(text, 60)),
                             "list plain names, as in [A, B], and quote one that has a comma of its own");
        }
        ids.push_back(vocabulary_.component_called(text, site(name), use));
    }
    return ComponentSet(std::move(ids));
}

void ScheduleReader::read_plain_access(const Config& entry, System& system) {
    Claim claim;
    std::vector<std::string> parts;
    const auto read_key = [&](std::string_view key) {
        const Config* value = entry.find(key);
        ComponentSet listed = components(value);
        if (listed.empty()) return listed;
        parts.push_back(fmt::format("{}: [{}]", key, join(manifest_.names.full(listed), ", ")));
        if (!claim.site.file) claim.site = site(*value);
        return listed;
    };
    const ComponentSet writes = read_key("writes");
    const ComponentSet reads = read_key("reads");
    claim.filter = {.with = writes | reads | read_key("with"), .without = read_key("without")};
    if (reads.empty() && writes.empty()) {
        if (system.claims.empty() || parts.empty()) return;
        throw claim.site.error("'with' and 'without' narrow 'reads' and 'writes', and this system has neither",
                               "give a query its filters in its own type: Query<&A, With<B>>");
    }
    claim.add({.access = Access().read(reads).write(writes)});
    claim.text = '{' + join(parts, ", ") + '}';
    system.parameters.push_back({.text = claim.text, .site = claim.site, .is_ordinary = true});
    system.claims.push_back(std::move(claim));
}

void ScheduleReader::read_function(const Config& entry, System& system, std::size_t stage) {
    if (entry.is_scalar()) return;
    entry.allow_keys({"name", "params"});
    if (const Config* params = entry.find("params"))
        read_parameters(read_rust_types(*params, file_), vocabulary_, system, stage);
}

Acceptance ScheduleReader::read_acceptance(const Config& entry) const {
    if (!entry.is_scalar()) entry.allow_keys({"rule", "with"});
    const Config& rule = entry.is_scalar() ? entry : entry.at("rule");
    const std::vector<std::string> rules = acceptable_rules();
    Acceptance acceptance{.rule = rules[rule.choice(rules)], .site = site(entry)};
    if (const Config* other = entry.is_scalar() ? nullptr : entry.find("with")) acceptance.other = other->text();
    if (acceptance.other.empty() == (acceptance.rule == names_of(Problem::ambiguity).rule))
        throw entry.error("an ambiguity, and no other rule, names a second system", "{rule: ambiguity, with: NAME}");
    return acceptance;
}

void ScheduleReader::read_conditions(const Config& entry, Scheduled& node) {
    for (const Config& condition : list_in(entry, "run_if")) {
        const std::string& name = nonempty_name(name_in(condition));
        System reader;
        read_function(condition, reader, 0);
        const auto writer =
            std::ranges::find_if(reader.claims, [](const Claim& c) { return !c.access.writes().empty(); });
        if (writer != reader.claims.end() || reader.is_exclusive) {
            const DeclarationSite where = writer != reader.claims.end() ? writer->site : site(condition);
            throw where.error(fmt::format("a run condition may only read, and '{}' writes", name));
        }
        node.add_condition(name, std::move(reader.claims));
    }
}

void ScheduleReader::read_links(const Config& entry, const NodeReference& node, ScheduleDraft& draft) const {
    for (const LinkKey& link : link_keys) {
        for (const Config& name : list_in(entry, link.key)) draft.link(node, link, nonempty_name(name), site(name));
    }
}

void ScheduleReader::read_system(const Config& entry, ScheduleDraft& draft) {
    static const auto keys = node_keys({"params", "reads", "writes", "with", "without", "exclusive", "deferred",
                                        "apply_deferred", "function", "pipe", "branches", "allow"});
    if (entry.is_map()) entry.allow_keys(keys);
    const Config& name = name_in(entry);
    const bool is_sync_point =
        names_sync_point(nonempty_name(name)) || (entry.is_map() && flag_in(entry, "apply_deferred"));
    System system =
        is_sync_point ? sync_point(name.text(), site(name)) : System{{.name = name.text(), .site = site(name)}};
    if (entry.is_scalar()) {
        draft.add(std::move(system));
        return;
    }
    if (const Config* params = entry.find("params"))
        read_parameters(read_rust_types(*params, file_), vocabulary_, system);
    read_plain_access(entry, system);
    std::size_t stage = 0;
    for (const Config& function : list_in(entry, "pipe")) read_function(function, system, ++stage);
    read_conditions(entry, system);
    system.is_exclusive = flag_in(entry, "exclusive") || system.is_exclusive;
    system.is_deferred = flag_in(entry, "deferred") || system.is_deferred;
    system.is_ambiguous_with_all = flag_in(entry, "ambiguous_with_all");
    system.is_external = flag_in(entry, "external");
    if (const Config* function = entry.find("function")) system.function = function->text();
    for (const ConfigEntry& choice : entry.section("branches").entries())
        system.branches.emplace(choice.key.text(), choice.value.text());
    for (const Config& allowed : list_in(entry, "allow")) system.acceptances.push_back(read_acceptance(allowed));
    read_links(entry, draft.add(std::move(system)), draft);
}

void ScheduleReader::read_set(const Config& entry, ScheduleDraft& draft) {
    static const auto keys = node_keys({});
    if (entry.is_map()) entry.allow_keys(keys);
    const Config& name = name_in(entry);
    const NodeReference set = draft.declare_set(nonempty_name(name), site(name));
    if (entry.is_scalar()) return;
    if (flag_in(entry, "external")) draft.schedule().sets[set.index].owner = SystemSet::Owner::unread_code;
    read_conditions(entry, draft.schedule().sets[set.index]);
    read_links(entry, set, draft);
    if (flag_in(entry, "ambiguous_with_all")) {
        manifest_.warnings.push_back(
            site(entry.at("ambiguous_with_all"))
                .warning("'ambiguous_with_all' has no effect on a set", "put it on each system"));
    }
}

/// `ApplyDeferred` is a new sync point each time, unless the systems above include one of that name.
NodeReference ScheduleReader::chain_step(const Config& name, ScheduleDraft& draft) const {
    const auto is_meant = [&](const System& system) { return !system.is_inline && system.name == name.text(); };
    if (name.text() != "ApplyDeferred" || std::ranges::any_of(draft.schedule().systems, is_meant))
        return reference(name);
    System sync = sync_point(name.text(), site(name));
    sync.is_inline = true;
    return draft.add(std::move(sync));
}

void ScheduleReader::read_chain(const Config& chain, Link::Kind kind, ScheduleDraft& draft) const {
    if (!chain.is_list()) throw chain.error("expected a list of names", "each chain is a list: chains: [[a, b, c]]");
    std::vector<NodeReference> previous;
    for (const Config& step : chain.items()) {
        std::vector<NodeReference> current;
        for (const Config& name : step.one_or_many()) {
            current.push_back(chain_step(name, draft));
            for (const NodeReference& earlier : previous) draft.link(earlier, kind, current.back(), site(name));
        }
        if (!current.empty()) previous = std::move(current);
    }
}

void ScheduleReader::read(const Config& schedule, ScheduleDraft& draft) {
    for (const Config& set : list_in(schedule, "sets")) read_set(set, draft);
    if (const Config* systems = schedule.find("systems")) {
        for (const Config& system : systems->items()) read_system(system, draft);
    }
    for (const LinkKey& link : chain_keys) {
        for (const Config& chain : list_in(schedule, link.key)) read_chain(chain, link.kind, draft);
    }
    if (const Config* automatic = schedule.find("auto_insert_apply_deferred")) {
        draft.schedule().has_automatic_sync_points = automatic->boolean();
    }
}

}  // namespace reflectdiff::access
