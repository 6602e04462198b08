#include "merge/comments.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "base/text.hpp"
#include "merge/descent.hpp"
#include "merge/triple.hpp"
#include "syntax/edit/layout.hpp"
#include "syntax/edit/style.hpp"
#include "syntax/edit/text_edit.hpp"
#include "syntax/equality.hpp"
#include "syntax/trivia.hpp"

namespace reflectdiff {
namespace {

/// The lines that are not blank, trimmed: what a comment says, whatever its layout.
std::vector<std::string_view> words_of(std::string_view trivia) {
    std::vector<std::string_view> lines;
    for (const std::string_view line : split(trivia, '\n')) {
        if (has_comment(line)) lines.push_back(trim(line));
    }
    return lines;
}

/// The same stretch of trivia in the base, ours and theirs.
using Versions = std::array<std::string_view, 3>;

class CommentMerger {
public:
    explicit CommentMerger(const MergeInputs& inputs)
        : texts_{inputs.base.source().text(), inputs.ours.source().text(), inputs.theirs.source().text()},
          style_(Style::of(inputs.ours)) {}

    std::vector<TextEdit> run(const Triple& roots) {
        Versions heads;
        Versions tails;
        const std::array nodes{&roots.base.node(), &roots.ours.node(), &roots.theirs.node()};
        for (std::size_t file = 0; file < nodes.size(); ++file)
            std::tie(heads[file], tails[file]) = surroundings(texts_[file], *nodes[file]);
        replace(heads[1], merged(heads, true));
        visit(roots);
        replace(tails[1], merged(tails, true));
        std::ranges::stable_sort(edits_, {},
                                 [](const TextEdit& edit) { return std::pair(edit.span.begin, edit.span.end); });
        return std::move(edits_);
    }

private:
    /// The text before and after the root and its own gaps.
    static std::pair<std::string_view, std::string_view> surroundings(std::string_view text, const Node& root) {
        Span span{static_cast<std::size_t>(root.source().data() - text.data()), 0};
        span.end = span.begin + root.source().size();
        if ((is_block_collection(root) || root.form() == Form::stream) && root.size() > 0) {
            const Layout layout(text, root);
            span = {layout.gap(0).span.begin, layout.gap(layout.size()).span.end};
        }
        const std::size_t start = text.starts_with(byte_order_mark) ? byte_order_mark.size() : 0;
        return {text.substr(start, span.begin - start), text.substr(span.end)};
    }

    /// What ours is to become; nothing if it stays.
    [[nodiscard]] std::optional<std::string> merged(const Versions& versions, bool whole_lines) const {
        const auto [base, ours, theirs] =
            std::array{words_of(versions[0]), words_of(versions[1]), words_of(versions[2])};
        if (theirs == base || theirs == ours) return std::nullopt;
        if (ours == base || ours.empty()) return replace_all(replace_all(versions[2], "\r", ""), "\n", style_.newline);
        std::string both(versions[1]);
        for (const std::string_view line : theirs) {
            if (std::ranges::find(base, line) != base.end() || std::ranges::find(ours, line) != ours.end()) continue;
            if (!whole_lines) {
                both.append("  ").append(line);
                continue;
            }
            const auto at = static_cast<std::size_t>(line.data() - versions[2].data());
            both.append(both.ends_with('\n') ? "" : style_.newline)
                .append(indent_at(versions[2], at))
                .append(line)
                .append(style_.newline);
        }
        return both;
    }

    void replace(std::string_view part, const std::optional<std::string>& text) {
        const auto begin = static_cast<std::size_t>(part.data() - texts_[1].data());
        if (text) edits_.push_back({{begin, begin + part.size()}, *text});
    }

    struct GapChange {
        std::optional<std::string> beside;
        std::optional<std::string> above;
    };

    void rewrite_gap(const Layout& layout, std::size_t index, const GapChange& change) {
        if (!change.beside && !change.above) return;
        const Gap gap = layout.gap(index);
        const std::string beside = change.beside.value_or(std::string(gap.beside));
        const std::string above = change.above.value_or(std::string(gap.above));
        const bool is_open_end =
            !layout.has_commas() &&
            (index == layout.size() || (index == 0 && line_start(texts_[1], gap.span.begin) == gap.span.begin));
        std::string head(gap.head);
        std::string indent(gap.indent);
        if (!head.ends_with('\n') && !is_open_end && !layout.is_stream()) {
            head = style_.newline;
            indent = layout.is_block() ? std::string(layout.container().column(), ' ')
                                       : std::string(indent_at(texts_[1], gap.span.begin)) + style_.indent;
        }
        edits_.push_back(narrowed(texts_[1], {gap.span, std::string(gap.comma) + beside + head + above + indent}));
    }

    /// The comment between a key and the block below it.
    static std::string_view key_comment(const Layout& layout, std::size_t index) {
        const std::size_t colon = layout.after_indicator(index).value_or(0);
        return layout.text().substr(colon, line_end(layout.text(), colon) - colon);
    }

