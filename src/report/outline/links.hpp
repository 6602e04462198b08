#pragma once

#include "report/outline/branches.hpp"

namespace reflectdiff {

/// One reparent changes three values: the object's parent, and the lists of children of the old parent and the new. The
/// object's own entry tells of all three. This finds such changes, and has the outliner count them as derived. A change
/// that no entry accounts for, such as a new child that does not exist, is left to be shown.
class LinkChanges {
public:
    LinkChanges(Scene& old_scene, Scene& new_scene, TouchedThings& touched, Branches& branches,
                ChangeOutliner& outliner)
        : old_scene_(old_scene), new_scene_(new_scene), touched_(touched), branches_(branches), outliner_(outliner) {}

    /// Returns an entry for each list of children or parts that was put in another order. `visit` is to the thing's
    /// fields.
    [[nodiscard]] Entries account_for(const Visit& visit, const ObjectRules& rules);

private:
    /// The things that a list names, those of the old file as they are in the new if they are there.
    struct Members {
        std::vector<Thing*> things{};
        std::vector<std::string_view> unknown_ids{};
    };

    void mark_names_and_parents(const Change& change);
    void find_lists(const Visit& visit, const ObjectRules& rules, Entries& reordered);
    void account_for_list(const Visit& list, Entries& reordered);
    void add_members_in_question(const Visit& list, Members& before, Members& after);
    void add_members(const Value& value, Scene& scene, Members& members);
    [[nodiscard]] bool has_own_entry(Thing& thing, Scene& scene);

    Scene& old_scene_;
    Scene& new_scene_;
    TouchedThings& touched_;
    Branches& branches_;
    ChangeOutliner& outliner_;
};

}  // namespace reflectdiff
