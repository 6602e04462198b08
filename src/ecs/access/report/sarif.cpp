#include <map>

#include <fmt/core.h>

#include "base/hash.hpp"
#include "base/json_writer.hpp"
#include "ecs/access/report/explain.hpp"
#include "ecs/access/report/formats.hpp"

namespace reflectdiff::check_report {
namespace {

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
    json.key("endColumn").integer(place.column + count_characters(place.marked)).end_object();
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
        json.end_object();
    }
    json.end_array().end_object().end_object();
}

Hash hash_of(const access::Fingerprint& print) {
    return hash_bytes(join(
        std::array{print.kind, print.rule, print.schedule, join(print.systems, "\t"), join(print.components, "\t")},
        "\n"));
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
    for (const access::Finding& finding : analysis.findings) {
        const Explanation explanation = explain(analysis, finding);
        json.begin_object().key("ruleId").string(names_of(finding.problem).rule);
        json.key("ruleIndex").integer(static_cast<std::size_t>(finding.problem)).key("level").string("error");
        write_text(json, "message", explanation.as_text());
        json.key("locations").begin_array().begin_object();
        write_physical_location(json, explanation.headline.site);
        json.end_object().end_array().key("relatedLocations").begin_array();
        for (std::size_t index = 0; index < explanation.related.size(); ++index) {
            json.begin_object().key("id").integer(index);
            write_physical_location(json, explanation.related[index].site);
            write_text(json, "message", printable(explanation.related[index].text));
            json.end_object();
        }
        const Hash hash = hash_of(fingerprint_of(finding, analysis.manifest.names));
        json.end_array().key("partialFingerprints").begin_object();
        json.key("rcheck/v1").string(fmt::format("{}:{}", to_hex(hash), ++occurrences[hash])).end_object().end_object();
    }
    return json.end_array().end_object().end_array().end_object().text();
}

}  // namespace reflectdiff::check_report
