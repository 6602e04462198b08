#include "ecs/access/manifest/drafts.hpp"

#include <fmt/format.h>

#include "ecs/access/manifest/engine_order.hpp"

namespace reflectdiff::access {
namespace {

/// The engine's default filter: a query does not see entities with a disabling component that it says nothing of.
void hide_disabled(Claim& query, const ComponentSet& disabling, Rules rules) {
    ComponentSet hidden = disabling - query.tested - query.filter.named();
    if (reads_lift_default_filters(rules)) hidden = hidden - query.access.reads();
    query.filter &= {.without = hidden};
}

void match_patterns(AllowList& list, Manifest& manifest) {
    for (const AllowList::Pattern& pattern : list.patterns) {
        const ComponentSet matched = manifest.names.matching(pattern.text);
        list.components |= matched;
        if (!matched.empty()) continue;
        manifest.warnings.push_back(
            pattern.site.warning(fmt::format("'{}' matches nothing that a system uses", abbreviate(pattern.text, 60))));
    }
}

}  // namespace

ScheduleDraft& Drafts::schedule(const std::string& app, const std::string& name) {
    ScheduleDraft*& draft = by_name_[{app, name}];
    if (!draft) {
        draft = &drafts_.emplace_back(name);
        draft->schedule().app = app;
    }
    return *draft;
}

ScheduleDraft& Drafts::standalone() {
    ScheduleDraft& draft = schedule("", "(no schedule)");
    draft.schedule().is_standalone = true;
    return draft;
}

void Drafts::finish(Manifest& manifest) && {
    for (auto& [app, list] : allowed_) match_patterns(list, manifest);
    manifest.allowed_ambiguous = allowed_[""].components;
    disabling |= {manifest.names.well_known(disabled_marker)};
    const ComponentSet is_resource{manifest.names.well_known(resource_marker)};
    manifest.unreflected |= disabling | is_resource;
    const auto complete = [&](std::vector<Claim>& claims) {
        for (Claim& claim : claims) {
            if (claim.is_query()) hide_disabled(claim, disabling, manifest.rules);
            if (claim.kind == Claim::Kind::resource) claim.filter.with |= is_resource;
        }
    };
    for (ScheduleDraft& draft : drafts_) {
        add_engine_order(draft, manifest.release);
        Schedule& schedule = manifest.schedules.emplace_back(std::move(draft).finish(manifest.warnings));
        if (!schedule.app.empty()) schedule.allowed_ambiguous = allowed_[schedule.app].components;
        for (SystemSet& set : schedule.sets) complete(set.condition_claims);
        for (System& system : schedule.systems) {
            complete(system.condition_claims);
            if (!system.is_exported) complete(system.claims);
        }
    }
}

}  // namespace reflectdiff::access
