#include "syntax/equality.hpp"

#include <algorithm>
#include <vector>

#include "base/number.hpp"
#include "syntax/builder.hpp"
#include "syntax/keys.hpp"
#include "syntax/value_hasher.hpp"

namespace reflectdiff {
namespace {

bool same_entry(const Node& a, std::size_t i, const Node& b, std::size_t j) {
    return same_key(a.key(i), b.key(j)) && same_value(a.value(i), b.value(j));
}

/// Text that went from a dialect with typed scalars into one whose scalars are text may be read with another shape:
/// the string `"12"` as a number, or `""` as null.
bool is_same_text_in_other_shape(const Node& a, const Node& b) {
    if (a.dialect().scalars_are_text == b.dialect().scalars_are_text || a.is_container() || b.is_container())
        return false;
    const auto text_of = [](const Node& node) { return node.shape() == Shape::null ? "" : node.text(); };
    return a.shape() != Shape::absent && b.shape() != Shape::absent && a.tag() == b.tag() && text_of(a) == text_of(b);
}

bool same_entries(const Node& a, const Node& b) {
    std::string a_scratch;
    std::string b_scratch;
    std::size_t in_step = 0;
    for (; in_step < a.size() && key_name(a.key(in_step), a_scratch) == key_name(b.key(in_step), b_scratch);
         ++in_step) {
        if (!same_entry(a, in_step, b, in_step)) return false;
    }
    const auto sorted_rest = [&](const Node& map) {
        std::vector<std::pair<std::string, std::size_t>> entries;
        for (std::size_t i = in_step; i < map.size(); ++i) entries.emplace_back(key_name(map.key(i)), i);
        std::ranges::sort(entries);
        return entries;
    };
    return std::ranges::equal(sorted_rest(a), sorted_rest(b), [&](const auto& left, const auto& right) {
        return left.first == right.first && same_entry(a, left.second, b, right.second);
    });
}

}  // namespace

bool same_kind(const Node& a, const Node& b) {
    if (a.shape() != b.shape()) return false;
    return a.syntax() != b.syntax() || !a.dialect().has_markup() || a.dialect().same_markup(a, b);
}

bool same_key(const Node& a, const Node& b) {
    return a.syntax() != b.syntax() || (a.is_container() ? same_value(a, b) : same_kind(a, b));
}

bool same_value(const Node& a, const Node& b) {
    if (a.same_bytes(b)) return true;
    if (!same_kind(a, b)) return is_same_text_in_other_shape(a, b);
    if (a.shape() == Shape::number) return same_number(a.text(), b.text());
    if (!a.is_container()) return a.text() == b.text();
    const ScopedUnfold open_a(a);
    const ScopedUnfold open_b(b);
    if (open_a->size() != open_b->size()) return false;
    return a.is_map() ? same_entries(*open_a, *open_b)
                      : std::ranges::equal(open_a->children(), open_b->children(), same_value);
}

Hash hash_scalar(Shape shape, std::string_view text) {
    std::string scratch;
    return hash_bytes(shape == Shape::number ? canonical_number(text, scratch) : text) + hash_tag(shape);
}

Hash hash_value(const Node& node) {
    return ValueHasher()(node);
}

Hash ValueHasher::operator()(const Node& node) {
    if (!node.is_container()) return hash_scalar(node.shape(), node.text());
    // A node of that size is never inside a ScopedUnfold, so the address of its children lasts.
    const bool is_large = node.source().size() >= 2 * fold_below && !node.is_folded() && node.size() > 0;
    if (const auto known = is_large ? known_.find(node.children().data()) : known_.end(); known != known_.end())
        return known->second;
    const ScopedUnfold open(node);
    Hash hash = hash_tag(node.shape());
    std::string scratch;
    for (std::size_t i = 0; i < open->size(); ++i) {
        const Hash value = (*this)(open->value(i));
        hash =
            node.is_map() ? hash + combine(hash_bytes(key_name(open->key(i), scratch)), value) : combine(hash, value);
    }
    if (is_large) known_[node.children().data()] = scramble(hash);
    return scramble(hash);
}

}  // namespace reflectdiff
