#include "report/preview.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "base/unicode.hpp"

namespace reflectdiff {
namespace {

std::string without_quotes(std::string_view text) {
    const std::string quoted = json_string(text);
    return quoted.substr(1, quoted.size() - 2);
}

class Previewer {
public:
    /// Containers below `levels` are shown as `{...}`.
    Previewer(std::size_t width, std::size_t levels, const ReferenceNamer& namer)
        : width_(width), levels_(levels), namer_(namer) {}

    std::string out;
    bool is_cut = false;

    void value(const Node& node, std::size_t level = 0) {
        if (!node.tag().empty()) out.append(node.tag()).append(node.dialect().has_tags ? " " : "");
        if (!node.is_container()) return scalar(node);
        const ScopedUnfold open(node);
        if (const std::optional<std::string> name = namer_ ? namer_(*open) : std::nullopt) {
            out += *name;
            return;
        }
        const std::string_view brackets = brackets_of(node);
        out += brackets[0];
        for (std::size_t i = 0; i < open->size(); ++i) {
            if (i > 0) out += ", ";
            if (out.size() >= width_ || level >= levels_) {
                is_cut |= level < levels_;
                out += "...";
                break;
            }
            if (node.is_map()) key(open->key(i));
            // A container of one entry takes little room, and tells nothing by itself.
            value(open->value(i), level + (open->size() > 1 ? 1 : 0));
        }
        out += brackets[1];
    }

private:
    void key(const Node& node) {
        std::string_view name = node.text();
        const auto is_bare = [](char c) { return is_word_character(c) || c == ':' || c == '$'; };
        if (name.empty() || !std::ranges::all_of(name, is_bare)) {
            value(node);
        } else {
            out += name.substr(width_ != whole_value && contains(name, "::") ? name.rfind("::") + 2 : 0);
        }
        out += ": ";
    }

    void scalar(const Node& node) {
        constexpr std::size_t least_room = 24;
        const std::size_t room = std::max(least_room, width_ - std::min(width_, out.size()));
        if (node.shape() == Shape::absent) {
            out += "(nothing)";
        } else if (node.dialect().is_ordinary_string(node)) {
            out += json_string(abbreviate(node.text(), room));
        } else {
            out += abbreviate(node.is_alias() || node.content().empty() ? node.text() : node.content(),
                              std::max<std::size_t>(room, 48));
        }
    }

    std::size_t width_;
    std::size_t levels_;
    const ReferenceNamer& namer_;
};

}  // namespace

std::string_view brackets_of(const Node& container) {
    return container.form() == Form::parenthesized ? "()" : container.is_map() ? "{}" : "[]";
}

std::string preview(const Node& node, std::size_t width, const ReferenceNamer& namer) {
    // An outline of all of a value says more than all of its first corner.
    for (const std::size_t levels : {whole_value, std::size_t{3}, std::size_t{2}, std::size_t{1}}) {
        Previewer previewer(width, levels, namer);
        previewer.value(node);
        if (!previewer.is_cut || levels == 1) return std::move(previewer.out);
    }
    return {};
}

StringContrast contrast(std::string_view before, std::string_view after, std::size_t width) {
    constexpr std::size_t context = 14;
    auto head = static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    while (head > 0 && head < before.size() && is_continuation_byte(before[head])) --head;
    const std::string_view start = before.substr(0, head);
    before.remove_prefix(head);
    after.remove_prefix(head);
    std::size_t tail = common_suffix(before, after);
    while (tail > 0 && is_continuation_byte(before[before.size() - tail])) --tail;
    const std::string_view end = before.substr(before.size() - tail);
    const std::string_view shown_start = last_characters(start, context);
    const std::string_view shown_end = first_characters(end, context);
    return {(shown_start.size() < start.size() ? "\"..." : "\"") + without_quotes(shown_start),
            without_quotes(abbreviate(before.substr(0, before.size() - tail), width)),
            without_quotes(abbreviate(after.substr(0, after.size() - tail), width)),
            without_quotes(shown_end) + (shown_end.size() < end.size() ? "...\"" : "\"")};
}

}  // namespace reflectdiff
