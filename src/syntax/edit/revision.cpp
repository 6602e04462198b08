#include "syntax/edit/revision.hpp"

#include <algorithm>

namespace reflectdiff {
namespace {

/// A type name before parentheses is a part of the node's source, and cannot be changed without new text.
Node with_new_tag(const Node& node, const Revision& revision, Arena& arena) {
    if (revision.new_tag.empty() || !node.decoration()) return node;
    Decoration decoration = *node.decoration();
    decoration.tag = revision.new_tag;
    Node tagged = node.decorated(decoration, arena);
    tagged.mark_dependent();
    return tagged;
}

}  // namespace

bool Revision::empty() const {
    return !replacement && inner.empty() && !rearranges() && new_key.empty() && new_anchor.empty() && !new_name &&
           new_tag.empty();
}

void Revision::sort() {
    const auto order = [](auto& items, auto position) {
        if (!std::ranges::is_sorted(items, {}, position)) std::ranges::stable_sort(items, {}, position);
    };
    order(inner, &Inner::index);
    order(removals, &Removal::index);
    order(additions, &Addition::gap);
}

const Revision* Revision::inside(std::size_t index) const {
    const auto found = std::ranges::lower_bound(inner, index, {}, &Inner::index);
    return found != inner.end() && found->index == index ? &found->revision : nullptr;
}

std::vector<RevisedEntry> revised_order(std::size_t size, const Revision& revision) {
    std::vector<RevisedEntry> entries;
    entries.reserve(size + revision.additions.size());
    auto removal = revision.removals.begin();
    auto addition = revision.additions.begin();
    for (std::size_t index = 0; index <= size; ++index) {
        for (; addition != revision.additions.end() && addition->gap == index; ++addition) {
            entries.push_back(addition->moved_from ? RevisedEntry{.index = *addition->moved_from}
                                                   : RevisedEntry{.added = &*addition});
        }
        if (removal != revision.removals.end() && removal->index == index) {
            ++removal;
        } else if (index < size) {
            entries.push_back({.index = index});
        }
    }
    return entries;
}

Node revised_value(const Node& node, const Revision& revision, Arena& arena) {
    if (revision.replacement) return revision.replacement->node;
    if (revision.inner.empty() && !revision.rearranges()) return with_new_tag(node, revision, arena);
    std::vector<Node> children;
    children.reserve(node.children().size() + (2 * revision.additions.size()));
    for (const auto& [index, added] : revised_order(node.size(), revision)) {
        const Revision* inner = added ? nullptr : revision.inside(index);
        if (node.is_map()) children.push_back(added ? added->key.node : revised_key(node.key(index), inner));
        children.push_back(added   ? added->value.node
                           : inner ? revised_value(node.value(index), *inner, arena)
                                   : node.value(index));
    }
    return with_new_tag(node.with_children(arena.keep(std::move(children)), arena), revision, arena);
}

}  // namespace reflectdiff
