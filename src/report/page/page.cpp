#include "report/page/page.hpp"

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/escape.hpp"
#include "report/page/assets.hpp"
#include "report/page/cells.hpp"
#include "report/page/grid_picture.hpp"
#include "report/page/plan.hpp"
#include "report/page/tree.hpp"
#include "report/review/summary.hpp"

namespace reflectdiff {
namespace {

/// More pictures than this start folded, so that they do not push the tree out of sight.
constexpr std::size_t most_open_pictures = 8;
/// The pictures of one file stop after about this many bytes.
constexpr std::size_t most_picture_bytes = std::size_t{4} << 20;
/// What a picture counts for, among the lines that show at first.
constexpr std::size_t lines_to_a_picture = 30;
/// Files start open until the page shows about this many lines.
constexpr std::size_t most_open_lines = 1500;

constexpr std::size_t fewest_marks_for_a_whole_file = 8;

OutlineOptions options_for_page() {
    return {.derived = true, .pictures = true, .spell_value = value_on_lines, .sums_up = false};
}

void fill_part(FilePart& part, const ReportOutline& outline,
               const std::function<void(const GridVisitor&)>& visit_grids) {
    const std::vector<std::string> plans = plan_figures(outline);
    std::string figures = join(plans, "");
    std::size_t grids = 0;
    std::size_t not_drawn = 0;
    visit_grids([&, full = figures.size() + most_picture_bytes](const GridPair& grid) {
        const bool has_room = figures.size() < full;
        ++(has_room ? grids : not_drawn);
        if (has_room) figures += grid_figure(grid);
    });
    PageTree tree = page_tree(outline.entries);
    part.open_lines = tree.open_lines;
    part.body = std::move(tree.html);
    if (figures.empty()) return;
    std::vector<std::string> contents;
    if (!plans.empty()) contents.push_back(count_of(plans.size(), "plan"));
    if (grids > 0) contents.push_back(count_of(grids, "grid"));
    if (not_drawn > 0) contents.push_back(with_commas(not_drawn) + " more not drawn");
    const bool is_open = plans.size() + grids <= most_open_pictures;
    if (is_open) part.open_lines += (plans.size() + grids) * lines_to_a_picture;
    part.body.insert(0, fmt::format("<details class=\"pictures\"{}><summary>{}</summary><div>\n{}</div></details>\n",
                                    is_open ? " open" : "", join(contents, ", "), figures));
}

/// `header` and `body` are markup.
std::string whole_page(std::string_view old_name, std::string_view new_name, std::string_view header,
                       std::string_view body) {
    return fmt::format(
        R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{0} &rarr; {1}</title><style>{2}</style></head>
<body><header><h1>{0} &rarr; {1}</h1>{3}</header>
{4}</body></html>
)",
        escape_markup(old_name), escape_markup(new_name), html::style, header,
        body.empty() ? "" : fmt::format("{}<main>\n{}</main>\n<script>{}</script>\n", html::tools, body, html::script));
}

}  // namespace

void add_page_body(FilePart& part, const Comparison& comparison) {
    const ReportOutline outline =
        comparison.changes().total() == 0 ? ReportOutline() : outline_of(comparison, options_for_page());
    part.summary = sum_up_file(comparison, outline);
    fill_part(part, outline, [&](const GridVisitor& visit) { visit_changed_grids(comparison, visit); });
}

void add_page_body(FilePart& part, const Document& document, const Reflector& reflector, Mark mark) {
    ReportOutline outline = outline_of_whole_file(document, reflector, mark, options_for_page());
    part.summary = sum_up_whole_file(outline);
    // The few objects of a prefab make no plan worth the room.
    if (outline.plan.size() < fewest_marks_for_a_whole_file) outline.plan.clear();
    fill_part(part, outline, [&](const GridVisitor& visit) {
        visit_all_grids(reflector.root(document.root()), mark == Mark::inserted ? Fate::added : Fate::deleted, visit);
    });
}

std::string html_report(const Comparison& comparison) {
    const Tally tally = comparison.changes();
    std::vector<std::string> facts;
    if (comparison.renumbered > 0) {
        facts.push_back(count_of(comparison.renumbered, "entity", "entities") +
                        " renumbered, and shown under the new ids");
    }
    facts.push_back(tally.total() == 0 && facts.empty() ? "No changes" : summary_of(tally));
    if (const Reflector& reflector = *comparison.reflector; !reflector.name.empty())
        facts.push_back(fmt::format("{} {}", origin_of(reflector), escape_markup(reflector.name)));
    FilePart part;
    add_page_body(part, comparison);
    return whole_page(comparison.old_file.name(), comparison.new_file.name(),
                      "<p>" + join(facts, " &middot; ") + "</p>", part.body);
}

std::string html_review(const Sections& sections) {
    std::string list;
    std::string body;
    std::size_t number = 0;
    std::size_t open_lines = 0;
    for (const FileSection* section : by_importance(sections)) {
        const ReviewedFile& file = section->file;
        const std::string name =
            (file.old_name.empty() ? "" : escape_markup(file.old_name) + " &rarr; ") + escape_markup(file.name);
        const std::string outcome =
            escape_markup(outcome_of(*section).append(words_before_reason(file)).append(file.reason));
        const bool has_body = section->part && !section->part->body.empty();
        list += fmt::format("<tr class=\"{}\"><td>{}</td><td>{}</td></tr>\n",
                            file.status == FileStatus::error ? "error" : "",
                            has_body ? fmt::format("<a href=\"#file{}\">{}</a>", ++number, name) : name, outcome);
        if (!has_body) continue;
        const bool is_open = open_lines < most_open_lines;
        open_lines += section->part->open_lines;
        body +=
            fmt::format(R"(<details class="file" id="file{}"{}><summary><cite>{}</cite><small class="count">{}</small>)"
                        "</summary>\n{}</details>\n",
                        number, is_open ? " open" : "", name, outcome, section->part->body);
    }
    if (!list.empty()) list = "<div id=\"files\"><table>\n" + list + "</table></div>";
    return whole_page(sections.old_name, sections.new_name, "<p>" + escape_markup(sections.summary) + "</p>" + list,
                      body);
}

}  // namespace reflectdiff
