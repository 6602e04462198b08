#include "ecs/access/report/phrases.hpp"

#include <algorithm>

#include <fmt/format.h>

namespace reflectdiff::check_report {

std::string place_name(const access::DeclarationSite& site) {
    const Place place = site.place();
    return fmt::format("{}:{}", place.file, place.line);
}

std::string in_words(std::vector<std::string> items) {
    constexpr std::size_t longest = 40;
    if (items.size() > longest) {
        items[longest - 1] = fmt::format("{} more", with_commas(items.size() - longest + 1));
        items.resize(longest);
    }
    if (items.size() < 2) return join(items, "");
    return join(std::span(items).first(items.size() - 1), ", ") + " and " + items.back();
}

std::string in_words(const access::ComponentSet& components, const access::ComponentNames& names) {
    return components.is_finite() ? in_words(names.brief(components)) : "everything";
}

std::string_view verb_for(const access::Claim& claim, const access::ComponentSet& components) {
    return claim.access.writes().meets(components) ? "writes" : "reads";
}

std::string in_words(const access::Evidence& evidence) {
    if (!evidence.is_factual) return "hypothetical: no such entity exists";
    if (!evidence.example) return "factual: it takes no particular entity";
    const access::EntityLabel& example = *evidence.example;
    return fmt::format("factual: {}, {}{}{}", count_of(evidence.entities, "entity", "entities"),
                       evidence.entities == 1 ? "" : "such as ", example.id,
                       example.name.empty() ? "" : ' ' + json_string(example.name));
}

std::string yaml_item(const std::string& name) {
    const bool is_plain =
        std::ranges::all_of(name, [](char c) { return access::is_name_byte(c) || c == '<' || c == '>'; });
    return is_plain && lower_case(name) != "null" && !name.starts_with('>') ? name : json_string(name);
}

std::string as_table(const std::vector<std::vector<std::string>>& rows, std::string_view indent) {
    std::vector<std::size_t> widths(rows.empty() ? 0 : rows.front().size());
    for (const std::vector<std::string>& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], count_characters(printable(row[column])));
        }
    }
    std::string table;
    for (const std::vector<std::string>& row : rows) {
        std::string line(indent);
        for (std::size_t column = 0; column < row.size(); ++column) {
            if (widths[column] == 0) continue;
            const std::string cell = printable(row[column]);
            line += cell + std::string(widths[column] - count_characters(cell) + 2, ' ');
        }
        table += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    }
    return table;
}

}  // namespace reflectdiff::check_report
