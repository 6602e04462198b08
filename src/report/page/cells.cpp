#include "report/page/cells.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "report/escape.hpp"
#include "report/preview.hpp"

namespace reflectdiff {
namespace {

constexpr std::size_t line_width = 56;

void append_on_lines(std::string& out, const Node& node, std::size_t depth) {
    if (!node.is_container() || preview(node, line_width).size() < line_width) {
        out += printable(preview(node, whole_value));
        return;
    }
    const ScopedUnfold open(node);
    const std::string_view brackets = brackets_of(node);
    out += printable(node.tag()) + (node.dialect().has_tags && !node.tag().empty() ? " " : "") + brackets[0];
    for (std::size_t i = 0; i < open->size(); ++i) {
        const bool runs_on = i > 0 && node.is_list() && !open->value(i).is_container();
        out += (i > 0 ? "," : "") + (runs_on ? " " : '\n' + std::string(2 * depth + 2, ' '));
        if (node.is_map()) {
            const Node& key = open->key(i);
            out += printable(key.is_container() ? preview(key, whole_value) : std::string(key.text())) + ": ";
        }
        append_on_lines(out, open->value(i), depth + 1);
    }
    out += '\n' + std::string(2 * depth, ' ') + brackets[1];
}

/// `text`, with the words marked in which it differs from `other`.
std::string marked_html(std::string_view text, std::string_view other) {
    const auto is_inside_word = [&](std::size_t at) {
        return at > 0 && at < text.size() &&
               (is_continuation_byte(text[at]) || (is_word_character(text[at - 1]) && is_word_character(text[at])));
    };
    const auto same = std::ranges::mismatch(text, other).in1 - text.begin();
    const auto last = std::mismatch(text.rbegin(), text.rend() - same, other.rbegin(), other.rend() - same).first;
    auto begin = static_cast<std::size_t>(same);
    auto end = static_cast<std::size_t>(text.rend() - last);
    while (is_inside_word(begin)) --begin;
    while (is_inside_word(end)) ++end;
    return fmt::format("{}<mark>{}</mark>{}", escape_markup(text.substr(0, begin)),
                       escape_markup(text.substr(begin, end - begin)), escape_markup(text.substr(end)));
}

/// One side of a change: the value, and the names or asides that follow it.
struct RowSide {
    std::string value{};
    std::span<const Phrase> remarks{};

    RowSide(std::span<const Phrase> phrases, const std::optional<std::string>& spelled) : remarks(phrases) {
        for (; !remarks.empty() && remarks[0].ink != Ink::cyan && remarks[0].ink != Ink::faint;
             remarks = remarks.subspan(1))
            value += printable(remarks[0].text);
        // The outline's words are better while they are whole, since they have names in place of ids.
        if (spelled && contains(value, "...")) value = *spelled;
    }

    [[nodiscard]] bool is_string() const { return value.starts_with('"') && !contains(value, '\n'); }
    [[nodiscard]] std::string html(const RowSide& other) const {
        return (is_string() && other.is_string() ? marked_html(value, other.value) : escape_markup_lines(value)) +
               phrases_html(remarks);
    }
};

std::string changed_lines_html(const OutlineEntry& entry, Mark mark) {
    std::vector<std::string> lines;
    for (const ChangedLine& line : entry.changed_lines) {
        if (line.mark == mark)
            lines.push_back(fmt::format("<small>{:>4}</small> {}", line.number, escape_markup(line.text)));
    }
    return join(lines, "\n");
}

}  // namespace

std::string value_on_lines(const Node& node) {
    std::string out;
    append_on_lines(out, node, 0);
    return out;
}

std::string phrases_html(std::span<const Phrase> phrases) {
    std::string out;
    for (const auto& [ink, text] : phrases) {
        const std::string_view element = ink == Ink::cyan ? "cite" : ink == Ink::faint ? "small" : "";
        if (text.empty()) continue;
        out += element.empty() ? escape_markup(text) : fmt::format("<{0}>{1}</{0}>", element, escape_markup(text));
    }
    return out;
}

std::string value_cells(const OutlineEntry& entry) {
    const auto cells = [](std::string_view before, std::string_view after) {
        return fmt::format("<del>{}</del><ins>{}</ins>", before, after);
    };
    if (!entry.changed_lines.empty())
        return cells(changed_lines_html(entry, Mark::deleted), changed_lines_html(entry, Mark::inserted));
    const std::span<const Phrase> phrases = entry.phrases;
    const auto arrow = std::ranges::find(phrases, " -> ", &Phrase::text);
    const bool has_both = arrow != phrases.end();
    const auto has_ink = [&](Ink ink) {
        return std::ranges::any_of(phrases, [&](const Phrase& p) { return p.ink == ink && !p.text.empty(); });
    };
    const bool is_old = has_ink(Ink::red);
    if (!has_both && !is_old && !has_ink(Ink::green)) return "<p>" + phrases_html(phrases) + "</p>";
    const auto old_end = has_both ? arrow : is_old ? phrases.end() : phrases.begin();
    const RowSide before({phrases.begin(), old_end}, entry.old_value);
    const RowSide after({has_both ? arrow + 1 : old_end, phrases.end()}, entry.new_value);
    return cells(before.html(after), after.html(before));
}

}  // namespace reflectdiff
