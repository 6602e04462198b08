#include "cli/rpatch/conflict_table.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cli/rpatch/screen.hpp"
#include "diff/subsequence.hpp"

namespace reflectdiff::cli {
namespace {

struct FileColumn {
    std::string_view name;
    Ink ink;
    std::optional<ConflictValue> ConflictPart::* value;
};

constexpr std::array file_columns{FileColumn{"base", Ink::plain, &ConflictPart::base},
                                  FileColumn{"ours", Ink::green, &ConflictPart::ours},
                                  FileColumn{"theirs", Ink::cyan, &ConflictPart::theirs}};

/// Lines that belong beside each other, one for each file that has one.
struct LineAcross {
    std::vector<std::optional<std::string>> cells;
    bool is_shared = false;
};

std::vector<std::string> shown_lines(const std::optional<ConflictValue>& value) {
    if (!value) return {"(not there)"};
    if (value->text.empty()) return {"(empty)"};
    std::vector<std::string> lines;
    for (const std::string_view line : split(value->text, '\n'))
        lines.push_back(printable(replace_all(line, "\t", "  ")));
    if (!value->target.empty()) lines.back() += " (" + printable(value->target) + ')';
    return lines;
}

/// Puts the lines that all the files have beside each other. A file of one line, such as one that lacks the value, does
/// not take part, so that the others can still be compared.
std::vector<LineAcross> side_by_side(const std::vector<std::vector<std::string>>& files) {
    const auto hashes_of = [](const std::vector<std::string>& lines) {
        std::vector<Hash> hashes;
        for (const std::string& line : lines) hashes.push_back(hash_bytes(line));
        return hashes;
    };
    const std::vector<std::string>& longest = *std::ranges::max_element(files, {}, &std::vector<std::string>::size);
    std::map<std::size_t, std::vector<Index>> partners;
    for (std::size_t file = 0; file < files.size(); ++file) {
        if (files[file].size() > 1)
            partners[file] = common_subsequence(hashes_of(files[file]), hashes_of(longest)).partners;
    }
    std::vector<LineAcross> lines;
    std::vector<std::size_t> next(files.size());
    const auto add_lines_up_to = [&](const std::vector<std::size_t>& ends, bool is_shared) {
        while (next != ends) {
            LineAcross& line = lines.emplace_back(LineAcross{{}, is_shared});
            for (std::size_t file = 0; file < files.size(); ++file)
                line.cells.push_back(next[file] < ends[file] ? std::optional(files[file][next[file]++]) : std::nullopt);
        }
    };
    std::vector<std::size_t> sizes;
    for (const std::vector<std::string>& file : files) sizes.push_back(file.size() > 1 ? file.size() : 0);
    for (std::size_t i = 0; partners.size() > 1 && i < longest.size(); ++i) {
        if (std::ranges::any_of(partners, [&](const auto& file) { return file.second[i] == no_index; })) continue;
        std::vector<std::size_t> ends = next;
        for (const auto& [file, indices] : partners) ends[file] = indices[i];
        add_lines_up_to(ends, false);
        for (const auto& file : partners) ++ends[file.first];
        add_lines_up_to(ends, true);
    }
    add_lines_up_to(sizes, false);
    if (lines.empty()) lines.push_back({std::vector<std::optional<std::string>>(files.size())});
    for (std::size_t file = 0; file < files.size(); ++file) {
        if (files[file].size() == 1) lines.front().cells[file] = files[file].front();
    }
    lines.front().is_shared &= partners.size() == files.size();
    return lines;
}

std::vector<LineAcross> with_shared_runs_folded(std::vector<LineAcross> lines) {
    constexpr std::ptrdiff_t context = 2;
    std::vector<LineAcross> folded;
    for (auto run = lines.begin(); run != lines.end();) {
        const auto end =
            std::find_if(run, lines.end(), [&](const LineAcross& line) { return line.is_shared != run->is_shared; });
        if (const std::ptrdiff_t hidden = end - run - 2 * context; run->is_shared && hidden > 1) {
            folded.insert(folded.end(), run, run + context + 1);
            for (std::optional<std::string>& cell : folded.back().cells) {
                if (cell) cell = fmt::format("({} equal lines)", with_commas(static_cast<std::size_t>(hidden)));
            }
            run = end - context;
        }
        folded.insert(folded.end(), run, end);
        run = end;
    }
    return folded;
}

/// Cuts what long lines share at their starts and ends, so that their difference is in sight.
void cut_shared_ends(LineAcross& line) {
    constexpr std::size_t context = 30;
    if (line.is_shared || !std::ranges::all_of(line.cells, [](const auto& cell) { return cell.has_value(); })) return;
    const std::string first = *line.cells.front();
    std::size_t start = first.size();
    std::size_t end = first.size();
    for (const auto& cell : line.cells) start = std::min(start, common_prefix(first, *cell));
    for (const auto& cell : line.cells) end = std::min({end, common_suffix(first, *cell), cell->size() - start});
    while (start > 0 && is_continuation_byte(first[start])) --start;
    while (end > 0 && is_continuation_byte(first[first.size() - end])) --end;
    for (std::optional<std::string>& cell : line.cells) {
        const std::string_view text = *cell;
        const std::string_view lead = text.substr(0, start);
        cell = (start > 3 * context ? cut_to_fit(lead, context) : std::string(lead))
                   .append(text.substr(start, text.size() - end - start))
                   .append(abbreviate(text.substr(text.size() - end), end > 3 * context ? context : end));
    }
}

class TablePrinter {
public:
    TablePrinter(bool shows_base, std::size_t columns, Palette palette)
        : files_(std::span(file_columns).subspan(shows_base ? 0 : 1)), columns_(columns), palette_(palette) {
        constexpr std::size_t narrowest_cell = 18;
        const std::size_t room = (columns + bar.size()) / files_.size();
        if (room >= narrowest_cell + bar.size()) cell_width_ = room - bar.size();
    }

