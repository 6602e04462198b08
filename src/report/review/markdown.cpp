// A user's text stands only in code spans, in fenced blocks and, escaped, in a <code> of a raw HTML line. Nowhere else
// would a name such as `@team`, `#12` or `www.example.com` be safe from becoming a mention or a link.
//
// To fit a comment, the files share the room equally, and what a short one does not need goes to the others. A file
// that is still too long first loses the last lines of its longest passages, and only then whole passages.
#include "report/review/markdown.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "base/text.hpp"
#include "report/escape.hpp"

namespace reflectdiff {
namespace {

constexpr std::size_t most_name_characters = 200;
constexpr std::size_t most_line_characters = 400;
/// The table is the summary, and should not be long. Further files are listed in a fold.
constexpr std::size_t most_table_rows = 25;
/// A fold with less room than this could show nothing of use.
constexpr std::size_t least_fold_bytes = 700;
/// For the line that says how much was left out.
constexpr std::size_t omission_bytes = 160;

std::size_t longest_backtick_run(std::string_view text) {
    std::size_t longest = 0;
    std::size_t run = 0;
    for (const char c : text) longest = std::max(longest, run = c == '`' ? run + 1 : 0);
    return longest;
}

std::string code_span(std::string_view text) {
    const std::string shown = abbreviate(printable(text), most_name_characters);
    const std::string ticks(longest_backtick_run(shown) + 1, '`');
    // One space is taken off each end, unless there is nothing but spaces.
    const bool needs_padding =
        shown.empty() || (!trim(shown).empty() && (contains("` ", shown.front()) || contains("` ", shown.back())));
    return fmt::format("{0}{1}{2}{1}{0}", ticks, needs_padding ? " " : "", shown);
}

std::string table_row(const FileSection& section) {
    const ReviewedFile& file = section.file;
    const std::string name = (file.old_name.empty() ? "" : code_span(file.old_name) + " → ") + code_span(file.name);
    // An error's message may quote the file.
    const bool quotes_file = file.status == FileStatus::error && !file.reason.empty();
    const std::string reason = quotes_file ? code_span(file.reason) : escape_markdown(file.reason);
    const std::string outcome = outcome_of(section).append(words_before_reason(file)).append(reason);
    return fmt::format("| {} | {} |\n", replace_all(name, "|", "\\|"), replace_all(outcome, "|", "\\|"));
}

std::string table_of(std::span<const FileSection* const> files, std::size_t room) {
    std::string out = "| File | Changes |\n|---|---|\n";
    for (std::size_t i = 0; i < files.size(); ++i) {
        const std::string row = table_row(*files[i]);
        if (out.size() + row.size() + omission_bytes > room)
            return out + fmt::format("| and {} | |\n", count_of(files.size() - i, "more file"));
        out += row;
    }
    return out;
}

std::string folded(std::string_view title_html, std::string_view content) {
    return fmt::format("\n<details><summary>{}</summary>\n\n{}\n</details>\n", title_html, content);
}

/// The changes of one file, at whatever length there is room for.
class Fold {
public:
    explicit Fold(const FileSection& section)
        : title_(fmt::format("<code>{}</code>: {}",
                             escape_markup(abbreviate(printable(section.file.name), most_name_characters)),
                             escape_markup(outcome_of(section)))) {
        std::size_t ticks = 2;
        for (const Passage& passage : section.part->passages) {
            Passage& own = passages_.emplace_back();
            for (const std::string& line : passage) {
                own.push_back(abbreviate(printable(line), most_line_characters) + '\n');
                ticks = std::max(ticks, longest_backtick_run(own.back()));
            }
            longest_ = std::max(longest_, own.size());
        }
        fence_.assign(ticks + 1, '`');
        whole_size_ = frame(lines_up_to(longest_, SIZE_MAX)).size();
    }

    [[nodiscard]] std::size_t whole_size() const { return whole_size_; }
    [[nodiscard]] std::size_t least_size() const { return std::min(whole_size_, frame({}).size() + least_fold_bytes); }

