#include "syntax/yaml/aliases.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_map>

#include "syntax/equality.hpp"
#include "syntax/keys.hpp"
#include "syntax/yaml/merge_keys.hpp"

namespace reflectdiff::yaml {
namespace {

/// Walks the document in the order that it will have, noting what each anchor will stand for.
class Detacher {
public:
    explicit Detacher(Arena& arena) : arena_(arena) {}

    Revision visit(const Node& node, const Revision& revision) {
        if (node.is_alias()) {
            const Node wanted = revised_value(node, revision, arena_);
            const Node* target = target_of(node);
            if (target && (is_copy_of(*target, wanted) || same_value(*target, wanted))) return {};
            return revision.replacement ? revision : Revision{.replacement = SpelledValue{wanted}};
        }
        const Decoration* decoration = node.decoration();
        const bool anchored = decoration && !decoration->anchor.empty();
        // From here on the name means this node, so an alias to an earlier one of that name must be written out.
        if (anchored) anchors_[decoration->anchor] = {};
        Revision written = revision.replacement || !node.is_container() ? revision
                           : decoration && !decoration->written.empty() ? visit_merged(node, revision)
                                                                        : visit_entries(node, revision);
        written.new_tag = revision.new_tag;
        if (anchored && anchors_[decoration->anchor].shape() == Shape::absent) {
            anchors_[decoration->anchor] = revised_value(node, revision, arena_);
        }
        return written;
    }

private:
    using Inherited = std::map<std::string, Node>;

    static bool is_copy_of(const Node& a, const Node& b) {
        return a.is_container() && same_kind(a, b) && a.children().data() == b.children().data() &&
               a.size() == b.size();
    }

    [[nodiscard]] const Node* target_of(const Node& alias) const {
        const auto found = anchors_.find(alias.decoration()->anchor);
        return found != anchors_.end() && found->second.shape() != Shape::absent ? &found->second : nullptr;
    }

    /// Visits one old entry, whose index as written is `index`.
    void visit_entry(const Node* key, const Node& value, std::size_t index, const Revision* inner, Revision& written) {
        const Revision& revision = inner ? *inner : unchanged_;
        if (key && !visit(*key, unchanged_).empty()) {
            written.removals.push_back({.index = index});
            written.additions.push_back(
                {.gap = index, .key = {revised_key(*key, inner)}, .value = {revised_value(value, revision, arena_)}});
            return;
        }
        Revision result = visit(value, revision);
        result.new_name = revision.new_name;
        if (!result.empty()) written.inner.push_back({index, std::move(result)});
    }

    Revision visit_entries(const Node& node, const Revision& revision) {
        Revision written{.removals = revision.removals, .additions = revision.additions};
        for (const auto& [index, added] : revised_order(node.size(), revision)) {
            if (node.form() == Form::stream) anchors_.clear();
            if (!added)
                visit_entry(node.is_map() ? &node.key(index) : nullptr, node.value(index), index,
                            revision.inside(index), written);
        }
        written.sort();
        return written;
    }

    /// Adds what the value of a `<<` will give. Returns false if it cannot stay as it is written.
    bool collect(const Node& merged, Inherited& inherited) {
        const Node* source = merged.is_alias() ? target_of(merged) : &merged;
        if (!source || !source->is_container()) return false;
        if (source->is_list() && !merged.is_alias()) {
            return std::ranges::all_of(source->children(), [&](const Node& part) { return collect(part, inherited); });
        }
        if (source->is_list() || (!merged.is_alias() && !merged.is_self_contained())) return false;
        for (std::size_t i = 0; i < source->size(); ++i) inherited.emplace(key_name(source->key(i)), source->value(i));
        return true;
    }

    Revision visit_merged(const Node& node, const Revision& revision) {
        const std::span<const Node> entries = node.decoration()->written;
        const std::size_t count = entries.size() / 2;
        std::vector<std::size_t> own;  // The written index of each entry of the map's own.
        std::vector<std::size_t> merges;
        for (std::size_t i = 0; i < count; ++i) (is_merge_key(entries[2 * i]) ? merges : own).push_back(i);
        const auto is_removed = [&](std::size_t index) {
            return std::ranges::binary_search(revision.removals, index, {}, &Revision::Removal::index);
        };

        const Node wanted = revised_value(node, revision, arena_);
        std::set<std::string> wanted_keys;
        for (std::size_t i = 0; i < wanted.size(); ++i) wanted_keys.insert(key_name(wanted.key(i)));

        Revision written;
        Inherited inherited;
        for (std::size_t i = 0, index = 0; i < count; ++i) {
            if (is_merge_key(entries[2 * i])) {
                Inherited more = inherited;
                const auto is_wanted = [&](const auto& entry) { return wanted_keys.contains(entry.first); };
                if (collect(entries[2 * i + 1], more) && std::ranges::all_of(more, is_wanted)) {
                    inherited = std::move(more);
                    visit_entry(nullptr, entries[2 * i + 1].is_alias() ? Node() : entries[2 * i + 1], i, nullptr,
                                discarded_);
                } else {
                    written.removals.push_back({.index = i});
                }
            } else if (is_removed(index++)) {
                written.removals.push_back(
                    {i, std::ranges::find(revision.removals, index - 1, &Revision::Removal::index)->above});
            } else {
                visit_entry(&entries[2 * i], entries[2 * i + 1], i, revision.inside(index - 1), written);
            }
        }

        const auto add_unless_inherited = [&](const Revision::Addition& addition) {
            const auto found = inherited.find(key_name(addition.key.node));
            if (found == inherited.end() || !same_value(found->second, addition.value.node))
                written.additions.push_back(addition);
        };
        for (std::size_t index = own.size(); index < node.size(); ++index) {
            if (is_removed(index)) continue;
            const Revision* inner = revision.inside(index);
            const SpelledValue value =
                inner && inner->replacement
                    ? *inner->replacement
                    : SpelledValue{revised_value(node.value(index), inner ? *inner : unchanged_, arena_)};
            add_unless_inherited(
                {.gap = merges.back() + 1, .key = {revised_key(node.key(index), inner)}, .value = value});
        }
        for (Revision::Addition addition : revision.additions) {
            addition.gap = addition.gap < own.size() ? own[addition.gap] : count;
            add_unless_inherited(addition);
        }
        written.sort();
        return written;
    }

    Arena& arena_;
    std::unordered_map<std::string_view, Node> anchors_;  ///< Absent while the value is open.
    const Revision unchanged_;
    Revision discarded_;
};

}  // namespace

Revision detach_aliases(const Node& root, const Revision& revision, Arena& arena) {
    const std::span<const Node> documents = root.form() == Form::stream ? root.children() : std::span(&root, 1);
    const auto shares_text = [](const Node& node) { return node.is_container() && !node.is_self_contained(); };
    return std::ranges::any_of(documents, shares_text) ? Detacher(arena).visit(root, revision) : revision;
}

}  // namespace reflectdiff::yaml
