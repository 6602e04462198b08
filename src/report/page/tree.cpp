#include "report/page/tree.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "base/paths.hpp"
#include "base/text.hpp"
#include "report/escape.hpp"
#include "report/outline/phrases.hpp"
#include "report/page/cells.hpp"

namespace reflectdiff {
namespace {

using EntryList = std::span<const OutlineEntry* const>;

/// More entries than this are put in runs of so many.
constexpr std::size_t run_length = 100;
/// Groups start open until the tree shows about this many lines.
constexpr std::size_t lines_at_first = 400;

/// A group with more rows than this starts closed, so that a painted tile map does not hide the other objects.
constexpr std::ptrdiff_t most_open_rows = 40;

std::string_view class_of(Mark mark) {
    switch (mark) {
        case Mark::modified: return "modified";
        case Mark::inserted: return "inserted";
        case Mark::deleted: return "deleted";
        case Mark::moved: return "moved";
        case Mark::none: break;
    }
    return "plain";
}

std::vector<const OutlineEntry*> pointers_to(std::span<const OutlineEntry> entries) {
    std::vector<const OutlineEntry*> pointers;
    for (const OutlineEntry& entry : entries) pointers.push_back(&entry);
    return pointers;
}

/// The changes that a reader would count: a new object is one, whatever it holds.
std::size_t changes_in(const OutlineEntry& entry, bool counts_derived) {
    if (entry.is_derived && !counts_derived) return 0;
    if (comes_or_goes(entry.mark) || entry.entries.empty()) return 1;
    std::size_t changes = entry.mark == Mark::none ? 0 : 1;
    for (const OutlineEntry& below : entry.entries) changes += changes_in(below, counts_derived);
    return changes;
}

/// The script joins the `<code>` of each line with those above it, back to one that is `rooted`, to search by path.
std::string entry_label(const OutlineEntry& entry, bool is_top) {
    const std::string path =
        is_top && (entry.title.empty() || !entry.path.empty()) ? whole_path({}, entry) : shown_path(entry);
    const std::string code = fmt::format(
        "<code{}>{}</code>", entry.starts_at_root && !is_top ? " class=\"rooted\"" : "", escape_markup(path));
    if (entry.title.empty())
        return entry.name.empty() ? code : code + " <cite>" + escape_markup(entry.name) + "</cite>";
    const bool is_object = entry.kind == OutlineEntry::Kind::object;
    // An object shows the end of its title, since the lines above it have the rest.
    std::string label =
        is_object && !is_top && !entry.name.empty()
            ? fmt::format(R"(<cite class="object" title="{}">{}</cite>)", escape_markup(entry.title),
                          escape_markup(entry.name))
            : fmt::format(R"(<cite class="{}">{}</cite>)", is_object ? "object" : "part", escape_markup(entry.title));
    if (!entry.part_names.empty()) label += " <samp>[" + escape_markup(join(entry.part_names, ", ")) + "]</samp>";
    return label + ' ' + code;
}

class TreeWriter {
public:
    PageTree tree;

    /// The derived entries come last, in a fold of their own.
    void write_entries(std::span<const OutlineEntry> entries, bool is_top) {
        std::vector<const OutlineEntry*> all = pointers_to(entries);
        const auto derived = std::ranges::stable_partition(
            all, [&](const OutlineEntry* entry) { return in_derived_ || !entry->is_derived; });
        write_runs({all.begin(), derived.begin()}, is_top);
        if (derived.empty()) return;
        in_derived_ = true;
        const std::string title = "<small>" + count_of(count(derived), "derived change") + "</small>";
        write_fold("derived", title, derived.size(), false, [&] { write_runs(derived, is_top); });
        in_derived_ = false;
    }

private:
    void write_runs(EntryList entries, bool is_top) {
        std::size_t length = 1;
        while (entries.size() > length * run_length) length *= run_length;
        for (std::size_t at = 0; at < entries.size(); at += length) {
            const EntryList run = entries.subspan(at, std::min(length, entries.size() - at));
            if (run.size() == 1) {
                write_entry(*run[0], is_top);
                continue;
            }
            const std::string title = fmt::format("{} &hellip; {}{}", entry_label(*run.front(), is_top),
                                                  entry_label(*run.back(), is_top), count_html(run));
            write_fold("run", title, run.size(), true, [&] { write_runs(run, is_top); });
        }
    }

