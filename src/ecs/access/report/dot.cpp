#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "ecs/access/report/formats.hpp"
#include "ecs/access/report/phrases.hpp"

namespace reflectdiff::check_report {
namespace {

using access::NodeId;

constexpr std::string_view alarm_colour = "#d1242f";
constexpr std::string_view hypothetical_colour = "#bf8700";

std::string dot_string(std::string_view text) {
    constexpr std::size_t longest = 400;  // Graphviz refuses a string of 16 kB.
    const std::string shown = printable(abbreviate(text, longest));
    // It reads character entities even in a plain label.
    return '"' + replace_all(replace_all(replace_all(shown, "\\", "\\\\"), "\"", "\\\""), "&", "&amp;") + '"';
}

/// One schedule. Sets are boxes around their members; boxes cannot overlap, so further memberships are dotted lines.
/// Graphviz ranks only nodes, so each box has a hidden entry and exit that its members lie between.
class ScheduleDrawing {
public:
    ScheduleDrawing(const access::Analysis& analysis, const access::Schedule& schedule, std::string& out)
        : analysis_(analysis),
          schedule_(schedule),
          out_(out),
          prefix_(fmt::format("s{}_", &schedule - analysis.manifest.schedules.data())),
          members_(schedule.node_count()),
          box_of_(schedule.node_count()),
          height_(schedule.node_count()) {}

    void draw() {
        for (const access::Finding& finding : analysis_.findings) {
            if (finding.schedule != &schedule_ || finding.problem == access::Problem::ambiguity) continue;
            faulty_nodes_.insert(finding.nodes.begin(), finding.nodes.end());
            faulty_links_.insert(finding.links.begin(), finding.links.end());
        }
        nest();
        out_ += fmt::format("  subgraph cluster_{} {{\n    label={}; fontsize=16; color=\"#8c959f\";\n", prefix_,
                            dot_string(schedule_.title()));
        for (NodeId id = 0; id < schedule_.node_count(); ++id) {
            if (!box_of_[id]) draw_node(id, "    ");
        }
        for (const access::Link& link : schedule_.links) draw_link(link);
        for (const access::Finding& finding : analysis_.findings) {
            if (finding.schedule == &schedule_ && finding.problem == access::Problem::ambiguity)
                draw_ambiguity(finding);
        }
        out_ += "  }\n";
    }

private:
    [[nodiscard]] bool is_function(NodeId id) const {
        return !schedule_.is_system(id) && schedule_.set(id).is_function;
    }
    [[nodiscard]] bool is_box(NodeId id) const { return !members_[id].empty() && !is_function(id); }

    [[nodiscard]] bool is_drawn_inside(NodeId inner, NodeId outer) const {
        for (std::optional<NodeId> id = inner; id; id = box_of_[*id]) {
            if (*id == outer) return true;
        }
        return false;
    }

    /// Puts `member` in `box`, unless that would make a cycle, or more boxes round one another than can be drawn.
    bool put_in_box(NodeId member, NodeId box) {
        constexpr std::size_t deepest = 32;
        std::vector<NodeId> around;
        for (std::optional<NodeId> id = box; id; id = box_of_[*id]) around.push_back(*id);
        if (std::ranges::count(around, member) > 0 || height_[member] + around.size() > deepest) return false;
        box_of_[member] = box;
        std::size_t height = height_[member];
        for (const NodeId id : around) height_[id] = std::max(height_[id], ++height);
        return true;
    }

    void nest() {
        for (const access::Link& link : schedule_.links) {
            if (link.kind != access::Link::Kind::in_set) continue;
            if (is_function(link.to) || (!box_of_[link.from] && put_in_box(link.from, link.to)))
                members_[link.to].push_back(link.from);
        }
    }

    /// The node that an edge leaves from (`side` is "out") or arrives at ("in").
    [[nodiscard]] std::string port(NodeId id, std::string_view side) const {
        if (is_function(id) && !members_[id].empty()) return port(members_[id].front(), side);
        return fmt::format("{}{}{}", prefix_, id, is_box(id) ? side : "");
    }

