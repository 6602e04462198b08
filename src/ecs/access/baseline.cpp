#include "ecs/access/baseline.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "schema/config.hpp"

namespace reflectdiff::access {
namespace {

struct StoredEntry {
    Fingerprint fingerprint;
    Span span;
    bool is_used = false;
};

std::vector<std::string> sorted_names(std::vector<std::string> names) {
    std::ranges::sort(names);
    return names;
}

std::string json_line(const Fingerprint& print) {
    JsonWriter json(JsonLayout::spaced);
    json.begin_object().key("kind").string(print.kind);
    if (!print.rule.empty()) json.key("rule").string(print.rule);
    if (!print.schedule.empty()) json.key("schedule").string(print.schedule);
    json.key("systems").strings(print.systems).key("components").strings(print.components);
    return json.end_object().take();
}

Fingerprint read_fingerprint(const Config& entry) {
    static const std::vector<std::string> kinds{"param_conflict", "ambiguity", "build_error", "invariant"};
    entry.allow_keys({"kind", "rule", "schedule", "systems", "components"});
    Fingerprint print{.kind = kinds[entry.at("kind").choice(kinds)]};
    if (const Config* rule = entry.find("rule")) print.rule = rule->text();
    if (const Config* schedule = entry.find("schedule")) print.schedule = schedule->text();
    for (const Config& name : entry.at("systems").items()) print.systems.push_back(name.text());
    for (const Config& name : entry.at("components").items()) print.components.push_back(TypeName(name.text()).key);
    std::ranges::sort(print.systems);
    std::ranges::sort(print.components);
    return print;
}

std::vector<StoredEntry> read_entries(const Source& source) {
    const Config root = Config::parse(source);
    root.version("baseline", 1);
    root.allow_keys({"version", "accepted", "$schema"});
    std::vector<StoredEntry> entries;
    for (const Config& entry : root.at("accepted").items()) entries.push_back({read_fingerprint(entry), entry.span()});
    return entries;
}

Fingerprint without_components(Fingerprint print) {
    print.components.clear();
    return print;
}

bool is_same(const Fingerprint& entry, const Fingerprint& finding) {
    return entry.components == finding.components;
}

bool is_wider(const Fingerprint& entry, const Fingerprint& finding) {
    if (!finding.rule.empty() || finding.components.empty()) return false;
    return entry.components.empty() || std::ranges::includes(entry.components, finding.components);
}

/// Whether this run looked for the entry's finding at all.
bool was_checked(const Fingerprint& entry, const Analysis& analysis) {
    if (entry.rule == names_of(Problem::broken_invariant).rule) return analysis.options.world != nullptr;
    return entry.kind != names_of(Problem::ambiguity).kind ||
           std::ranges::all_of(analysis.manifest.schedules, [&](const Schedule& schedule) {
               return schedule.name != entry.schedule || analysis.order_of(schedule).errors().empty();
           });
}

Diagnostic stale_warning(const BaselineEntry& entry) {
    const Fingerprint& print = entry.fingerprint;
    std::string what = print.rule.empty() ? print.kind : print.rule;
    if (!print.systems.empty()) what += " of " + join(print.systems, " and ");
    if (!print.components.empty()) what += " on " + join(print.components, ", ");
    return {.message = fmt::format("stale baseline entry: the {} is gone", what),
            .place = entry.place,
            .hint = "delete the line, or run again with --write-baseline",
            .severity = Severity::warning};
}

}  // namespace

Fingerprint fingerprint_of(const Finding& finding, const ComponentNames& names) {
    const ProblemNames& problem = names_of(finding.problem);
    const bool is_conflict = finding.problem <= Problem::ambiguity;
    const ComponentSet components = finding.named_components();
    std::vector<std::string> keys;
    for (const ComponentId component : components.listed()) keys.push_back(names.key(component));
    return {.kind = std::string(problem.kind),
            .rule = is_conflict ? "" : std::string(problem.rule),
            .schedule = finding.schedule ? finding.schedule->name : "",
            .systems = sorted_names(finding.node_names()),
            .components = sorted_names(std::move(keys))};
}

std::string write_baseline(const Analysis& analysis) {
    std::vector<std::string> lines;
    lines.reserve(analysis.findings.size());
    for (const Finding& finding : analysis.findings)
        lines.push_back(json_line(fingerprint_of(finding, analysis.manifest.names)));
    std::ranges::sort(lines);
    JsonWriter json(JsonLayout::indented);
    json.begin_object().key("version").integer(1).key("accepted").begin_array();
    for (const std::string& line : lines) json.raw(line);
    return json.end_array().end_object().take_file();
}

BaselineOutcome apply_baseline(const Source& baseline, Analysis& analysis) {
    std::vector<StoredEntry> entries = read_entries(baseline);
    std::map<Fingerprint, std::vector<StoredEntry*>> by_systems;
    for (StoredEntry& entry : entries) by_systems[without_components(entry.fingerprint)].push_back(&entry);

    BaselineOutcome outcome;
    for (const auto accepts : {is_same, is_wider}) {
        outcome.accepted += std::erase_if(analysis.findings, [&](const Finding& finding) {
            const Fingerprint print = fingerprint_of(finding, analysis.manifest.names);
            const auto candidates = by_systems.find(without_components(print));
            if (candidates == by_systems.end()) return false;
            for (StoredEntry* entry : candidates->second) {
                if (!entry->is_used && accepts(entry->fingerprint, print)) return entry->is_used = true;
            }
            return false;
        });
    }

    const LineIndex lines(baseline);
    for (const StoredEntry& entry : entries) {
        if (entry.is_used && entry.fingerprint.kind == names_of(Problem::order_cycle).kind) {
            analysis.warnings.push_back(DeclarationSite{&lines, entry.span}.warning(
                fmt::format("{} does not build, so its ambiguities are not checked", entry.fingerprint.schedule)));
        }
        if (entry.is_used || !was_checked(entry.fingerprint, analysis)) continue;
        outcome.stale.push_back({entry.fingerprint, lines.place(entry.span)});
        analysis.warnings.push_back(stale_warning(outcome.stale.back()));
    }
    return outcome;
}

}  // namespace reflectdiff::access
