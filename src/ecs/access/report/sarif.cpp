#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "base/hash.hpp"
#include "base/json_writer.hpp"
#include "ecs/access/report/explain.hpp"
#include "ecs/access/report/formats.hpp"

namespace reflectdiff::check_report {
namespace {

/// GitHub refuses a result with more locations than 1,000, and shows no more than this.
constexpr std::size_t related_location_limit = 100;

/// What to do about each problem, in the order of `problem_names`.
constexpr std::array<std::string_view, access::problem_names.size()> remedies{
    "Bevy panics when the system is initialised. Keep the queries apart with Without, or put them in a ParamSet.",
    "Bevy panics when the system is initialised. Take the resource once, or put the parameters in a ParamSet.",
    "Bevy panics when the system is initialised. Reach the data through the world, or use a ParamSet.",
    "Bevy panics when the system is initialised. Fetch each component once.",
    "The system does not compile. Fetch the other parameters through SystemState.",
    "The result depends on which happens to run first. Order them, keep their queries apart, or allow the pair.",
    "The schedule does not build. Remove one in_set of the cycle.",
    "The schedule does not build. Remove one ordering of the cycle.",
    "The schedule does not build. Remove the ordering or the membership.",
    "The schedule does not build. Take the system out of one of the sets.",
    "The schedule does not build. Put one instance in a set, and order against that set.",
    "No query for the component can match. Remove or weaken one of the invariants.",
    "Conflicts that the invariant hides may be real. Mend the entity, or remove the invariant.",
};

std::string uri_of(std::string_view file) {
    while (file.starts_with("./")) file.remove_prefix(2);
    std::string uri = file.starts_with('/') ? "file://" : "";
    for (const char c : file) {
        uri += is_word_character(c) || contains("/.-~", c) ? std::string(1, c)
                                                           : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return uri;
}

void write_physical_location(JsonWriter& json, const access::DeclarationSite& site) {
    const Place place = site.place();
    json.key("physicalLocation").begin_object();
    json.key("artifactLocation").begin_object().key("uri").string(uri_of(place.file)).end_object();
    json.key("region").begin_object().key("startLine").integer(place.line).key("startColumn").integer(place.column);
    const Place end = access::DeclarationSite{site.file, {site.span.end, site.span.end}}.place();
    const bool spans_lines = end.line > place.line;
    json.key("endLine").integer(spans_lines ? end.line : place.line);
    json.key("endColumn")
        .integer(spans_lines ? end.column : place.column + count_characters(place.marked))
        .end_object();
    json.end_object();
}

/// In a message SARIF takes `{0}` for a placeholder and `[a](b)` for a link.
void write_text(JsonWriter& json, std::string_view key, std::string_view text) {
    const std::string literal = replace_all(replace_all(replace_all(text, "{", "{{"), "}", "}}"), "](", "] (");
    json.key(key).begin_object().key("text").string(literal).end_object();
}

void write_driver(JsonWriter& json, std::string_view version) {
    json.key("tool").begin_object().key("driver").begin_object();
    json.key("name").string("rcheck").key("version").string(version).key("rules").begin_array();
    for (const access::ProblemNames& problem : access::problem_names) {
        json.begin_object().key("id").string(problem.rule);
        write_text(json, "shortDescription", problem.summary);
        const std::string_view remedy = remedies.at(static_cast<std::size_t>(&problem - access::problem_names.data()));
        write_text(json, "fullDescription", fmt::format("{}. {}", problem.summary, remedy));
        write_text(json, "help", fmt::format("{} See rcheck(1).", remedy));
        json.key("defaultConfiguration").begin_object().key("level").string("error").end_object();
        json.end_object();
    }
    json.end_array().end_object().end_object();
}

Hash hash_of(const access::Fingerprint& print) {
    return hash_bytes(join(
        std::array{print.kind, print.rule, print.schedule, join(print.systems, "\t"), join(print.components, "\t")},
        "\n"));
}

/// The findings in their order, less the least serious of those that do not fit.
std::vector<const access::Finding*> findings_that_fit(const access::Analysis& analysis) {
    std::vector<const access::Finding*> kept;
    for (const access::Finding& finding : analysis.findings) kept.push_back(&finding);
    if (kept.size() <= sarif_result_limit) return kept;
    std::ranges::sort(kept, {}, [](const access::Finding* finding) {
        return std::tuple(finding->problem == access::Problem::ambiguity, finding->is_harmless, finding);
    });
    kept.resize(sarif_result_limit);
    std::ranges::sort(kept);
    return kept;
}

}  // namespace

std::string as_sarif(const Report& report, std::string_view version) {
    const access::Analysis& analysis = report.analysis;
    JsonWriter json;
    json.begin_object()
        .key("$schema")
        .string("https://json.schemastore.org/sarif-2.1.0.json")
        .key("version")
        .string("2.1.0");
    json.key("runs").begin_array().begin_object();
    write_driver(json, version);
    json.key("columnKind").string("unicodeCodePoints").key("results").begin_array();
    std::map<Hash, std::size_t> occurrences;
    for (const access::Finding* kept : findings_that_fit(analysis)) {
        const access::Finding& finding = *kept;
        const Explanation explanation = explain(analysis, finding);
        json.begin_object().key("ruleId").string(names_of(finding.problem).rule);
        json.key("ruleIndex").integer(static_cast<std::size_t>(finding.problem)).key("level").string("error");
        write_text(json, "message", explanation.as_text());
        json.key("locations").begin_array().begin_object();
        write_physical_location(json, explanation.headline.site);
        json.end_object().end_array().key("relatedLocations").begin_array();
        for (std::size_t index = 0; index < std::min(explanation.related.size(), related_location_limit); ++index) {
            json.begin_object().key("id").integer(index);
            write_physical_location(json, explanation.related[index].site);
            write_text(json, "message", printable(explanation.related[index].text));
            json.end_object();
        }
        const Hash hash = hash_of(fingerprint_of(finding, analysis.manifest.names));
        json.end_array().key("partialFingerprints").begin_object();
        // GitHub matches alerts from one run to the next by the second of these, and by nothing else.
        const std::string fingerprint = fmt::format("{}:{}", to_hex(hash), ++occurrences[hash]);
        json.key("rcheck/v1").string(fingerprint).key("primaryLocationLineHash").string(fingerprint);
        json.end_object().end_object();
    }
    return json.end_array().end_object().end_array().end_object().text();
}

}  // namespace reflectdiff::check_report
