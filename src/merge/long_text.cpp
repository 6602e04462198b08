#include "merge/long_text.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "merge/lines.hpp"
#include "syntax/edit/fragment.hpp"

namespace reflectdiff {

/// This keeps a YAML block scalar one, and also merges folded text, whose value is a single line.
std::optional<SpelledValue> LongTextMerger::merge_as_written(const Three<SpelledValue>& written) {
    const SpelledValue& ours = written.ours;
    const auto is_written_alike = [&](Side side) {
        const SpelledValue& spelled = written[side];
        return contains(spelled.text, '\n') && spelled.node.syntax() == ours.node.syntax() &&
               spelled.node.form() == ours.node.form() && spelled.indent == ours.indent;
    };
    if (!std::ranges::all_of(all_files, is_written_alike)) return std::nullopt;
    const auto lines = [&](Side side) { return std::string(written[side].text) + '\n'; };
    std::optional<std::string> text = merge_lines(lines(Side::base), lines(Side::ours), lines(Side::theirs));
    if (!text) return std::nullopt;
    try {
        const Node& value = fragments_.emplace_back(parse_fragment(*text, ours.node.syntax(), ours.indent)).root();
        text->pop_back();
        if (value.shape() != Shape::string) return std::nullopt;
        return SpelledValue{value, texts_.emplace_back(std::move(*text)), ours.indent};
    } catch (const Error&) {
        return std::nullopt;
    }
}

std::optional<SpelledValue> LongTextMerger::merge(const Three<SpelledValue>& written) {
    const auto is_text = [&](Side side) {
        const Node& node = written[side].node;
        return node.shape() == Shape::string && node.form() != Form::bytes && node.tag() == written.ours.node.tag();
    };
    if (!std::ranges::all_of(all_files, is_text)) return std::nullopt;
    const bool has_lines = contains(written.base.node.text(), '\n');
    std::optional<std::string> merged =
        has_lines ? merge_lines(written.base.node.text(), written.ours.node.text(), written.theirs.node.text())
                  : std::nullopt;
    const std::optional<SpelledValue> as_written = merge_as_written(written);
    if (as_written && (!merged || as_written->node.text() == *merged)) return as_written;
    if (!merged || !written.ours.node.tag().empty()) return std::nullopt;
    const std::string& source = texts_.emplace_back(json_string(*merged));
    return SpelledValue{Node::scalar(Syntax::json, Shape::string, Form::double_quoted, source,
                                     texts_.emplace_back(std::move(*merged)))};
}

}  // namespace reflectdiff
