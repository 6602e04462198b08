#pragma once

#include <unordered_set>

#include "diff/walk.hpp"
#include "report/outline/phrases.hpp"

namespace reflectdiff {

class Scene;
struct ObjectRules;

/// Turns changes into sections and lines: under their entities and components, with names beside ids, and with
/// reorderings, grids and repetitions summed up. It knows nothing of the hierarchy.
class ChangeOutliner {
public:
    /// With scenes, references are shown as the names of what they refer to, and long lists are summed up sooner.
    explicit ChangeOutliner(const OutlineOptions& options, Scene* old_scene = nullptr, Scene* new_scene = nullptr);

    /// Says that the caller gives this change entries of its own, so that it is not shown below its parent.
    void leave_out(const Change& change) { left_out_.insert(&change); }
    /// Says that another line tells of this change, so that it counts as derived.
    void mark_as_told(const Change& change) { told_.insert(&change); }
    [[nodiscard]] bool is_derived(const Change& change) const {
        return change.weight == Weight::derived || told_.contains(&change);
    }
    [[nodiscard]] bool is_shown(const Change& change) const;

    /// Says which values matter in the changes that follow. There must be scenes.
    void use_rules(const ObjectRules& rules) { rules_ = &rules; }

    /// The entries for one change, with paths that start below it.
    [[nodiscard]] Entries entries_for(const Visit& visit, bool in_entity) const;

private:
    [[nodiscard]] Entries entries_by_kind(const Visit& visit, bool in_entity) const;
    [[nodiscard]] Entries entries_for_children(const Visit& visit, bool in_entity) const;
    [[nodiscard]] std::optional<Entries> entries_for_grid(const Visit& visit) const;
    [[nodiscard]] std::optional<OutlineEntry> reference_line(const Visit& visit) const;
    [[nodiscard]] bool is_vector_edit(const Change& change) const;
    [[nodiscard]] Phrase lone_phrase(const Value& value, Mark mark) const;
    [[nodiscard]] OutlineEntry leaf_line(const Visit& visit) const;
    [[nodiscard]] OutlineEntry with_values(OutlineEntry line, const Change& change) const;
    void add_child(Entries& entries, const Visit& child, bool in_entity) const;

    const OutlineOptions& options_;
    Scene* old_scene_;
    Scene* new_scene_;
    const ObjectRules* rules_ = nullptr;
    ReferenceNamer old_namer_;
    ReferenceNamer new_namer_;
    std::unordered_set<const Change*> left_out_;
    std::unordered_set<const Change*> told_;
};

/// Marks an entry, and all below it, as derived.
void mark_as_derived(OutlineEntry& entry);

}  // namespace reflectdiff
