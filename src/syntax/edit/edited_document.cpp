#include "syntax/edit/edited_document.hpp"

#include <algorithm>
#include <stdexcept>

#include "syntax/equality.hpp"
#include <utility>

namespace reflectdiff {
namespace {

/// How much of the original may stay in memory behind the place that is being read.
constexpr std::size_t set_aside_every = std::size_t{1} << 20;

/// The stretch before each edit, and the one after the last.
std::vector<SharedStretch> stretches_between(std::span<const TextEdit> edits, std::size_t old_size) {
    std::vector<SharedStretch> stretches{{}};
    for (const TextEdit& edit : edits) {
        SharedStretch& last = stretches.back();
        if (edit.span.begin < last.old_begin || edit.span.end > old_size) throw std::logic_error("text edits overlap");
        last.size = edit.span.begin - last.old_begin;
        stretches.push_back({edit.span.end, last.new_end() + edit.replacement.size()});
    }
    stretches.back().size = old_size - stretches.back().old_begin;
    return stretches;
}

/// The original is set aside as it is copied, so that a large file is not in memory twice.
std::string edited_text(const Source& original, std::span<const TextEdit> edits, std::span<const SharedStretch> copied) {
    std::string text;
    text.reserve(copied.back().new_end() + Source::padding);
    std::size_t set_aside = 0;
    for (std::size_t k = 0; k < copied.size(); ++k) {
        for (std::size_t at = copied[k].old_begin; at < copied[k].old_end(); at += set_aside_every) {
            text += original.text().substr(at, std::min(set_aside_every, copied[k].old_end() - at));
            if (at >= set_aside + set_aside_every) original.set_aside({std::exchange(set_aside, at), at});
        }
        if (k < edits.size()) text += edits[k].replacement;
    }
    if (set_aside > 0) original.set_aside({set_aside, original.text().size()});
    return text;
}

}  // namespace

EditedDocument::EditedDocument(const Document& original, std::span<const TextEdit> edits, const Dialect& dialect)
    : original_(original.source()),
      copied_(stretches_between(edits, original_.text().size())),
      result_(original.with_text(edited_text(original_, edits, copied_), dialect, copied_)) {}

/// What `same_bytes` would say, without a look at the bytes.
bool EditedDocument::is_copy(const Node& node, const Node& original) const {
    if (!node.may_have_same_bytes(original) || !original_.holds(original.source())) return false;
    const Span from = original_.span_of(original.source());
    const auto stretch = std::ranges::lower_bound(copied_, from.end, {}, &SharedStretch::old_end);
    return stretch->old_begin <= from.begin &&
           result_.span_of(node).begin == stretch->new_begin + (from.begin - stretch->old_begin);
}

bool EditedDocument::has_value(const Node& node, const Node& expected) const {
    if (is_copy(node, expected)) return true;
    const std::size_t at = original_.holds(expected.source()) ? original_.span_of(expected.source()).begin : 0;
    if (at >= set_aside_ + set_aside_every) original_.set_aside({std::exchange(set_aside_, at), at});
    const auto have_value = [this](const Node& a, const Node& b) { return has_value(a, b); };
    const bool is_revised = expected.is_container() && !expected.is_self_contained() && !expected.is_alias();
    if (is_revised && !node.is_folded() && same_kind(node, expected) &&
        std::ranges::equal(node.children(), expected.children(), have_value))
        return true;
    return same_value(node, expected);
}

}  // namespace reflectdiff
