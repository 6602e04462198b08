#include <fmt/format.h>

#include "ecs/access/report/explain.hpp"
#include "ecs/access/report/formats.hpp"

namespace reflectdiff::check_report {
namespace {

/// A workflow command ends at a line end, and its properties at a comma or colon.
std::string percent_escape(std::string_view text, std::string_view special) {
    std::string escaped;
    for (const char c : text)
        escaped += contains(special, c) ? fmt::format("%{:02X}", static_cast<int>(c)) : std::string(1, c);
    return escaped;
}

}  // namespace

std::string as_github(const Report& report) {
    std::string out;
    for (const access::Finding& finding : report.analysis.findings) {
        const Explanation explanation = explain(report.analysis, finding);
        const Place place = explanation.headline.site.place();
        out += fmt::format("::error file={},line={},col={},title=rcheck {}::{}\n",
                           percent_escape(printable(place.file), "%,:"), place.line, place.column,
                           names_of(finding.problem).rule, percent_escape(explanation.as_text(), "%\n"));
    }
    return out;
}

}  // namespace reflectdiff::check_report
