// To the diff, a new file is one value that replaces nothing, and one line could show only its first corner. So this
// opens the value until each part fits a line, and puts the parts under their entities.
#include <algorithm>

#include "base/text.hpp"
#include "diff/entity_names.hpp"
#include "reflect/identity.hpp"
#include "report/lines.hpp"
#include "report/preview.hpp"
#include "report/reports.hpp"

namespace reflectdiff {
namespace {

class WholeFileReport {
public:
    WholeFileReport(const Value& root, Fate fate)
        : names_(root), mark_(fate == Fate::added ? '+' : '-'), ink_(fate == Fate::added ? Ink::green : Ink::red) {}

    /// Adds a line or more for each entry of `container`, which is at `path` below the heading of `lines`.
    void list_entries(const Value& container, Path& path, std::vector<ReportLine>& lines) {
        const Node& node = container.node();
        // A line of its own keeps the tag or variant from being lost.
        if (!node.tag().empty()) lines.push_back({mark_, path, {}, {{ink_, std::string(node.tag())}}});
        const auto& key = container.get(&Attributes::key);
        const Steps steps(node, key && node.is_list() ? &*key : nullptr, true);
        for (std::size_t i = 0; i < container.size(); ++i) {
            const Value entry = container.child(i);
            if (entry.is_hidden()) continue;
            path.push_back(steps(i));
            std::string name = may_have_name(container, path.back()) ? names_.of_entry(container, i) : "";
            if (takes_one_line(entry)) {
                lines.push_back(line_for(entry, path, std::move(name)));
            } else if (container.defines() || !name.empty() || container.is(TypeKind::type_map)) {
                Path below;
                list_entries(entry, below, lines.emplace_back(ReportLine{.path = path, .name = std::move(name)}).lines);
            } else {
                list_entries(entry, path, lines);
            }
            path.pop_back();
        }
    }

    [[nodiscard]] ReportLine line_for(const Value& value, const Path& path, std::string name) {
        const std::string target = names_.of_target(value);
        return {mark_,
                path,
                std::move(name),
                {lone_value(value.node(), ink_, true), {Ink::cyan, target.empty() ? "" : " (" + target + ')'}}};
    }

private:
    /// A list of bare scalars, such as a grid, would say no more on many lines.
    static bool takes_one_line(const Value& value) {
        const Node& node = value.node();
        if (!node.is_container()) return true;
        if (node.is_list() && std::ranges::none_of(node.children(), &Node::is_container)) return true;
        const std::string brief = preview(node, lone_width);
        return brief.size() < lone_width && !contains(brief, "...");
    }

    EntityNames names_;
    char mark_;
    Ink ink_;
};

}  // namespace

std::string whole_file_report(const Value& root, Fate fate, Palette palette) {
    WholeFileReport report(root, fate);
    std::vector<ReportLine> lines;
    Path path;
    if (root.size() > 0) {
        report.list_entries(root, path, lines);
    } else {
        lines.push_back(report.line_for(root, path, {}));
    }
    return print_lines(lines, palette);
}

}  // namespace reflectdiff
