#include <algorithm>

#include <fmt/format.h>

#include "base/json_writer.hpp"
#include "ecs/access/report/explain.hpp"
#include "ecs/access/report/formats.hpp"
#include "ecs/access/report/phrases.hpp"

namespace reflectdiff::check_report {
namespace {

using Column = std::vector<std::string>;

std::vector<std::string> step_names(const access::Schedule& schedule, const access::NodeList& steps) {
    std::vector<std::string> names;
    names.reserve(steps.size());
    for (const std::size_t step : steps)
        names.push_back(schedule.is_system(step) ? schedule.systems[step].name : "(sync point)");
    return names;
}

/// The names in lines narrow enough for two columns to fit a terminal.
Column wrap_names(const std::vector<std::string>& names, std::string_view separator) {
    constexpr std::size_t width = 52;
    Column lines;
    for (const std::string& name : names) {
        if (!lines.empty()) lines.back() += separator;
        if (lines.empty() || count_characters(lines.back()) + count_characters(name) > width) lines.emplace_back();
        lines.back() += name;
    }
    return lines;
}

std::string plan_table(const access::Plan& plan) {
    std::vector<const access::Batches*> sides{&plan.hypothetical};
    if (plan.factual) sides.push_back(&*plan.factual);
    std::vector<std::vector<std::string>> rows;
    const auto add_rows = [&](const std::string& label, const auto& column_of) {
        const std::size_t first = rows.size();
        for (std::size_t side = 0; side < sides.size(); ++side) {
            const Column column = column_of(*sides[side]);
            rows.resize(std::max(rows.size(), first + column.size()), Column(1 + sides.size()));
            for (std::size_t line = 0; line < column.size(); ++line) rows[first + line][1 + side] = column[line];
        }
        if (first < rows.size()) rows[first][0] = label;
    };
    add_rows("locking", [&](const access::Batches& side) {
        return Column{fmt::format("{}: {}", &side == sides.front() ? "hypothetical" : "factual",
                                  count_of(side.batches.size(), "batch", "batches"))};
    });
    for (std::size_t index = 0; index < plan.hypothetical.batches.size(); ++index) {
        add_rows(fmt::format("batch {}", index + 1), [&](const access::Batches& side) {
            return index < side.batches.size() ? wrap_names(step_names(*plan.schedule, side.batches[index]), ", ")
                                               : Column();
        });
    }
    add_rows("longest chain", [&](const access::Batches& side) {
        return wrap_names(step_names(*plan.schedule, side.longest_chain), " -> ");
    });
    return as_table(rows, "  ");
}

void write_batches(JsonWriter& json, const access::Schedule& schedule, const access::Batches& batches) {
    json.begin_object().key("batches").begin_array();
    for (const access::NodeList& batch : batches.batches) json.strings(step_names(schedule, batch));
    json.end_array().key("longest_chain").strings(step_names(schedule, batches.longest_chain)).end_object();
}

}  // namespace

Diagnostic as_diagnostic(const access::Analysis& analysis, const access::Finding& finding) {
    const Remark headline = explain(analysis, finding).headline;
    return {
        .message = headline.text, .place = headline.site.place(), .hint = "run rcheck without 'plan' for the details"};
}

std::string plans_as_text(std::span<const access::Plan> plans, Palette palette) {
    std::vector<std::string> parts;
    for (const access::Plan& plan : plans) {
        const std::string title =
            fmt::format("{}: {}", plan.schedule->title(), count_of(plan.schedule->systems.size(), "system"));
        parts.push_back(palette(Ink::bold, title) + '\n' + plan_table(plan));
    }
    return join(parts, "\n");
}

std::string plans_as_json(std::span<const access::Plan> plans) {
    JsonWriter json;
    json.begin_object().key("schedules").begin_array();
    for (const access::Plan& plan : plans) {
        json.begin_object().key("name").string(plan.schedule->name);
        if (!plan.schedule->app.empty()) json.key("app").string(plan.schedule->app);
        write_batches(json.key("hypothetical"), *plan.schedule, plan.hypothetical);
        if (plan.factual) write_batches(json.key("factual"), *plan.schedule, *plan.factual);
        json.end_object();
    }
    return json.end_array().end_object().text();
}

}  // namespace reflectdiff::check_report
