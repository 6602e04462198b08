#include "diff/hasher.hpp"

#include "reflect/scalars.hpp"
#include "syntax/equality.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {

bool is_default(const Value& value) {
    const auto& fallback = value.get(&Attributes::default_value);
    if (!fallback) return false;
    const Node& node = unwrapped(value.node());
    if (node.is_container() || &node != &value.node()) return same_value(node, fallback->root());
    const Value other = value.with_node(fallback->root());
    return shape_of(value) == fallback->root().shape() && same_scalar(value, other);
}

Hash Hasher::operator()(const Value& value) {
    const Node& node = value.node();
    const Hash markup = one_syntax_ && node.dialect().has_markup() ? node.dialect().hash_markup(node) : 0;
    if (!node.is_container()) {
        met_tolerance_ |= value.tolerance() && node.shape() == Shape::number;
        return hash_scalar(value) + markup;
    }
    // A node of that size is never inside a ScopedUnfold, so its address lasts.
    if (node.source().size() < 2 * fold_below || node.is_alias()) return container(value) + markup;
    if (const auto known = large_.find(&node); known != large_.end()) return known->second;
    return large_[&node] = container(value) + markup;
}

Hash Hasher::container(const Value& value) {
    const ScopedUnfold unfolded(value.node());
    const Value open = value.with_node(*unfolded);
    const bool unordered = value.get(&Attributes::unordered);
    Hash hash = hash_tag(unfolded->shape());
    std::string scratch;
    for (std::size_t i = 0; i < open.size(); ++i) {
        const Value child = open.child(i);
        if (child.get(&Attributes::ignore) || (unfolded->is_map() && is_default(child))) continue;
        if (unfolded->is_map()) {
            hash += combine(hash_bytes(key_name(unfolded->key(i), scratch)), (*this)(child));
        } else {
            hash = unordered ? hash + scramble((*this)(child)) : combine(hash, (*this)(child));
        }
    }
    return scramble(hash);
}

std::vector<Hash> Hasher::elements(const Value& list, std::size_t begin, std::size_t end) {
    const std::span<const Node> nodes = list.node().children();
    const bool plain_json =
        list.is_bare() && list.node().dialect().values_are_json && list.node().form() != Form::stream;
    std::vector<Hash> hashes(end - begin);
    for (std::size_t i = begin; i < end; ++i) {
        const Node& node = nodes[i];
        hashes[i - begin] =
            plain_json && !node.is_container() ? hash_scalar(node.shape(), node.text()) : (*this)(list.child(i));
    }
    return hashes;
}

}  // namespace reflectdiff
