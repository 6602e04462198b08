#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "ecs/access/groups.hpp"
#include "ecs/access/report/explain.hpp"
#include "ecs/access/report/formats.hpp"
#include "ecs/access/report/phrases.hpp"
#include "ecs/access/report/rust_fixes.hpp"

namespace reflectdiff::check_report {
namespace {

class TextReport {
public:
    TextReport(const access::Analysis& analysis, Palette palette) : analysis_(analysis), palette_(palette) {}

    void add(const access::Finding& finding) {
        const Explanation explanation = explain(analysis_, finding);
        headline(explanation.headline, finding.problem);
        for (const Remark& remark : explanation.related) {
            Diagnostic note{.message = remark.text, .place = remark.site.place(), .severity = Severity::note};
            const bool is_shown = remark.site.file == explanation.headline.site.file &&
                                  remark.site.span == explanation.headline.site.span;
            if (is_shown) {
                line("note", remark.text);
            } else {
                out_ += render(note, palette_, {});
            }
        }
        for (const Line& note : explanation.notes) line(note.label, note.text);
        for (const Line& fix : explanation.fixes) line("fix", fix.text);
        out_ += '\n';
    }

    void add(const access::Group& group) {
        // The pair to tell of is a factual one if there is any, else one with a witness.
        const access::Finding& sample = **std::ranges::max_element(group.findings, {}, [](const access::Finding* f) {
            return std::pair(f->evidence && f->evidence->is_factual, f->witness.has_value());
        });
        const Explanation explanation = explain(analysis_, sample);
        headline({fmt::format("{} conflict over {}, and {} of them have no order in {}",
                              count_of(group.systems.size(), "system"),
                              in_words(sample.components, analysis_.manifest.names),
                              count_of(group.findings.size(), "pair"), sample.schedule->title()),
                  explanation.headline.site},
                 sample.problem);
        add_members(group);
        const std::vector<std::string> pair = sample.node_names();
        for (const Line& note : explanation.notes)
            line(note.label, fmt::format("{} ('{}' and '{}')", note.text, pair[0], pair[1]));
        if (sample.evidence && sample.evidence->is_factual) {
            const auto factual =
                std::ranges::count_if(group.findings, [](const access::Finding* f) { return f->evidence->is_factual; });
            line("world", fmt::format("{} of the {} pairs {} factual", factual, group.findings.size(),
                                      factual == 1 ? "is" : "are"));
        }
        add_chain(group);
        for (const Line& fix : explanation.fixes) {
            if (fix.label != "ordering") line("fix", fmt::format("for '{}' and '{}', {}", pair[0], pair[1], fix.text));
        }
        out_ += '\n';
    }

    [[nodiscard]] std::string text() && { return std::move(out_); }

private:
    void headline(const Remark& remark, access::Problem problem) {
        const std::string message = fmt::format("{} [{}]", remark.text, names_of(problem).rule);
        out_ += render({.message = message, .place = remark.site.place()}, palette_, {});
    }

    void line(std::string_view label, std::string_view text) {
        out_ += fmt::format("  {} {}\n", palette_(label == "fix" ? Ink::green : Ink::cyan, std::string(label) + ':'),
                            printable(text));
    }

    /// A row for each system: what it does, where, and with which parameter.
    void add_members(const access::Group& group) {
        const access::Finding& any = *group.findings.front();
        std::map<access::NodeId, const access::Claim*> claims;
        const auto consider = [&](access::NodeId system, const access::Claim* claim) {
            const auto [known, is_new] = claims.try_emplace(system, claim);
            if (!is_new && !known->second->access.writes().meets(any.components)) known->second = claim;
        };
        for (const access::Finding* finding : group.findings) {
            for (const access::Clash& clash : finding->clashes) {
                consider(finding->nodes[0], clash.first);
                consider(finding->nodes[1], clash.second);
            }
        }
        std::vector<std::vector<std::string>> rows;
        for (const access::NodeId id : group.systems) {
            const access::System& system = any.schedule->systems[id];
            const access::Claim* claim = claims.contains(id) ? claims.at(id) : nullptr;
            const std::string_view verb = system.is_exclusive ? "exclusive"
                                          : claim             ? verb_for(*claim, any.components)
                                                              : "";
            rows.push_back({system.name, std::string(verb), place_name(claim ? claim->site : system.site),
                            claim ? claim->text : ""});
        }
        out_ += as_table(rows, "    ");
    }

