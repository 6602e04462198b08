#include "syntax/edit/style.hpp"

#include <algorithm>
#include <deque>

#include <fmt/format.h>

#include "base/text.hpp"
#include "syntax/edit/layout.hpp"
#include "syntax/trivia.hpp"

namespace reflectdiff {
namespace {

/// Counts the spellings of one feature.
template <typename Choice>
class Poll {
public:
    void vote(const Choice& choice) {
        const auto found = std::ranges::find(counts_, choice, &Count::choice);
        if (found == counts_.end()) {
            counts_.push_back({choice, 1});
        } else {
            ++found->votes;
        }
    }

    /// Leaves `setting` alone if nobody voted.
    template <typename Setting>
    void decide(Setting& setting) const {
        if (!counts_.empty()) setting = std::ranges::max_element(counts_, {}, &Count::votes)->choice;
    }

private:
    struct Count {
        Choice choice;
        std::size_t votes;
    };
    std::vector<Count> counts_;
};

class Survey {
public:
    explicit Survey(const Document& document) : text_(document.source().text()) {
        constexpr std::size_t most_containers = 200;
        std::deque<const Node*> queue{&document.stream()};
        for (std::size_t seen = 0; !queue.empty() && seen < most_containers; ++seen, queue.pop_front()) {
            const Node& node = *queue.front();
            saw_container_ |= node.is_abridged();
            if (node.form() != Form::stream && !node.is_abridged()) look_at(Layout(text_, node));
            for (std::size_t i = 0; i < std::min(node.size(), entries_per_container); ++i) {
                const Node& child = node.value(i);
                const bool has_layout = child.is_container() && !child.is_alias() && child.form() != Form::bare_pair;
                if (has_layout && child.size() > 0) queue.push_back(&child);
            }
        }
    }

    void decide(Style& style) const {
        style.multiline = spreads_ || !saw_container_;
        indent_.decide(style.indent);
        style.dialect->set_default_habits(style);
        colon_.decide(style.colon);
        if (!style.colon.ends_with(' ')) style.comma = ",";
        comma_.decide(style.comma);
        if (!saw_map_ && style.comma == "," && !style.dialect->indentation_matters) style.colon = ":";
        padded_braces_.decide(style.padded_braces);
        padded_brackets_.decide(style.padded_brackets);
        trailing_comma_.decide(style.trailing_comma);
        inline_number_lists_.decide(style.inline_number_lists);
        inline_scalar_lists_.decide(style.inline_scalar_lists);
        inline_scalar_maps_.decide(style.inline_scalar_maps);
        list_indent_.decide(style.list_indent);
        space_after_empty_.decide(style.space_after_empty);
        string_form_.decide(style.string_form);
        key_form_.decide(style.key_form);
    }

private:
    static constexpr std::size_t entries_per_container = 12;

    void look_at(const Layout& layout) {
        const Node& node = layout.container();
        const bool spread =
            layout.is_block() || !layout.gap(0).head.empty() || (layout.size() > 1 && !layout.gap(1).head.empty());
        saw_container_ = true;
        spreads_ |= spread;
        if (layout.has_commas()) look_at_punctuation(layout, spread);

        bool scalars = true;
        bool numbers = true;
        for (std::size_t i = 0; i < std::min(layout.size(), entries_per_container); ++i) {
            scalars &= !layout.value(i).is_container();
            numbers &= layout.value(i).shape() == Shape::number;
            if (layout.value(i).shape() == Shape::string) vote_quotes(string_form_, layout.value(i));
            if (node.is_map()) look_at_entry(layout, i);
        }
        if (!scalars || (node.is_list() && node.form() == Form::parenthesized)) return;
        (node.is_map() ? inline_scalar_maps_ : numbers ? inline_number_lists_ : inline_scalar_lists_).vote(!spread);
    }

    void look_at_punctuation(const Layout& layout, bool spread) {
        const Gap first = layout.gap(0);
        if (!spread) {
            (layout.container().is_map() ? padded_braces_ : padded_brackets_).vote(first.indent == " ");
            if (layout.size() > 1) comma_.vote(layout.gap(1).indent.empty() ? "," : ", ");
            return;
        }
        trailing_comma_.vote(!layout.gap(layout.size()).comma.empty());
        const std::string_view outer = indent_at(text_, first.span.begin);
        if (!first.head.empty() && first.indent.starts_with(outer) && !has_comment(first.indent)) {
            indent_.vote(first.indent.substr(outer.size()));
        }
    }

    void look_at_entry(const Layout& layout, std::size_t index) {
        const Node& key = layout.key(index);
        const Node& value = layout.value(index);
        if (key.shape() == Shape::string) vote_quotes(key_form_, key);
        const std::string_view colon(key.source().data() + key.source().size(), value.source().data());
        saw_map_ = true;
        if (!key.dialect().indentation_matters) {
            if (colon == ":" || colon == ": " || colon == " : ") colon_.vote(colon);
        } else if (layout.is_block() && value.source().empty()) {
            space_after_empty_.vote(layout.gap(index + 1).beside == " ");
        } else if (layout.is_block() && is_block_collection(value) && value.column() >= layout.container().column()) {
            const std::size_t step = value.column() - layout.container().column();
            if (value.is_list()) list_indent_.vote(step);
            if (value.is_map() && step > 0) indent_.vote(std::string_view("        ").substr(0, step));
        }
    }

    static void vote_quotes(Poll<Form>& poll, const Node& string) {
        if (string.form() != Form::block_scalar) poll.vote(string.form());
    }

    std::string_view text_;
    bool saw_container_ = false;
    bool saw_map_ = false;
    bool spreads_ = false;
    Poll<std::string_view> indent_, colon_, comma_;
    Poll<bool> padded_braces_, padded_brackets_, trailing_comma_, space_after_empty_;
    Poll<bool> inline_number_lists_, inline_scalar_lists_, inline_scalar_maps_;
    Poll<std::size_t> list_indent_;
    Poll<Form> string_form_, key_form_;
};

}  // namespace

Style Style::of(const Document& document) {
    Style style{.dialect = &document.dialect()};
    const std::string_view start = document.source().text().substr(0, std::size_t{1} << 20);
    if (const std::size_t first_break = start.find('\n'); first_break != std::string_view::npos) {
        if (first_break > 0 && start[first_break - 1] == '\r') style.newline = "\r\n";
    }
    Survey(document).decide(style);
    style.dialect->find_own_habits(document.source().text(), style);
    return style;
}

void Style::prepare_for(const Node* object) {
    if (object && object->syntax() == syntax()) dialect = &object->dialect();
}

std::string Style::fingerprint() const {
    const std::string lines = !multiline                 ? "one line"
                              : indent.starts_with('\t') ? count_of(indent.size(), "tab")
                                                         : count_of(indent.size(), "space");
    const bool has_bare_keys = dialect->is_lenient && key_form == Form::plain;
    const bool has_single_quotes = dialect->is_lenient && string_form == Form::single_quoted;
    return fmt::format("{}, {}{}{}{}", dialect->name, lines, colon == ":" ? ", tight" : "",
                       has_bare_keys ? ", bare keys" : "", has_single_quotes ? ", single quotes" : "");
}

}  // namespace reflectdiff
