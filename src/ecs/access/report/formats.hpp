#pragma once

#include <optional>
#include <span>
#include <string>

#include "ecs/access/baseline.hpp"
#include "ecs/access/plan.hpp"
#include "report/terminal.hpp"

namespace reflectdiff::check_report {

/// All that one run found.
struct Report {
    const access::Analysis& analysis;
    std::optional<access::BaselineOutcome> baseline{};
};

enum class Grouping { by_data, pairs };

/// Compiler-style diagnostics and a summary.
[[nodiscard]] std::string as_text(const Report& report, Grouping grouping, Palette palette);
[[nodiscard]] std::string as_json(const Report& report);
/// GitHub refuses a SARIF file with more results than this.
inline constexpr std::size_t sarif_result_limit = 25'000;
/// SARIF 2.1.0. `version` is the program's. Past the limit, ambiguities are left out, the harmless ones first.
[[nodiscard]] std::string as_sarif(const Report& report, std::string_view version);
/// Workflow commands, which GitHub Actions shows at their lines.
[[nodiscard]] std::string as_github(const Report& report);
[[nodiscard]] std::string as_junit(const Report& report);
/// The schedules as declared, for Graphviz, with the findings drawn in red.
[[nodiscard]] std::string as_dot(const Report& report);

/// A finding that stands in the way of a plan, as one message.
[[nodiscard]] Diagnostic as_diagnostic(const access::Analysis& analysis, const access::Finding& finding);

[[nodiscard]] std::string plans_as_text(std::span<const access::Plan> plans, Palette palette);
[[nodiscard]] std::string plans_as_json(std::span<const access::Plan> plans);

}  // namespace reflectdiff::check_report
