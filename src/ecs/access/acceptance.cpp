#include "ecs/access/acceptance.hpp"

#include <set>

#include <fmt/format.h>

namespace reflectdiff::access {
namespace {

/// Whether `name` is the system's name, or the end of its path, with or without its type arguments.
bool answers_to(const System& system, const std::string& name) {
    for (const std::string_view spelling : {std::string_view(system.name), std::string_view(system.function)}) {
        for (const std::string_view form : {spelling, spelling.substr(0, spelling.find('<'))}) {
            if (form == name || form.ends_with("::" + name)) return true;
        }
    }
    return false;
}

/// The same for all the systems that one comment stands over: each App's, and each instance of a generic function.
std::string origin_of(const System& system, const Acceptance& acceptance) {
    const std::string& function = system.function.empty() ? system.name : system.function;
    return fmt::format("{}\n{}\n{}", function.substr(0, function.find('<')), acceptance.rule, acceptance.other);
}

}  // namespace

void apply_acceptances(Analysis& analysis) {
    std::set<const Acceptance*> spent;
    std::set<std::string> accounted_for;
    analysis.accepted_in_place = std::erase_if(analysis.findings, [&](const Finding& finding) {
        if (finding.problem > Problem::ambiguity) return false;
        for (const NodeId id : finding.nodes) {
            const System& system = finding.schedule->systems[id];
            const System& other =
                finding.schedule->systems[id == finding.nodes.front() ? finding.nodes.back() : finding.nodes.front()];
            for (const Acceptance& acceptance : system.acceptances) {
                if (acceptance.rule != names_of(finding.problem).rule) continue;
                if (finding.problem == Problem::ambiguity && !answers_to(other, acceptance.other)) continue;
                if (!spent.insert(&acceptance).second) continue;
                accounted_for.insert(origin_of(system, acceptance));
                return true;
            }
        }
        return false;
    });
    for (const Schedule& schedule : analysis.manifest.schedules) {
        if (!analysis.order_of(schedule).errors().empty()) continue;
        for (const System& system : schedule.systems) {
            for (const Acceptance& acceptance : system.acceptances) {
                if (!accounted_for.insert(origin_of(system, acceptance)).second) continue;
                const std::string with = acceptance.other.empty() ? "" : fmt::format(" with '{}'", acceptance.other);
                analysis.warnings.push_back(acceptance.site.warning(
                    fmt::format("'{}' has no {}{} to allow", system.name, acceptance.rule, with), "delete this"));
            }
        }
    }
}

}  // namespace reflectdiff::access