    void write_entry(const OutlineEntry& entry, bool is_top) {
        const std::string label = entry_label(entry, is_top);
        const bool has_whole_value = entry.kind != OutlineEntry::Kind::change && (entry.old_value || entry.new_value);
        if (entry.entries.empty() && !has_whole_value) {
            tree.html += fmt::format("<div class=\"row {}\"><span>{}</span>{}</div>\n", class_of(entry.mark), label,
                                     value_cells(entry));
            return;
        }
        const bool was_in_whole = in_whole_;
        in_whole_ |= comes_or_goes(entry.mark);
        const std::array<const OutlineEntry*, 1> itself{&entry};
        const std::string remarks = entry.phrases.empty() ? "" : " <q>" + phrases_html(entry.phrases) + "</q>";
        const auto is_row = [](const OutlineEntry& below) { return below.entries.empty() && !below.is_derived; };
        const bool may_open = !entry.entries.empty() && std::ranges::count_if(entry.entries, is_row) <= most_open_rows;
        write_fold(fmt::format("group {}", class_of(entry.mark)), label + remarks + count_html(itself),
                   entry.entries.size(), may_open, [&] {
                       write_entries(entry.entries, false);
                       write_whole_value(entry);
                   });
        in_whole_ = was_in_whole;
    }

    /// A thing that came or went lists the values that matter. The others are one click away.
    void write_whole_value(const OutlineEntry& thing) {
        if (!thing.old_value && !thing.new_value) return;
        const auto write_row = [&] {
            tree.html += fmt::format("<div class=\"row plain\"><span></span><del>{}</del><ins>{}</ins></div>\n",
                                     escape_markup_lines(thing.old_value.value_or("")),
                                     escape_markup_lines(thing.new_value.value_or("")));
        };
        thing.entries.empty() ? write_row() : write_fold("whole", "<small>all its values</small>", 1, false, write_row);
    }

    void write_fold(std::string_view classes, std::string_view title, std::size_t lines, bool may_open,
                    const std::function<void()>& write_content) {
        const bool is_open = may_open && (closed_above_ > 0 ? lines <= few_lines : tree.open_lines < lines_at_first);
        if (is_open && closed_above_ == 0) tree.open_lines += std::min(lines, run_length);
        tree.html +=
            fmt::format("<details class=\"{}\"{}><summary>{}</summary>\n", classes, is_open ? " open" : "", title);
        closed_above_ += is_open ? 0 : 1;
        write_content();
        closed_above_ -= is_open ? 0 : 1;
        tree.html += "</details>\n";
    }

    [[nodiscard]] std::size_t count(EntryList entries) const {
        std::size_t changes = 0;
        for (const OutlineEntry* entry : entries) changes += changes_in(*entry, in_derived_);
        return changes;
    }

    [[nodiscard]] std::string count_html(EntryList entries) const {
        return in_whole_ ? "" : "<small class=\"count\">" + count_of(count(entries), "change") + "</small>";
    }

    /// Inside a closed fold, a group of this size is open, so that one click shows its values.
    static constexpr std::size_t few_lines = 12;

    bool in_derived_ = false;
    bool in_whole_ = false;  ///< In something that came or went, whose values are no changes of their own.
    std::size_t closed_above_ = 0;
};

}  // namespace

PageTree page_tree(std::span<const OutlineEntry> entries) {
    TreeWriter writer;
    writer.tree.open_lines = std::min(entries.size(), run_length);
    writer.write_entries(entries, true);
    return std::move(writer.tree);
}

}  // namespace reflectdiff