    void visit(const Triple& triple) {
        const std::array nodes{&triple.base.node(), &triple.ours.node(), &triple.theirs.node()};
        const auto has_no_layout = [](const Node* node) { return node->is_alias() || node->form() == Form::bare_pair; };
        const bool may_differ = !nodes[0]->same_bytes(*nodes[2]) || nodes[0]->form() == Form::block;
        if (!may_differ || !has_common_entries(triple) || std::ranges::any_of(nodes, has_no_layout)) return;
        const std::array layouts{Layout(texts_[0], *nodes[0]), Layout(texts_[1], *nodes[1]),
                                 Layout(texts_[2], *nodes[2])};
        const Descent ours = descent_of(triple.base, triple.ours);
        const Descent theirs = descent_of(triple.base, triple.theirs);
        std::map<std::size_t, GapChange> changes;
        if (std::ranges::all_of(layouts, &Layout::has_commas)) {
            changes[0].beside =
                merged({layouts[0].gap(0).beside, layouts[1].gap(0).beside, layouts[2].gap(0).beside}, false);
            const auto last_lines = [&](std::size_t file) { return layouts[file].gap(layouts[file].size()).above; };
            changes[layouts[1].size()].above = merged({last_lines(0), last_lines(1), last_lines(2)}, true);
        }
        for (Index i = 0; i < ours.heirs.size(); ++i) {
            if (ours.heirs[i] == no_index || theirs.heirs[i] == no_index) continue;
            const std::array written{layouts[0].written_index(i), layouts[1].written_index(ours.heirs[i]),
                                     layouts[2].written_index(theirs.heirs[i])};
            if (!written[0] || !written[1] || !written[2]) continue;
            const std::array of_entry{layouts[0].comments(*written[0]), layouts[1].comments(*written[1]),
                                      layouts[2].comments(*written[2])};
            const Triple inner{triple.base.child(i), triple.ours.child(ours.heirs[i]),
                               triple.theirs.child(theirs.heirs[i])};
            // The comments above a document are those above its first entry, and are merged there.
            const bool shares_lines = layouts[1].is_stream() && is_block_collection(inner.ours.node());
            if (auto above = merged({of_entry[0].above, of_entry[1].above, of_entry[2].above}, true);
                above && !shares_lines)
                changes[*written[1]].above = above;
            if (auto beside = merged({of_entry[0].beside, of_entry[1].beside, of_entry[2].beside}, false))
                changes[*written[1] + 1].beside = beside;
            const auto opens_block = [&](std::size_t file) {
                const Node& value = layouts[file].value(*written[file]);
                return layouts[file].is_block() && nodes[file]->is_map() && is_block_collection(value) &&
                       !value.decoration();
            };
            if (opens_block(0) && opens_block(1) && opens_block(2)) {
                const Versions comments{key_comment(layouts[0], *written[0]), key_comment(layouts[1], *written[1]),
                                        key_comment(layouts[2], *written[2])};
                replace(comments[1], merged(comments, false));
            }
            visit(inner);
        }
        for (const auto& [index, change] : changes) rewrite_gap(layouts[1], index, change);
    }

    Versions texts_;
    Style style_;
    std::vector<TextEdit> edits_;
};

}  // namespace

Document with_their_comments(const MergeInputs& inputs, const Reflector& reflector) {
    const auto& [base, ours, theirs] = inputs;
    const TriviaRules& trivia = ours.dialect().trivia;
    const std::string marks = trivia.comment_sign() + std::string(trivia.attribute_sign);
    const auto has_mark = [&](const Document& file) {
        return std::ranges::any_of(marks, [&](char mark) { return contains(file.source().text(), mark); });
    };
    const auto is_unusable = [&](const Document* file) {
        return file->syntax() != ours.syntax() || file->root().shape() == Shape::absent;
    };
    const bool has_comments = has_mark(base) || has_mark(theirs);
    if (!has_comments || std::ranges::any_of(std::array{&base, &ours, &theirs}, is_unusable)) return ours;

    const std::vector<TextEdit> edits = CommentMerger(inputs).run(roots_of(inputs, reflector));
    if (edits.empty()) return ours;
    // In YAML a comment in the wrong place, such as below a block scalar, becomes part of a value.
    const auto harmless = [&](std::span<const TextEdit> some) -> std::optional<Document> {
        const auto overlap = [](const TextEdit& a, const TextEdit& b) { return a.span.end > b.span.begin; };
        if (std::ranges::adjacent_find(some, overlap) != some.end()) return std::nullopt;
        try {
            const Document result = ours.with_text(splice(ours.source().text(), some));
            return same_value(result.root(), ours.root()) ? std::optional(result) : std::nullopt;
        } catch (const Error&) {
            return std::nullopt;
        }
    };
    // Each trial parses the file, so the few harmful edits are found by halving.
    Document result = ours;
    std::vector<TextEdit> safe;
    const std::function<void(std::span<const TextEdit>)> adopt = [&](std::span<const TextEdit> some) {
        safe.insert(safe.end(), some.begin(), some.end());
        if (const std::optional<Document> trial = harmless(safe)) {
            result = *trial;
            return;
        }
        safe.resize(safe.size() - some.size());
        if (some.size() == 1) return;
        adopt(some.first(some.size() / 2));
        adopt(some.subspan(some.size() / 2));
    };
    adopt(edits);
    return result;
}

}  // namespace reflectdiff
