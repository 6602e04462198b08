// To the diff, a new file is one value that replaces nothing, and one line could show only its first corner. So this
// opens the value until each part fits a line, and puts the parts under their entities.
#include "report/outline/whole_file.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "diff/entity_names.hpp"
#include "reflect/steps_into.hpp"
#include "report/outline/phrases.hpp"

namespace reflectdiff {
namespace {

class WholeFileReport {
public:
    WholeFileReport(const Value& root, Mark mark, const OutlineOptions& options)
        : names_(root), mark_(mark), ink_(ink_of(mark)), options_(options) {}

    /// Adds a line or more for each entry of `container`, which is at `path` below the heading of `lines`.
    void list_entries(const Value& container, Path& path, Entries& lines) {
        const Node& node = container.node();
        // A line of its own keeps the tag or variant from being lost.
        if (!node.tag().empty())
            lines.push_back({.mark = mark_, .path = path, .phrases = {{ink_, std::string(node.tag())}}});
        const Steps steps = steps_into(container, true);
        for (std::size_t i = 0; i < container.size(); ++i) {
            const Value entry = container.child(i);
            if (entry.is_hidden()) continue;
            path.push_back(steps(i));
            std::string name = may_have_name(container, path.back()) ? names_.of_entry(container, i) : "";
            if (takes_one_line(entry)) {
                lines.push_back(line_for(entry, path, std::move(name)));
            } else if (container.defines() || !name.empty() || container.is(TypeKind::type_map)) {
                Path below;
                list_entries(entry, below,
                             lines
                                 .emplace_back(OutlineEntry{
                                     .kind = OutlineEntry::Kind::section, .path = path, .name = std::move(name)})
                                 .entries);
            } else {
                list_entries(entry, path, lines);
            }
            path.pop_back();
        }
    }

    [[nodiscard]] OutlineEntry line_for(const Value& value, const Path& path, std::string name) {
        const std::string target = names_.of_target(value);
        OutlineEntry line{
            .mark = mark_,
            .path = path,
            .name = std::move(name),
            .phrases = {lone_value(value.node(), ink_, true), {Ink::cyan, target.empty() ? "" : " (" + target + ')'}}};
        spell_lone_value(line, value.node(), mark_, options_);
        return line;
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
    Mark mark_;
    Ink ink_;
    const OutlineOptions& options_;
};

}  // namespace

Entries list_every_value(const Value& root, Mark mark, const OutlineOptions& options) {
    WholeFileReport report(root, mark, options);
    Entries lines;
    Path path;
    if (root.size() > 0) {
        report.list_entries(root, path, lines);
    } else {
        lines.push_back(report.line_for(root, path, {}));
    }
    return lines;
}

}  // namespace reflectdiff
