#include "ecs/access/manifest/bevy_export.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

namespace reflectdiff::access {
namespace {

constexpr std::string_view function_set_prefix = "SystemTypeSet";

/// An index into a list of `count` things.
std::size_t index_among(const Config& value, std::size_t count, std::string_view things) {
    if (count == 0) throw value.error(fmt::format("this is an index into '{}', which is empty", things));
    const bool is_newtype = value.is_list() && value.items().size() == 1;  // RON writes it as `(0)`.
    return (is_newtype ? value.items().front() : value).integer(0, count - 1);
}

/// What is inside an enum's variant, if `value` is that variant: `{"System": 0}` in JSON, `System(0)` in RON.
const Config* variant_payload(const Config& value, const std::string& variant) {
    if (value.is_map()) return value.find(variant);
    const std::string_view written = value.source().text().substr(value.span().begin, value.span().size());
    const bool is_named = value.is_list() && trim(written.substr(0, written.find('('))) == variant;
    return is_named && value.items().size() == 1 ? value.items().data() : nullptr;
}

std::span<const Config> pair_in(const Config& value) {
    if (value.items().size() != 2) throw value.error("expected a pair");
    return value.items();
}

/// An export has no parameter's text, so this sketches one from its access and the components that it needs.
std::string as_parameter(const Claim& claim, const ComponentNames& names) {
    const ComponentSet& reads = claim.access.reads();
    const ComponentSet& writes = claim.access.writes();
    if (claim.is_resource())
        return fmt::format("Res{}<{}>", writes.empty() ? "" : "Mut", names.brief(reads.listed()[0]));
    const auto add = [&](std::vector<std::string>& terms, const ComponentSet& components, std::string_view form) {
        for (const std::string& name : names.brief(components)) terms.push_back(replace_all(form, "#", name));
    };
    const auto tuple = [](const std::vector<std::string>& terms) {
        return terms.size() == 1 ? terms[0] : '(' + join(terms, ", ") + ')';
    };
    std::vector<std::string> data;
    if (!reads.is_finite()) data.emplace_back(writes.is_finite() ? "EntityRef" : "EntityMut");
    if (writes.is_finite()) add(data, writes, "&mut #");
    if (reads.is_finite()) add(data, reads - writes, "&#");
    std::vector<std::string> filters;
    add(filters, reads.is_finite() ? claim.filter.with - reads : claim.filter.with, "With<#>");
    return fmt::format("Query<{}{}>", tuple(data), filters.empty() ? "" : ", " + tuple(filters));
}

class ExportedSchedule {
public:
    ExportedSchedule(const LineIndex& file, Manifest& manifest, ScheduleDraft& draft)
        : file_(file), manifest_(manifest), draft_(draft) {}

    void read(const Config& data) {
        if (std::ranges::any_of(draft_.schedule().systems, &System::is_exported)) {
            throw data.at("name").error(fmt::format("the schedule '{}' is exported twice", data.at("name").text()));
        }
        draft_.schedule().has_automatic_sync_points = false;  // They are among the systems already.
        read_components(data.at("components"));
        for (const Config& system : data.at("systems").items()) read_system(system);
        for (const Config& set : data.at("system_sets").items()) read_set(set);
        for (const Config& edge : data.at("hierarchy").items()) {
            const NodeReference& set = sets_[index_among(pair_in(edge)[0], sets_.size(), "system_sets")];
            draft_.link(node(pair_in(edge)[1]), Link::Kind::in_set, set, site(edge));
        }
        for (const Config& edge : data.at("dependency").items()) {
            draft_.link(node(pair_in(edge)[0]), Link::Kind::before, node(pair_in(edge)[1]), site(edge));
        }
        if (const Config* conflicts = data.find("conflicts")) {
            read_conflicts(*conflicts);
        } else if (!draft_.schedule().has_exported_access) {
            throw data.error("expected 'conflicts', or systems with 'filtered_accesses'");
        }
    }

private:
    [[nodiscard]] DeclarationSite site(const Config& value) const { return {&file_, value.span()}; }

    void read_components(const Config& list) {
        std::set<std::string> seen;
        for (const Config& component : list.items()) {
            const Config& name = component.at("name");
            std::string unique = name.text();
            if (!seen.insert(unique).second) {
                unique += fmt::format("#{}", components_.size());
                if (seen.size() == components_.size()) {
                    manifest_.warnings.push_back(
                        site(name).warning("components share a name, so they are told apart by number",
                                           "export with Bevy's 'debug' feature"));
                }
            }
            components_.push_back(manifest_.names.mention(unique, site(name), ComponentNames::Use::full_path));
            if (name.text() == resource_marker) is_resource_ = {components_.back()};
        }
    }

    [[nodiscard]] ComponentSet components(const Config& indices) const {
        std::vector<ComponentId> ids;
        for (const Config& index : indices.items())
            ids.push_back(components_[index_among(index, components_.size(), "components")]);
        return ComponentSet(std::move(ids));
    }