    [[nodiscard]] std::optional<std::string> heading() const {
        if (!cell_width_) return std::nullopt;
        std::vector<std::string> cells;
        for (const FileColumn& file : files_) cells.push_back(cell(Ink::bold, file.name));
        return join(cells, palette_(Ink::faint, bar));
    }

    void add_part(const ConflictPart& part, std::vector<std::string>& rows) const {
        std::vector<std::vector<std::string>> files;
        for (const FileColumn& file : files_) files.push_back(shown_lines(part.*file.value));
        std::vector<LineAcross> lines = with_shared_runs_folded(side_by_side(files));
        for (LineAcross& line : lines) cut_shared_ends(line);
        if (!cell_width_) return add_below_each_other(lines, rows);
        for (const LineAcross& line : lines) add_beside_each_other(line, rows);
    }

private:
    static constexpr std::string_view bar = " | ";

    [[nodiscard]] std::string cell(Ink ink, std::string_view text) const {
        return palette_(ink, text) + std::string(*cell_width_ - columns_of(text), ' ');
    }

    [[nodiscard]] Ink ink_for(const LineAcross& line, std::size_t file) const {
        return line.is_shared ? Ink::faint : files_[file].ink;
    }

    void add_beside_each_other(const LineAcross& line, std::vector<std::string>& rows) const {
        std::vector<std::vector<std::string>> pieces;
        std::size_t height = 0;
        for (const std::optional<std::string>& text : line.cells)
            height = std::max(height, pieces.emplace_back(wrapped(text.value_or(""), *cell_width_)).size());
        for (std::size_t row = 0; row < height; ++row) {
            std::vector<std::string> cells;
            for (std::size_t file = 0; file < files_.size(); ++file)
                cells.push_back(cell(ink_for(line, file), row < pieces[file].size() ? pieces[file][row] : ""));
            rows.push_back(join(cells, palette_(Ink::faint, bar)));
        }
    }

    void add_below_each_other(const std::vector<LineAcross>& lines, std::vector<std::string>& rows) const {
        constexpr std::size_t margin = 7;
        for (std::size_t file = 0; file < files_.size(); ++file) {
            std::string_view name = files_[file].name;
            for (const LineAcross& line : lines) {
                if (!line.cells[file]) continue;
                for (const std::string& piece : wrapped(*line.cells[file], columns_ - margin))
                    rows.push_back(palette_(Ink::bold, fmt::format("{:{}}", std::exchange(name, ""), margin)) +
                                   palette_(ink_for(line, file), piece));
            }
        }
    }

    std::span<const FileColumn> files_;
    std::size_t columns_;
    Palette palette_;
    std::optional<std::size_t> cell_width_;  ///< Nothing if the window is too narrow for columns.
};

}  // namespace

ConflictTable::ConflictTable(const MarkedConflict& conflict, bool shows_base, std::size_t columns, Palette palette) {
    const TablePrinter printer(shows_base, columns, palette);
    heading = printer.heading();
    for (const ConflictPart& part : conflict.parts) {
        if (&part != &conflict.parts.front()) {
            for (const std::string& row : wrapped("with " + printable(part.name()), columns))
                rows.push_back(palette(Ink::yellow, row));
        }
        printer.add_part(part, rows);
    }
}

}  // namespace reflectdiff::cli
