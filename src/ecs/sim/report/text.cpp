#include "base/text.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/unicode.hpp"
#include "ecs/sim/report/formats.hpp"

namespace reflectdiff::sim {
namespace {

constexpr std::size_t text_width = 100;

std::size_t width_of(std::string_view text) {
    return count_characters(printable(text));
}

/// `words` with a space between them, in lines that fit.
template <class Words>
std::string fill_lines(const Words& words, Palette palette, Ink ink) {
    std::string out;
    std::string line;
    for (const auto& word : words) {
        if (!line.empty() && width_of(line) + 1 + width_of(word) > text_width) {
            out += palette(ink, line) + '\n';
            line.clear();
        }
        if (!line.empty()) line += ' ';
        line += word;
    }
    return out + palette(ink, line) + '\n';
}

std::string text_paragraph(std::string_view text, Palette palette, Ink ink = Ink::plain) {
    if (!contains(text, '\n')) return fill_lines(split(text, ' '), palette, ink);
    if (text.ends_with('\n')) text.remove_suffix(1);
    std::string out;
    for (const std::string_view line : split(text, '\n')) out += palette(ink, line) + '\n';
    return out;
}

std::string text_table(const Table& table, Palette palette) {
    std::vector<std::string> lines(table.rows.size() + 1);
    for (const ShownColumn& column : show_columns(table)) {
        std::size_t width = width_of(column.title);
        for (const ShownCell& cell : column.cells) width = std::max(width, width_of(cell.text));
        const auto append = [&](std::string& line, const std::string& text, Ink ink) {
            const std::string gap(width - width_of(text), ' ');
            line += "  " + (column.numeric ? gap + palette(ink, text) : palette(ink, text) + gap);
        };
        append(lines[0], column.title, Ink::faint);
        for (std::size_t row = 0; row < column.cells.size(); ++row) {
            append(lines[row + 1], column.cells[row].text, column.cells[row].best ? Ink::green : Ink::plain);
        }
    }
    std::string out = table.title.empty() ? "" : palette(Ink::bold, table.title) + '\n';
    for (const std::string& line : lines) out += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
    return out;
}

/// Marks the cells that read the same as the best one, unless all do.
void mark_best(const Table& table, std::size_t index, std::vector<ShownCell>& cells) {
    const Column& column = table.columns[index];
    std::vector<double> numbers;
    for (const auto& row : table.rows) {
        if (const auto number = number_in(row[index])) numbers.push_back(*number);
    }
    if (column.best == Best::none || numbers.empty()) return;
    const auto [least, most] = std::ranges::minmax(numbers);
    if (format_figure(least, column.unit) == format_figure(most, column.unit)) return;
    const std::string best = format_figure(column.best == Best::lowest ? least : most, column.unit);
    for (ShownCell& cell : cells) cell.best = cell.text == best;
}

}  // namespace

std::vector<ShownColumn> show_columns(const Table& table) {
    std::vector<ShownColumn> shown;
    for (std::size_t index = 0; index < table.columns.size(); ++index) {
        const Column& column = table.columns[index];
        shown.push_back({column.title.empty() ? column.key : column.title, column.unit != Unit::plain});
        for (const auto& row : table.rows) {
            shown.back().cells.push_back({format_cell(row[index], column.unit)});
            if (number_in(row[index])) shown.back().numeric = true;
        }
        mark_best(table, index, shown.back().cells);
    }
    return shown;
}

std::string show_setting(const Setting& setting) {
    if (const auto* whole = std::get_if<std::uint64_t>(&setting.value)) {
        return fmt::format("{}: {}", setting.key, *whole);
    }
    if (const auto* real = std::get_if<double>(&setting.value)) return fmt::format("{}: {}", setting.key, *real);
    return fmt::format("{}: {}", setting.key, format_cell(setting.value));
}

std::string to_text(const Results& results, Palette palette) {
    std::string out = palette(Ink::bold, results.title);
    if (!results.machine.empty()) out += palette(Ink::faint, " (" + results.machine + ")");
    out += '\n';
    std::vector<std::string> settings;
    settings.reserve(results.workload.size());
    for (const Setting& setting : results.workload) settings.push_back(show_setting(setting) + ',');
    if (!settings.empty()) {
        settings.back().pop_back();
        out += fill_lines(settings, palette, Ink::faint);
    }
    for (const Table& table : results.tables) out += '\n' + text_table(table, palette);
    if (!results.notes.empty()) out += '\n';
    for (const std::string& note : results.notes) out += text_paragraph(note, palette);
    if (!results.failures.empty()) out += '\n' + palette(Ink::bold_red, "Failed") + '\n';
    for (const std::string& failure : results.failures) out += text_paragraph(failure, palette, Ink::red);
    if (!results.recommendation.empty()) out += '\n' + palette(Ink::bold, "Recommendation") + '\n';
    for (const std::string& advice : results.recommendation) out += text_paragraph(advice, palette);
    return out;
}

}  // namespace reflectdiff::sim
