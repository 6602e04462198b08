#include "base/json_writer.hpp"
#include "ecs/access/report/explain.hpp"
#include "ecs/access/report/formats.hpp"

namespace reflectdiff::check_report {
namespace {

void write_place(JsonWriter& json, const Place& place) {
    json.key("file").string(place.file).key("line").integer(place.line).key("column").integer(place.column);
}

void write_evidence(JsonWriter& json, const access::Evidence& evidence) {
    json.key("class")
        .string(evidence.is_factual ? "factual" : "hypothetical")
        .key("entities")
        .integer(evidence.entities);
    if (!evidence.example) return;
    json.key("example").begin_object().key("id").string(evidence.example->id).key("name");
    evidence.example->name.empty() ? json.null() : json.string(evidence.example->name);
    json.end_object();
}

void write_finding(JsonWriter& json, const access::Analysis& analysis, const access::Finding& finding) {
    const access::ComponentNames& names = analysis.manifest.names;
    const Explanation explanation = explain(analysis, finding);
    json.begin_object()
        .key("kind")
        .string(names_of(finding.problem).kind)
        .key("rule")
        .string(names_of(finding.problem).rule);
    json.key("schedule");
    finding.schedule && !finding.schedule->is_standalone ? json.string(finding.schedule->name) : json.null();
    if (finding.schedule && !finding.schedule->app.empty()) json.key("app").string(finding.schedule->app);
    json.key("systems").strings(finding.node_names());
    json.key("components").strings(names.full(finding.named_components()));
    if (finding.witness) {
        json.key("witness").strings(names.full(finding.witness->components));
    } else {
        json.key("witness").null();
    }
    if (finding.evidence) write_evidence(json, *finding.evidence);
    json.key("harmless").boolean(finding.is_harmless).key("message").string(explanation.headline.text);
    write_place(json, explanation.headline.site.place());
    if (!finding.clashes.empty()) {
        json.key("parameters").strings(std::array{finding.clashes[0].first->text, finding.clashes[0].second->text});
    }
    json.key("fixes").begin_array();
    for (const Line& fix : explanation.fixes) {
        json.begin_object().key("kind").string(fix.label).key("text").string(fix.text).end_object();
    }
    json.end_array().end_object();
}

void write_baseline_outcome(JsonWriter& json, const access::BaselineOutcome& outcome) {
    json.key("accepted").integer(outcome.accepted).key("stale").begin_array();
    for (const access::BaselineEntry& entry : outcome.stale) {
        json.begin_object().key("kind").string(entry.fingerprint.kind);
        json.key("systems").strings(entry.fingerprint.systems);
        json.key("components").strings(entry.fingerprint.components);
        write_place(json, entry.place);
        json.end_object();
    }
    json.end_array();
}

}  // namespace

std::string as_json(const Report& report) {
    JsonWriter json;
    json.begin_object().key("findings").begin_array();
    for (const access::Finding& finding : report.analysis.findings) write_finding(json, report.analysis, finding);
    json.end_array();
    if (const std::optional<access::Coverage>& coverage = report.analysis.manifest.coverage) {
        json.key("coverage").begin_object().key("found").integer(coverage->found);
        json.key("understood").integer(coverage->understood).end_object();
    }
    if (report.baseline) write_baseline_outcome(json, *report.baseline);
    return json.end_object().text();
}

}  // namespace reflectdiff::check_report
