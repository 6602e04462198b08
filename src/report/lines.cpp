#include "report/lines.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/paths.hpp"
#include "base/text.hpp"

namespace reflectdiff {
namespace {

using EntryKind = OutlineEntry::Kind;

/// One of the values that matter in something new. Several share a line.
bool is_listed_value(const OutlineEntry& entry) {
    return entry.kind == EntryKind::change && entry.mark == Mark::none;
}

/// An object has a paragraph of its own, unless it came or went with the one above it.
bool starts_paragraph(const OutlineEntry& entry, const OutlineEntry& above) {
    return entry.kind == EntryKind::object && !(comes_or_goes(above.mark) && entry.mark == above.mark);
}

/// The one change of a group, if it has no more, and the part that this is in.
std::pair<const OutlineEntry*, const OutlineEntry*> only_change_of(const OutlineEntry& group) {
    if (group.kind != EntryKind::group || group.mark != Mark::none || group.entries.size() != 1) return {};
    const OutlineEntry& entry = group.entries[0];
    const bool is_heading = entry.kind == EntryKind::part && entry.mark == Mark::none && entry.entries.size() == 1;
    const OutlineEntry& change = is_heading ? entry.entries[0] : entry;
    if (change.kind != EntryKind::change || !change.changed_lines.empty()) return {};
    return {&change, is_heading ? &entry : nullptr};
}

class LinePrinter {
public:
    LinePrinter(Palette palette, bool every_path) : palette_(palette), every_path_(every_path) {}

    std::string out;

    void print_at_top(const OutlineEntry& entry) {
        if (!only_holds_objects(entry)) {
            const bool is_one_line = entry.kind == EntryKind::change || only_change_of(entry).first ||
                                     (entry.entries.empty() && entry.mark != Mark::none);
            if (!out.empty() && !(is_one_line && follows_one_line_)) out += '\n';
            follows_one_line_ = is_one_line;
            print(entry, 0);
        }
        print_paragraphs_below(entry);
    }

private:
    void print_paragraphs_below(const OutlineEntry& entry) {
        for (const OutlineEntry& below : entry.entries) {
            if (below.kind != EntryKind::object) continue;
            starts_paragraph(below, entry) ? print_at_top(below) : print_paragraphs_below(below);
        }
    }

    void print(const OutlineEntry& entry, std::size_t depth) {
        out.append(2 * depth, ' ');
        if (const auto [change, part] = only_change_of(entry); change) return print_group(entry, *change, part);
        print_mark(entry.mark);
        const bool lists_values = std::ranges::any_of(entry.entries, is_listed_value);
        if (entry.kind == EntryKind::part && entry.mark == Mark::none && lists_values) {
            out += palette_(Ink::cyan, entry.title) + ": ";
            return print_values(entry, depth + 1);
        }
        const bool is_plain = entry.kind == EntryKind::change || entry.kind == EntryKind::section;
        is_plain ? print_change(entry, depth) : print_heading(entry, depth);
        out += '\n';
        print_changed_lines(entry, depth + 2);
        if (lists_values) {
            out.append(2 * depth + 4, ' ');
            print_values(entry, depth + 3);
        }
        for (const OutlineEntry& below : entry.entries) {
            if (is_listed_value(below) || starts_paragraph(below, entry)) continue;
            print(below, depth + (below.kind == EntryKind::part && entry.mark != Mark::none &&
                                          below.mark == Mark::none && comes_or_goes(entry.mark)
                                      ? 2
                                      : 1));
        }
    }

    void print_mark(Mark mark) {
        if (mark != Mark::none) out += palette_(ink_of(mark), std::string(1, static_cast<char>(mark))) + ' ';
    }

    void print_phrases(const OutlineEntry& entry) {
        for (const Phrase& phrase : entry.phrases) out += palette_(phrase.ink, phrase.text);
    }

