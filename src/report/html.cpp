// The tree is plain markup, so it can be read and folded with scripts off; the script only adds the search. A user's
// text reaches the page through escape_markup and nowhere else.
#include "report/html.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "diff/walk.hpp"
#include "report/escape.hpp"
#include "report/html_assets.hpp"
#include "report/preview.hpp"
#include "report/reports.hpp"

namespace reflectdiff {
namespace {

/// A changed value, or a group of them.
struct Branch {
    std::string path{};  ///< From the group above; with its dot, so that the two can be pasted together.
    std::string name{};
    std::string_view kind{};  ///< The class of a row; empty for a group.
    std::string old_html{};
    std::string new_html{};
    std::vector<Branch> branches{};
    std::size_t changes = 1;
};

/// More branches than this are put in runs of so many.
constexpr std::size_t run_length = 100;
/// Groups start open until the page shows about this many lines.
constexpr std::size_t lines_at_first = 400;

/// A value with one entry to a line, where it is too long for one. Those are its only control characters.
void append_outline(std::string& out, const Node& node, std::size_t depth) {
    constexpr std::size_t width = 56;
    if (!node.is_container() || preview(node, width).size() < width) {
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
        append_outline(out, open->value(i), depth + 1);
    }
    out += '\n' + std::string(2 * depth, ' ') + brackets[1];
}

std::string name_html(const std::string& name) {
    return name.empty() ? "" : " <cite>" + escape_markup(name) + "</cite>";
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

std::string value_html(const Node& node) {
    std::string outline;
    append_outline(outline, node, 0);
    return escape_markup_lines(outline);
}

Branch row_for(const Visit& visit) {
    const Change& change = visit.change;
    Branch own{.kind = change.weight == Weight::derived  ? "derived"
                       : change.op == Change::Op::insert ? "inserted"
                       : change.op == Change::Op::remove ? "deleted"
                       : change.op == Change::Op::move   ? "moved"
                                                         : "modified"};
    const auto is_string = [](const Node* node) { return node && node->shape() == Shape::string; };
    if (change.op == Change::Op::move) {
        own.old_html = fmt::format("at {}", change.old_index);
        own.new_html = fmt::format("at {}", change.new_index);
        return own;
    }
    if (change.op == Change::Op::modify && is_string(change.before) && is_string(change.after)) {
        const std::string before = preview(*change.before, whole_value);
        const std::string after = preview(*change.after, whole_value);
        own.old_html = marked_html(before, after);
        own.new_html = marked_html(after, before);
    } else {
        if (change.before) own.old_html = value_html(*change.before);
        if (change.after) own.new_html = value_html(*change.after);
    }
    own.old_html += name_html(visit.old_target_name());
    own.new_html += name_html(visit.new_target_name());
    return own;
}

Branch branch_for(const Visit& visit) {
    Branch own{.changes = 0};
    if (visit.change.op == Change::Op::descend) {
        visit_children(
            visit, [&](const Visit& child) { own.changes += own.branches.emplace_back(branch_for(child)).changes; });
    } else {
        own = row_for(visit);
    }
    own.name = visit.name();
    // A chain of groups with one member each takes one line, but a named entity keeps its own.
    if (own.branches.size() == 1 && own.name.empty()) own = Branch(std::move(own.branches[0]));
    if (visit.parent && !is_wrapper(*visit.parent->change.before)) {
        const std::string step = to_string(Path{visit.path.back()});
        own.path.insert(0, step.starts_with('[') ? step : '.' + step);
    }
    return own;
}

class TreeWriter {
public:
    std::string out;

    void write(std::span<const Branch> branches, bool is_top) {
        std::size_t length = 1;
        while (branches.size() > length * run_length) length *= run_length;
        for (std::size_t at = 0; at < branches.size(); at += length) {
            const std::span<const Branch> run = branches.subspan(at, std::min(length, branches.size() - at));
            if (run.size() > 1) {
                write_group("run", label(run.front(), is_top) + " &hellip; " + label(run.back(), is_top), run, is_top);
            } else if (run[0].kind.empty()) {
                write_group("group", label(run[0], is_top), run[0].branches, false);
            } else {
                out += fmt::format("<div class=\"row {}\"><span>{}{}</span><del>{}</del><ins>{}</ins></div>\n",
                                   run[0].kind, label(run[0], is_top),
                                   run[0].kind == "derived" ? " <small>derived</small>" : "", run[0].old_html,
                                   run[0].new_html);
            }
        }
    }

private:
    static std::string label(const Branch& branch, bool is_top) {
        const std::string path = !is_top                        ? branch.path
                                 : branch.path.empty()          ? "."
                                 : branch.path.starts_with('.') ? branch.path.substr(1)
                                                                : branch.path;
        return "<code>" + escape_markup(path) + "</code>" + name_html(branch.name);
    }

    void write_group(std::string_view kind, const std::string& title, std::span<const Branch> branches, bool is_top) {
        std::size_t changes = 0;
        for (const Branch& branch : branches) changes += branch.changes;
        const bool is_open = lines_ < lines_at_first;
        lines_ += std::min(branches.size(), run_length);
        out += fmt::format("<details class=\"{}\"{}><summary>{}<small>{}</small></summary>\n", kind,
                           is_open ? " open" : "", title, count_of(changes, "change"));
        write(branches, is_top);
        out += "</details>\n";
    }

    std::size_t lines_ = 0;
};

std::string tree_html(const Comparison& comparison) {
    TreeWriter writer;
    visit_root(comparison, [&](const Visit& visit) {
        const Branch root = branch_for(visit);
        const bool is_bare_group = root.kind.empty() && root.path.empty();
        writer.write(is_bare_group ? std::span(root.branches) : std::span(&root, 1), true);
    });
    return fmt::format("{}<main>\n{}</main>\n<script>{}</script>\n", html::tools, writer.out, html::script);
}

}  // namespace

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
    return fmt::format(
        R"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy"
      content="default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<title>{0} &rarr; {1}</title><style>{2}</style></head>
<body><header><h1>{0} &rarr; {1}</h1><p>{3}</p></header>
{4}</body></html>
)",
        escape_markup(comparison.old_file.name()), escape_markup(comparison.new_file.name()), html::style,
        join(facts, " &middot; "), tally.total() == 0 ? "" : tree_html(comparison));
}

}  // namespace reflectdiff