    void add_chain(const access::Group& group) {
        const access::Schedule& schedule = *group.findings.front()->schedule;
        const access::System& first = schedule.systems[group.systems.front()];
        const bool is_rust =
            std::ranges::all_of(group.systems, [&](access::NodeId id) { return is_from_source(schedule.systems[id]); });
        std::vector<std::string> steps;
        for (const std::vector<access::NodeId>& step : find_chain(analysis_, group)) {
            std::vector<std::string> names;
            names.reserve(step.size());
            for (const access::NodeId id : step)
                names.push_back(is_rust ? name_from(first, schedule.systems[id])
                                        : yaml_item(schedule.systems[id].name));
            const std::string all = join(names, ", ");
            steps.push_back(names.size() == 1 ? all : is_rust ? '(' + all + ')' : '[' + all + ']');
        }
        if (steps.empty()) return;
        line("fix", is_rust ? fmt::format("order them all: add them once, at {}, as ({}).chain()",
                                          place_name(first.site), join(steps, ", "))
                            : fmt::format("order them all: add [{}] to chains", join(steps, ", ")));
    }

    const access::Analysis& analysis_;
    Palette palette_;
    std::string out_;
};

std::string summary(const Report& report) {
    const access::Analysis& analysis = report.analysis;
    std::map<std::string_view, std::size_t> by_kind;
    std::size_t factual = 0;
    for (const access::Finding& finding : analysis.findings) {
        ++by_kind[names_of(finding.problem).kind];
        if (finding.evidence && finding.evidence->is_factual) ++factual;
    }
    std::vector<std::string> parts;
    const auto count = [&](std::string_view kind, std::string_view singular, std::string_view plural = {}) {
        if (by_kind.contains(kind)) parts.push_back(count_of(by_kind[kind], singular, plural));
    };
    count("build_error", "build error");
    count("param_conflict", "parameter conflict");
    count("ambiguity", "ambiguity", "ambiguities");
    count("invariant", "invariant finding");
    std::size_t systems = 0;
    for (const access::Schedule& schedule : analysis.manifest.schedules)
        systems += static_cast<std::size_t>(std::ranges::count(schedule.systems, false, &access::System::is_external));
    const std::optional<access::Coverage>& coverage = analysis.manifest.coverage;

    std::string text = !parts.empty() ? in_words(parts) : report.baseline ? "no new findings" : "no findings";
    if (!coverage) text += " in " + count_of(systems, "system");
    text += fmt::format(" under {}", name_of(analysis.manifest.rules));
    if (coverage)
        text += fmt::format("; understood {} of {}", with_commas(coverage->understood),
                            count_of(coverage->found, "system or observer", "systems and observers"));
    if (analysis.accepted_in_place > 0)
        text += fmt::format("; {} allowed in place", with_commas(analysis.accepted_in_place));
    if (analysis.options.world && !parts.empty()) text += fmt::format("; {} factual", with_commas(factual));
    if (report.baseline) text += fmt::format("; {} accepted by the baseline", with_commas(report.baseline->accepted));
    if (report.baseline && !report.baseline->stale.empty()) {
        text += ", which has " + count_of(report.baseline->stale.size(), "stale entry", "stale entries");
    }
    return text;
}

}  // namespace

std::string as_text(const Report& report, Grouping grouping, Palette palette) {
    const access::Analysis& analysis = report.analysis;
    TextReport body(analysis, palette);
    bool has_groups = false;
    if (grouping == Grouping::pairs) {
        for (const access::Finding& finding : analysis.findings) body.add(finding);
    } else {
        for (const access::Group& group : access::group_findings(analysis.findings)) {
            has_groups = has_groups || group.findings.size() > 1;
            group.findings.size() > 1 ? body.add(group) : body.add(*group.findings.front());
        }
    }
    std::string text = std::move(body).text() + palette(Ink::bold, summary(report)) + '\n';
    if (has_groups) text += "--pairs explains each pair of a group on its own\n";
    return text;
}

}  // namespace reflectdiff::check_report