    /// `room` is at least `least_size`.
    [[nodiscard]] std::string write(std::size_t room) const {
        if (room >= whole_size_) return frame(lines_up_to(longest_, SIZE_MAX));
        room -= frame({}).size();
        constexpr std::size_t fewest_lines = 4;
        std::size_t lines = std::min(longest_, room);
        while (lines > fewest_lines && lines_up_to(lines, 2 * room).size() > room - omission_bytes)
            lines -= std::max<std::size_t>(1, lines / 4);
        return frame(lines_up_to(lines, room));
    }

private:
    [[nodiscard]] std::string frame(std::string_view lines) const {
        return folded(title_, fmt::format("{0}diff\n{1}{0}\n", fence_, lines));
    }

    /// The first `most_lines` of each passage, as far as they fit `room`.
    [[nodiscard]] std::string lines_up_to(std::size_t most_lines, std::size_t room) const {
        const auto omission = [](std::size_t lines) { return "# ... " + count_of(lines, "more line") + '\n'; };
        std::string out;
        std::size_t not_reached = 0;
        for (const Passage& passage : passages_) {
            std::size_t shown = 0;
            const bool stands_apart = !out.empty() && (passage.size() > 1 || (&passage - 1)->size() > 1);
            if (stands_apart && not_reached == 0) out += '\n';
            while (not_reached == 0 && shown < std::min(passage.size(), most_lines) &&
                   out.size() + passage[shown].size() + omission_bytes <= room)
                out += passage[shown++];
            if (shown == passage.size()) continue;
            if (shown == most_lines) {
                out += omission(passage.size() - shown);
            } else {
                not_reached += passage.size() - shown;
            }
        }
        return not_reached == 0 ? out : out + omission(not_reached);
    }

    std::string title_;
    std::vector<Passage> passages_;
    std::string fence_;
    std::size_t longest_ = 0;
    std::size_t whole_size_ = 0;
};

/// How many bytes each fold may take, of `room`; 0 for those at the end that do not fit at all.
std::vector<std::size_t> share_room(std::span<const Fold> folds, std::size_t room) {
    std::vector<std::size_t> shares(folds.size());
    std::size_t count = 0;
    for (; count < folds.size() && folds[count].least_size() <= room; ++count)
        room -= shares[count] = folds[count].least_size();
    std::vector<std::size_t> by_need(count);
    std::iota(by_need.begin(), by_need.end(), 0);
    std::ranges::stable_sort(by_need, {}, [&](std::size_t i) { return folds[i].whole_size() - shares[i]; });
    for (const std::size_t i : by_need) {
        const std::size_t more = std::min(folds[i].whole_size() - shares[i], room / count--);
        shares[i] += more;
        room -= more;
    }
    return shares;
}

}  // namespace

std::string markdown_review(const Sections& sections, FileTable table) {
    const std::vector<const FileSection*> files = by_importance(sections);
    std::string out = fmt::format("### {} → {}\n\n{}\n", code_span(sections.old_name), code_span(sections.new_name),
                                  escape_markdown(abbreviate(sections.summary, most_line_characters)));
    const std::span<const FileSection* const> first = std::span(files).first(std::min(files.size(), most_table_rows));
    const std::span<const FileSection* const> rest = std::span(files).subspan(first.size());
    if (!first.empty() && table == FileTable::shown) out += '\n' + table_of(first, most_markdown_bytes / 4);
    if (!rest.empty()) out += folded(count_of(rest.size(), "more file"), table_of(rest, most_markdown_bytes / 6));

    std::vector<Fold> folds;
    for (const FileSection* section : files) {
        if (section->part && !section->part->passages.empty()) folds.emplace_back(*section);
    }
    const std::vector<std::size_t> shares = share_room(folds, most_markdown_bytes - out.size() - 2 * omission_bytes);
    std::size_t cut = 0;
    std::size_t dropped = 0;
    for (std::size_t i = 0; i < folds.size(); ++i) {
        if (shares[i] > 0) out += folds[i].write(shares[i]);
        if (shares[i] < folds[i].whole_size()) ++(shares[i] > 0 ? cut : dropped);
    }
    if (cut + dropped == 0) return out;
    std::vector<std::string> losses;
    if (cut > 0) losses.push_back(fmt::format("the changes of {} are cut short", count_of(cut, "file")));
    if (dropped > 0) losses.push_back(fmt::format("the changes of {} are left out", count_of(dropped, "file")));
    return out + fmt::format("\nTo fit a comment, {}. `--format html` shows them all.\n", join(losses, ", and "));
}

}  // namespace reflectdiff