    void draw_node(NodeId id, const std::string& indent) {
        if (is_function(id) && !members_[id].empty()) return;
        const std::string label = dot_string(schedule_.node(id).name);
        const std::string alarm =
            faulty_nodes_.contains(id) ? fmt::format(R"(, color="{}", penwidth=2)", alarm_colour) : "";
        if (!is_box(id)) {
            const access::System* system = schedule_.is_system(id) ? &schedule_.systems[id] : nullptr;
            const char* look = !system ? ", style=\"rounded,dashed\"" : system->is_exclusive ? ", peripheries=2" : "";
            out_ += fmt::format("{}{} [label={}{}{}];\n", indent, port(id, ""), label, look, alarm);
            return;
        }
        out_ += fmt::format(
            "{0}subgraph cluster_{1}{2} {{\n{0}  graph [label={3}, fontsize=12, style=\"rounded,filled\", "
            "fillcolor=\"#0969da14\", color=\"#54aeff\"{4}];\n",
            indent, prefix_, id, label, alarm);
        out_ += fmt::format("{}  {}, {} [shape=point, width=0.01, style=invis];\n", indent, port(id, "in"),
                            port(id, "out"));
        for (const NodeId member : members_[id]) {
            draw_node(member, indent + "  ");
            out_ += fmt::format("{0}  {1} -> {2} [style=invis]; {3} -> {4} [style=invis];\n", indent, port(id, "in"),
                                port(member, "in"), port(member, "out"), port(id, "out"));
        }
        out_ += indent + "}\n";
    }

    void draw_link(const access::Link& link) {
        using Kind = access::Link::Kind;
        const bool is_shown_by_box =
            link.kind == Kind::in_set && (box_of_[link.from] == link.to || is_function(link.to));
        if (link.kind == Kind::ambiguous_with || is_shown_by_box) return;
        std::vector<std::string> look;
        const bool is_nested = is_drawn_inside(link.from, link.to) || is_drawn_inside(link.to, link.from);
        if (is_box(link.from) && !is_nested) look.push_back(fmt::format("ltail=cluster_{}{}", prefix_, link.from));
        if (is_box(link.to) && !is_nested) look.push_back(fmt::format("lhead=cluster_{}{}", prefix_, link.to));
        if (is_box(link.from) || is_box(link.to)) look.emplace_back("minlen=2");
        if (link.kind == Kind::in_set) look.emplace_back("style=dotted, arrowhead=odot, constraint=false");
        if (link.kind == Kind::weakly_before) look.emplace_back("arrowhead=empty");
        if (faulty_links_.contains(&link)) look.push_back(fmt::format(R"(color="{}", penwidth=2)", alarm_colour));
        out_ += fmt::format("    {} -> {} [{}];\n", port(link.from, "out"), port(link.to, "in"), join(look, ", "));
    }

    void draw_ambiguity(const access::Finding& finding) {
        const bool is_hypothetical = finding.evidence && !finding.evidence->is_factual;
        out_ += fmt::format(
            "    {0} -> {1} [dir=none, style=dashed, constraint=false, color=\"{2}\", fontcolor=\"{2}\", label={3}];\n",
            port(finding.nodes[0], ""), port(finding.nodes[1], ""),
            is_hypothetical ? hypothetical_colour : alarm_colour,
            dot_string(in_words(finding.components, analysis_.manifest.names)));
    }

    const access::Analysis& analysis_;
    const access::Schedule& schedule_;
    std::string& out_;
    std::string prefix_;
    std::vector<std::vector<NodeId>> members_;
    std::vector<std::optional<NodeId>> box_of_;
    std::vector<std::size_t> height_;  ///< How many levels are drawn inside each node.
    std::set<NodeId> faulty_nodes_;
    std::set<const access::Link*> faulty_links_;
};

}  // namespace

std::string as_dot(const Report& report) {
    std::string out = R"(digraph schedules {
  compound=true; rankdir=LR; ranksep=0.15; nodesep=0.2; fontname="Helvetica"; labeljust=l;
  node [shape=box, style="rounded,filled", fillcolor=white, fontname="Helvetica", fontsize=11, height=0.3];
  edge [color="#57606a", fontname="Helvetica", fontsize=9, arrowsize=0.7];
)";
    for (const access::Schedule& schedule : report.analysis.manifest.schedules)
        ScheduleDrawing(report.analysis, schedule, out).draw();
    return out + "}\n";
}

}  // namespace reflectdiff::check_report
