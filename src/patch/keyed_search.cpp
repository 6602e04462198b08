#include "patch/keyed_search.hpp"

namespace reflectdiff {

/// For an entry that has the right key and marks.
bool KeyedSearch::is_proved(const EntryEdit& entry, std::size_t index) {
    const Proof& proof = *entry.who;
    const Node& node = container_.value(index);
    if (proof.by == Proof::By::address || proof.by == Proof::By::marks) return true;
    if (proof.by == Proof::By::traits) {
        if (shared_traits(proof, node) == proof.traits.size()) return true;
        const std::optional<MarkIndex::Found> best = marks_.find(proof);
        return best && best->index == index;
    }
    if (entry.before.short_hash == short_hash_without_key(node, key_)) return true;
    if (proof.by == Proof::By::content || !entry.before.short_hash) return false;
    if (!short_hashes_) {
        short_hashes_.emplace();
        for (std::size_t i = 0; i < container_.size(); ++i)
            short_hashes_->insert(short_hash_without_key(container_.value(i), key_));
    }
    return !short_hashes_->contains(*entry.before.short_hash);
}

KeyedSearch::Result KeyedSearch::search(const EntryEdit& entry, std::optional<std::size_t> under_key) {
    if (!entry.who) return {under_key};
    std::optional<std::string> mismatch;
    if (under_key) mismatch = mark_mismatch(*entry.who, container_.value(*under_key));
    if (under_key && !mismatch && is_proved(entry, *under_key)) return {under_key};
    // The place that an entry moves to is given by the ids of this patch, so it is not sought under another.
    const std::optional<MarkIndex::Found> found = entry.arrives() ? std::nullopt : marks_.find(*entry.who);
    if (found && found->is_sure) return {found->index};
    if (!under_key) return {};
    return {.index = std::nullopt,
            .doubt = mismatch.value_or("cannot be sure that this is the one that the patch edits: it has no name of "
                                       "its own, and its other values differ")};
}

KeyedSearch::Result KeyedSearch::find(const EntryEdit& entry, std::optional<std::size_t> under_key) {
    Result result = search(entry, under_key);
    if (result.index && !taken_.insert(*result.index).second)
        result.doubt = "cannot be sure that this is the one that the patch edits: it fits another change too";
    return result;
}

}  // namespace reflectdiff
