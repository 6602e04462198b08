#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "ecs/access/baseline.hpp"
#include "ecs/access/check.hpp"
#include "ecs/access/manifest/declared_writer.hpp"
#include "ecs/access/manifest/rust_type.hpp"
#include "ecs/access/report/formats.hpp"
#include "ecs/access/rust/reader.hpp"
#include "ecs/sim/delta/workload.hpp"
#include "ecs/sim/reserve/workload.hpp"
#include "fuzz/checks.hpp"

namespace reflectdiff::fuzz {
namespace {

access::Rules rules_for(std::string_view input) {
    return static_cast<access::Rules>(input.size() % access::rules_names.size());
}

/// The types in a list of parameters, with regular spacing.
std::string respelled(const std::string& parameters) {
    const Source source("parameters", json_string(parameters));
    const LineIndex lines(source);
    std::vector<std::string> texts;
    for (const access::RustType& type : access::parse_rust_types(Config::parse(source), lines))
        texts.push_back(type.text());
    return join(texts, ", ");
}

std::size_t count_findings(const std::string& first, const std::string& second, access::Rules rules) {
    const std::string text =
        fmt::format(R"({{"systems": [{{"name": "a", "params": {}}}, {{"name": "b", "params": {}}}]}})",
                    json_string(first), json_string(second));
    const access::Manifest manifest = access::read_manifest(Source("manifest", text), rules);
    return access::check(manifest).findings.size();
}

void check_reports(const access::Analysis& analysis) {
    const check_report::Report report{analysis};
    for (const std::string& json : {as_json(report), as_sarif(report, "1")})
        require(parsed(json, Syntax::json) || json.size() > 10'000, "a JSON report is valid", json);
    require(!as_text(report, check_report::Grouping::by_data, {}).empty(), "a report has a summary");
}

template <typename Workload>
void check_plan(const sim::WorkloadRequest& request) {
    auto plan = unless_refused([&] { return sim::read_plan<Workload>(request); });
    if (!plan) return;
    require(plan->workloads.size() == std::max<std::size_t>(plan->swept_values.size(), 1), "each value has a workload");
    // Reading the file again changes nothing that it has set.
    const Workload first = sim::read_plan<Workload>({.file = request.file}).workloads.at(0);
    const auto once = sim::read_plan<Workload>({}, first).settings;
    const auto twice = sim::read_plan<Workload>({.file = request.file}, first).settings;
    require(std::ranges::equal(once, twice, {}, &sim::Setting::value, &sim::Setting::value), "a key is set outright");
}

}  // namespace

void fuzz_parameters(std::string_view input) {
    const auto [first, second] = parts_of<2>(input);
    if (const auto once = unless_refused([&] { return respelled(first); })) {
        const std::string twice = must("a printed type is valid", [&] { return respelled(*once); });
        require_equal(twice, *once, "a printed type reads back");
    }
    const auto forth = unless_refused([&] { return count_findings(first, second, rules_for(input)); });
    const auto back = unless_refused([&] { return count_findings(second, first, rules_for(input)); });
    require(forth == back, "the order of two systems does not change the verdict");
}

void fuzz_manifest(std::string_view input) {
    const auto [text, baseline] = parts_of<2>(input);
    // A target must not open whatever file its input names.
    const std::optional<Document> document = parsed(text);
    if (!document || document->root().find("include")) return;
    const auto manifest = unless_refused([&] { return access::read_manifest(document->source(), rules_for(input)); });
    if (!manifest) return;
    std::optional<access::Analysis> analysis = unless_refused([&] { return access::check(*manifest); });
    if (!analysis) return;
    unless_refused([&] { return access::apply_baseline(Source("baseline", baseline), *analysis); });
    check_reports(*analysis);
    const Source own("baseline", access::write_baseline(*analysis));
    const auto outcome = must("a written baseline is valid", [&] { return access::apply_baseline(own, *analysis); });
    require(analysis->findings.empty() && outcome.stale.empty(), "a baseline accepts its own findings", own.text());
}

void fuzz_rust(std::string_view input) {
    const auto game = unless_refused([&] { return access::rust::read_game(Source("main.rs", std::string(input))); });
    if (!game) return;
    require(game->coverage.understood <= game->coverage.found, "no more is understood than is found");
    const access::Rules rules = rules_for(input);
    const access::Manifest direct =
        must("source that was read can be checked", [&] { return manifest_of(*game, rules); });
    const std::optional<access::Analysis> analysis = unless_refused([&] { return access::check(direct); });
    if (!analysis) return;
    must("findings in source can be reported", [&] { check_reports(*analysis); });
    const Source written("extracted.yaml", access::write_manifest(*game));
    const access::Manifest extracted =
        must("an extracted manifest is valid", [&] { return access::read_manifest(written, rules); });
    require_equal(access::write_baseline(access::check(extracted)), access::write_baseline(*analysis),
                  "source and its manifest have the same findings");
}

void fuzz_workload(std::string_view input) {
    const auto [text, setting, sweep] = parts_of<3>(input);
    sim::WorkloadRequest request{.file = unless_refused([&] { return Source("workload", text); }), .sweep = sweep};
    if (!setting.empty()) request.settings.push_back(setting);
    check_plan<sim::delta::Workload>(request);
    check_plan<sim::reserve::Workload>(request);
}

}  // namespace reflectdiff::fuzz