    [[nodiscard]] ComponentSet access_set(const Config& access, const std::string& key) const {
        ComponentSet listed = components(access.at(key));
        const Config* inverted = access.find(key + "_inverted");
        if (!inverted || !inverted->boolean()) return listed;
        std::optional<DeclarationSite>& first = draft_.schedule().first_inverted_access;
        if (!first && listed.empty()) first = site(*inverted);
        return listed.complement();
    }

    [[nodiscard]] Claim read_claim(const Config& entry) const {
        const Config& access = entry.at("access");
        Claim claim{.site = site(entry)};
        claim.add({.access = Access().read(access_set(access, "reads")).write(access_set(access, "writes"))});
        Filter::Choice clauses;
        for (const Config& clause : entry.at("filter_sets").items()) {
            clauses.push_back({.with = components(clause.at("with")), .without = components(clause.at("without"))});
        }
        claim.filter = Filter::any_of(std::move(clauses));
        const ComponentSet& reads = claim.access.reads();
        if (!is_resource_.empty() && reads.listed().size() == 1 && reads.is_finite() &&
            claim.filter.with == (reads | is_resource_)) {
            claim.kind = Claim::Kind::resource;
        }
        claim.text = as_parameter(claim, manifest_.names);
        return claim;
    }

    void read_system(const Config& entry) {
        System system{{.name = entry.at("name").text(), .site = site(entry.at("name"))}};
        system.is_exported = true;
        system.is_sync_point = entry.at("apply_deferred").boolean();
        system.is_exclusive = entry.at("exclusive").boolean() || system.is_sync_point;
        system.is_deferred = entry.at("deferred").boolean();
        if (const Config* accesses = entry.find("filtered_accesses")) {
            draft_.schedule().has_exported_access = true;
            for (const Config& access : accesses->items()) system.claims.push_back(read_claim(access));
        }
        systems_.push_back(draft_.add(std::move(system)));
    }

    void read_set(const Config& entry) {
        const Config& name = entry.at("name");
        const Config* conditions = entry.find("conditions");
        const bool is_conditional = conditions && !conditions->items().empty();
        sets_.push_back(draft_.add(
            SystemSet{{name.text(), site(name), is_conditional}, name.text().starts_with(function_set_prefix)}));
    }

    [[nodiscard]] const NodeReference& node(const Config& value) const {
        if (const Config* index = variant_payload(value, "System"))
            return systems_[index_among(*index, systems_.size(), "systems")];
        if (const Config* index = variant_payload(value, "SystemSet"))
            return sets_[index_among(*index, sets_.size(), "system_sets")];
        throw value.error("expected 'System' or 'SystemSet' here");
    }

    void read_conflicts(const Config& list) {
        auto& conflicts = draft_.schedule().listed_conflicts.emplace();
        for (const Config& entry : list.items()) {
            const NodeId first = systems_[index_among(entry.at("system_1"), systems_.size(), "systems")].index;
            const NodeId second = systems_[index_among(entry.at("system_2"), systems_.size(), "systems")].index;
            const Config& access = entry.at("conflicting_access");
            const Config* indices = variant_payload(access, "Components");
            if (!indices && !(access.is_scalar() && access.text() == "World")) {
                throw access.error("expected 'World' or 'Components' here");
            }
            const ComponentSet listed = indices ? components(*indices) : ComponentSet();
            conflicts[std::minmax(first, second)] |= listed.empty() ? ComponentSet::everything() : listed;
        }
    }

    const LineIndex& file_;
    Manifest& manifest_;
    ScheduleDraft& draft_;
    std::vector<ComponentId> components_;
    ComponentSet is_resource_;
    std::vector<NodeReference> systems_;
    std::vector<NodeReference> sets_;
};

}  // namespace

bool is_export(const Config& root) {
    if (root.is_list())
        return !root.items().empty() && root.items().front().is_map() && is_export(root.items().front());
    const Config* schedules = root.find("schedules");
    if (schedules && schedules->is_list())
        return root.entries().size() == 1 && (schedules->items().empty() || is_export(*schedules));
    return root.find("jsonrpc") || root.find("result") || root.find("schedule_data") || root.find("system_sets");
}

void read_export(const Config& root, const LineIndex& file, Manifest& manifest,
                 const std::function<ScheduleDraft&(const std::string&)>& draft_named) {
    if (root.is_list()) {
        for (const Config& item : root.items()) read_export(item, file, manifest, draft_named);
        return;
    }
    if (const Config* failure = root.find("error")) {
        throw failure->error("expected a schedule, found an error reply: " +
                             abbreviate(failure->at("message").text(), 200));
    }
    if (root.find("schedule_labels")) {
        throw root.error("expected a schedule, found the reply to schedule.list", "ask schedule.graph for each label");
    }
    for (const std::string_view wrapper : {"result", "schedule_data", "schedules"}) {
        if (const Config* inner = root.find(wrapper)) return read_export(*inner, file, manifest, draft_named);
    }
    ExportedSchedule(file, manifest, draft_named(root.at("name").text())).read(root);
}

}  // namespace reflectdiff::access