    void print_change(const OutlineEntry& entry, std::size_t depth) {
        const bool is_heading = entry.kind == EntryKind::section;
        const std::string path = depth == 0 ? to_string(entry.path) : shown_path(entry);
        const std::string& words = entry.title.empty() ? path : entry.title;
        out += palette_(is_heading && (depth == 0 || !entry.name.empty()) ? Ink::bold : Ink::plain, words);
        if (!entry.name.empty()) out += ' ' + palette_(Ink::bold_cyan, '(' + abbreviate(entry.name, lone_width) + ')');
        if (!is_heading && !words.empty()) out += ": ";
        print_phrases(entry);
        if (every_path_ && !entry.title.empty() && !path.empty()) out += "  " + palette_(Ink::faint, path);
    }

    void print_heading(const OutlineEntry& entry, std::size_t depth) {
        const bool is_part = entry.kind == EntryKind::part;
        out += palette_(is_part ? Ink::cyan : Ink::bold, depth == 0 || entry.name.empty() ? entry.title : entry.name);
        if (!entry.part_names.empty()) out += palette_(Ink::cyan, " [" + join(entry.part_names, ", ") + ']');
        if (!entry.phrases.empty()) out += ": ";
        print_phrases(entry);
        const auto continues_path = [](const OutlineEntry& below) {
            return below.kind != EntryKind::object && !(below.kind == EntryKind::part && below.starts_at_root);
        };
        const bool needs_path = entry.mark != Mark::none || std::ranges::any_of(entry.entries, continues_path);
        const bool is_in_new_object = depth > 0 && !is_part && !every_path_;
        if (needs_path && !is_in_new_object && !entry.path.empty())
            out += "  " + palette_(Ink::faint, shown_path(entry));
    }

    void print_group(const OutlineEntry& group, const OutlineEntry& change, const OutlineEntry* part) {
        print_mark(change.mark);
        const std::string field = change.title.empty() ? shown_path(change) : '.' + change.title;
        if (part) out += palette_(Ink::cyan, part->title);
        out += palette_(Ink::plain, std::string_view(field).substr(!part && field.starts_with('.') ? 1 : 0)) + ": ";
        print_phrases(change);
        out += palette_(Ink::faint, "  in ") + palette_(Ink::bold, group.title);
        const std::string above = group.path.empty() ? "" : to_string(group.path);
        const std::string pattern = part ? whole_path(above, *part) : above;
        out += pattern.empty() || !change.title.empty() ? "\n" : "  " + palette_(Ink::faint, pattern) + '\n';
    }

    /// Continues the current line, and goes on to further ones at `depth`.
    void print_values(const OutlineEntry& entry, std::size_t depth) {
        constexpr std::size_t room = 100;
        std::size_t used = 0;
        for (const OutlineEntry& value : entry.entries) {
            if (!is_listed_value(value)) continue;
            std::size_t width = value.title.size() + 4;
            for (const Phrase& phrase : value.phrases) width += phrase.text.size();
            if (used > 0 && used + width > room) {
                out.append(",\n").append(2 * depth, ' ');
                used = 0;
            }
            out += used > 0 ? ", " : "";
            used += width;
            if (!value.title.empty()) out += palette_(Ink::plain, value.title) + ": ";
            print_phrases(value);
        }
        out += '\n';
    }

    void print_changed_lines(const OutlineEntry& entry, std::size_t depth) {
        std::size_t digits = 0;
        for (const ChangedLine& line : entry.changed_lines)
            digits = std::max(digits, std::to_string(line.number).size());
        for (const ChangedLine& line : entry.changed_lines) {
            out.append(2 * depth, ' ');
            out += palette_(Ink::faint, fmt::format("{:>{}} ", line.number, digits));
            out += palette_(ink_of(line.mark), fmt::format("{}{}{}", static_cast<char>(line.mark),
                                                           line.text.empty() ? "" : " ", line.text));
            out += '\n';
        }
    }

    Palette palette_;
    bool every_path_;
    bool follows_one_line_ = false;
};

}  // namespace

std::string print_lines(const Entries& entries, Palette palette, bool every_path) {
    LinePrinter printer(palette, every_path);
    for (const OutlineEntry& entry : entries) printer.print_at_top(entry);
    return std::move(printer.out);
}

}  // namespace reflectdiff
