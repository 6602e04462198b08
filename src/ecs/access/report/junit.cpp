#include <fmt/format.h>

#include "ecs/access/report/explain.hpp"
#include "ecs/access/report/formats.hpp"
#include "report/escape.hpp"

namespace reflectdiff::check_report {
namespace {

std::string failed_case(const access::Analysis& analysis, const access::Finding& finding, std::string_view suite) {
    const Explanation explanation = explain(analysis, finding);
    const Place place = explanation.headline.site.place();
    const std::string_view rule = names_of(finding.problem).rule;
    std::vector<std::string> subjects = finding.node_names();
    if (subjects.empty()) subjects = analysis.manifest.names.brief(finding.components);
    return fmt::format(R"(    <testcase classname="{}" name="{}: {}" file="{}" line="{}">
      <failure type="{}" message="{}">{}</failure>
    </testcase>
)",
                       suite, rule, escape_markup(join(subjects, ", ")), escape_markup(place.file), place.line, rule,
                       escape_markup(explanation.headline.text), escape_markup_lines(explanation.as_text()));
}

}  // namespace

// A suite for each schedule and one for the invariants. Each finding is a failed case, and a clean suite has one that
// passes, since some CI servers take a report with no cases for an error.
std::string as_junit(const Report& report) {
    const access::Analysis& analysis = report.analysis;
    std::string suites;
    std::size_t total = 0;
    const auto add_suite = [&](const std::string& name, const access::Schedule* schedule) {
        std::string cases;
        std::size_t failures = 0;
        for (const access::Finding& finding : analysis.findings) {
            if (finding.schedule != schedule) continue;
            cases += failed_case(analysis, finding, name);
            ++failures;
        }
        if (failures == 0) cases = fmt::format("    <testcase classname=\"{}\" name=\"no findings\"/>\n", name);
        const std::size_t tests = std::max<std::size_t>(failures, 1);
        total += tests;
        suites += fmt::format("  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\">\n{}  </testsuite>\n", name, tests,
                              failures, cases);
    };
    for (const access::Schedule& schedule : analysis.manifest.schedules)
        add_suite(escape_markup(schedule.title()), &schedule);
    if (total == 0 || !analysis.manifest.invariants.all().empty()) add_suite("invariants", nullptr);
    return fmt::format(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"rcheck\" tests=\"{}\" "
        "failures=\"{}\">\n{}</testsuites>\n",
        total, analysis.findings.size(), suites);
}

}  // namespace reflectdiff::check_report
