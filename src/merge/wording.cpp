#include "merge/wording.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "base/text.hpp"
#include "diff/differ.hpp"
#include "syntax/edit/fragment.hpp"

namespace reflectdiff {
namespace {

constexpr std::size_t longest_value_shown = 40;

std::string on_one_line(const Node* node) {
    if (!node || node->shape() == Shape::absent) return "nothing";
    if (node->is_unexpanded_alias()) return std::string(node->source());
    return print_fragment(*node, node->dialect().has_type_names ? node->syntax() : Syntax::json);
}

/// How many bytes to leave out of two long texts, so that what is shown starts shortly before they differ.
std::size_t shared_lead(std::string_view a, std::string_view b) {
    constexpr std::size_t context = 12;
    const auto shared = static_cast<std::size_t>(std::ranges::mismatch(a, b).in1 - a.begin());
    if (shared <= 2 * context || std::max(a.size(), b.size()) <= longest_value_shown) return 0;
    return shared - context;
}

std::string excerpt(std::string_view text, std::size_t skipped) {
    const auto continues_a_character = [&] { return (static_cast<unsigned char>(text[skipped]) & 0xC0U) == 0x80U; };
    if (skipped >= text.size()) skipped = 0;
    while (skipped > 0 && continues_a_character()) --skipped;
    return (skipped > 0 ? "..." : "") + abbreviate(text.substr(skipped), longest_value_shown);
}

/// The first place at which two values really differ, and what each has there.
struct Contrast {
    Contrast(const Value& a, const Value& b) {
        const std::optional<Change> root = diff_values(a, b).change;
        const Change* change = root ? &*root : nullptr;
        Path steps;
        while (change && change->op == Change::Op::descend) {
            const auto is_real = [](const Change& child) { return tally(child).real() > 0; };
            const auto real = std::ranges::find_if(change->children, is_real);
            const Change& child = real == change->children.end() ? change->children.front() : *real;
            steps.push_back(ChildSteps(*change)(child));
            change = &child;
        }
        if (!steps.empty()) path = to_string(steps);
        is_move = change && change->op == Change::Op::move;
        const std::string whole_first = on_one_line(change ? change->before : &a.node());
        const std::string whole_second = on_one_line(change ? change->after : &b.node());
        const std::size_t skipped = shared_lead(whole_first, whole_second);
        first = excerpt(whole_first, skipped);
        second = excerpt(whole_second, skipped);
    }

    /// ` (hp: 10 to 50)`, or nothing for two scalars, which the marked line shows.
    [[nodiscard]] std::string as_aside() const {
        if (path.empty()) return {};
        return is_move ? fmt::format(" ({} moved)", path) : fmt::format(" ({}: {} to {})", path, first, second);
    }

    std::string path;  ///< Empty if they differ as a whole.
    std::string first;
    std::string second;
    bool is_move = false;
};

}  // namespace

std::string say_both_changed(const Triple& values) {
    Three<std::string> shown;
    for (const Side side : all_files) shown[side] = on_one_line(&values[side].node());
    // Quotes and tags show only in the file's own text.
    if (shown.base == shown.ours || shown.base == shown.theirs || shown.ours == shown.theirs) {
        for (const Side side : all_files) shown[side] = printable(values[side].node().source());
    }
    const std::size_t skipped = shared_lead(shown.ours, shown.theirs);
    return fmt::format("both sides changed {}: ours to {}, theirs to {}", excerpt(shown.base, skipped),
                       excerpt(shown.ours, skipped), excerpt(shown.theirs, skipped));
}

std::string say_both_wrote(std::string_view verb, const Value& ours, const Value& theirs) {
    const Contrast contrast(ours, theirs);
    if (contrast.path.empty())
        return fmt::format("both sides {}: ours as {}, theirs as {}", verb, contrast.first, contrast.second);
    if (contrast.is_move) return fmt::format("both sides {}, with {} in different places", verb, contrast.path);
    return fmt::format("both sides {}, but at {} ours has {} and theirs {}", verb, contrast.path, contrast.first,
                       contrast.second);
}

std::string say_changed_and_deleted(Side changer, const Value& base, const Value& changed, std::string_view removal) {
    const std::string aside = Contrast(base, changed).as_aside();
    return changer == Side::ours ? fmt::format("ours changed this{}, and theirs {} it", aside, removal)
                                 : fmt::format("ours {} this, and theirs changed it{}", removal, aside);
}

std::string say_not_surely_the_same(Side doubted, const Value& base, const Value& heir, const Value* other) {
    const std::string deed = other ? "changed this" + Contrast(base, *other).as_aside() : "deleted this";
    return fmt::format("{} {}, and what {} has in its place{} is not surely the same thing", name_of(opposite(doubted)),
                       deed, name_of(doubted), Contrast(base, heir).as_aside());
}

}  // namespace reflectdiff
