#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "ecs/sim/report/formats.hpp"
#include "ecs/sim/report/svg.hpp"
#include "report/escape.hpp"

namespace reflectdiff::sim {
namespace {

// The series colours are Okabe and Ito's, which stay apart for colour-blind readers.
constexpr std::string_view page_style = R"(
:root { color-scheme: light dark; --ink: #1d2330; --faint: #5d6675; --rule: #dde1e8; --paper: #fff; --card: #f5f7fa;
        --good: #0a7a4b; --bad: #b3261e }
@media (prefers-color-scheme: dark) {
  :root { --ink: #e4e8ef; --faint: #9aa4b4; --rule: #353c49; --paper: #15181e; --card: #1e232c; --good: #5ad19a;
          --bad: #ff8a80 }
}
body { font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--paper); max-width: 1180px;
       margin: 2rem auto; padding: 0 1rem }
h1 { font-size: 1.6rem; margin: 0 } h2 { font-size: 1.05rem; margin: 1.6rem 0 .4rem }
header p, figcaption, .notes { color: var(--faint) } header p { margin: .3rem 0 }
code { background: var(--card); border-radius: 4px; padding: .1rem .4rem; font-size: .85em; white-space: nowrap }
pre, .table { overflow-x: auto }
.verdict, .failed { background: var(--card); border-left: 4px solid var(--good); padding: .6rem 1rem; margin: 1.2rem 0 }
.failed { border-color: var(--bad) } .verdict h2, .failed h2 { margin: 0 } .verdict p, .failed p { margin: .3rem 0 }
.charts { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 460px), 1fr)); gap: 0 2rem }
figure { margin: 0 } figcaption { font-size: .87rem }
.legend { display: flex; flex-wrap: wrap; gap: 0 1rem; list-style: none; margin: 0; padding: 0; font-size: .87rem }
.legend li::before { content: ""; display: inline-block; width: .7em; height: .7em; margin-right: .35em;
                     border-radius: 2px; background: var(--series) }
svg text { font-size: 12px; fill: var(--faint) } .grid { stroke: var(--rule) }
.series { fill: var(--series) } .series polyline { fill: none; stroke: var(--series); stroke-width: 2 }
.series:hover polyline { stroke-width: 4 } .whisker { fill: none; stroke: var(--ink); pointer-events: none }
.mark { fill: none; stroke: var(--ink) } .mark path { stroke-dasharray: 3 4; opacity: .6 }
.mark text { fill: var(--ink); stroke: var(--paper); stroke-width: 4; paint-order: stroke }
.s0 { --series: #d55e00 } .s1 { --series: #0072b2 } .s2 { --series: #009e73 } .s3 { --series: #cc79a7 }
.s4 { --series: #e69f00 } .s5 { --series: #56b4e9 } .s6 { --series: #888 } .s7 { --series: #b5a900 }
table { border-collapse: collapse; font-size: .9rem; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { text-align: left; padding: .2rem .7rem; border-bottom: 1px solid var(--rule) }
th { color: var(--faint); font-weight: 500 } .number { text-align: right } .best { color: var(--good); font-weight: 600 }
)";

std::string html_paragraph(std::string_view text) {
    if (!contains(text, '\n')) return fmt::format("<p>{}</p>\n", escape_markup(text));
    return fmt::format("<pre>{}</pre>\n", escape_markup_lines(text));
}

std::string html_section(std::string_view kind, std::string_view title, const std::vector<std::string>& paragraphs) {
    if (paragraphs.empty()) return {};
    std::string out = fmt::format("<section class=\"{}\"><h2>{}</h2>\n", kind, title);
    for (const std::string& paragraph : paragraphs) out += html_paragraph(paragraph);
    return out + "</section>\n";
}

std::string html_table(const Table& table) {
    const std::vector<ShownColumn> columns = show_columns(table);
    const auto cell = [](std::string_view tag, const ShownColumn& column, const ShownCell& shown) {
        return fmt::format("<{0} class=\"{1}{2}\">{3}</{0}>", tag, column.numeric ? "number" : "word",
                           shown.best ? " best" : "", escape_markup(shown.text));
    };
    std::string out = fmt::format("<h2>{}</h2>\n<div class=\"table\"><table>\n<tr>", escape_markup(table.title));
    for (const ShownColumn& column : columns) out += cell("th", column, {column.title});
    for (std::size_t row = 0; row < table.rows.size(); ++row) {
        out += "</tr>\n<tr>";
        for (const ShownColumn& column : columns) out += cell("td", column, column.cells[row]);
    }
    return out + "</tr>\n</table></div>\n";
}

std::string html_charts(const std::vector<Chart>& charts) {
    std::vector<std::string> names;
    for (const Chart& chart : charts) {
        for (const Series& series : chart.series) {
            if (std::ranges::find(names, series.name) == names.end()) names.push_back(series.name);
        }
    }
    std::string out = "<div class=\"charts\">\n";
    for (const Chart& chart : charts) {
        out += fmt::format("<figure><h2>{}</h2>\n{}<figcaption>{}</figcaption></figure>\n", escape_markup(chart.title),
                           draw_chart(chart, names), escape_markup(chart.caption));
    }
    out += "</div>\n";
    if (contains(out, R"(class="whisker")"))
        out += "<p class=\"notes\">A whisker spans the interval of a median.</p>\n";
    return out;
}

}  // namespace

std::string to_html(const Results& results) {
    std::string out = fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<title>{0}</title>\n<style>{1}</style>\n</head>\n<body>\n<header><h1>{0}</h1>\n<p>{2}</p>\n<p>",
        escape_markup(results.title), page_style, escape_markup(results.machine));
    for (const Setting& setting : results.workload) {
        out += fmt::format("<code>{}</code>\n", escape_markup(show_setting(setting)));
    }
    out += "</p></header>\n";
    out += html_section("failed", "Failed", results.failures);
    out += html_section(results.busy ? "failed" : "verdict", "Recommendation", results.recommendation);
    out += html_charts(results.charts);
    for (const Table& table : results.tables) out += html_table(table);
    return out + html_section("notes", "Notes", results.notes) + "</body>\n</html>\n";
}

}  // namespace reflectdiff::sim
