#pragma once

#include "report/outline/links.hpp"
#include "report/outline/properties.hpp"

namespace reflectdiff {

/// Gives each touched thing's changes or values to the branch of its object.
class ObjectOutliner {
public:
    ObjectOutliner(Scene& old_scene, Scene& new_scene, TouchedThings& touched, Branches& branches,
                   ChangeOutliner& outliner, const OutlineOptions& options)
        : old_scene_(old_scene),
          new_scene_(new_scene),
          touched_(touched),
          branches_(branches),
          outliner_(outliner),
          options_(options),
          links_(old_scene, new_scene, touched, branches, outliner),
          properties_(old_scene, new_scene, branches, outliner, options) {}

    void fill_branches();

private:
    [[nodiscard]] Branch& branch_of(const TouchedThing& touched);
    void add_whole(const TouchedThing& touched);
    /// A part that came or went. `is_with_object` says that its object did too.
    void add_whole_part(Branch& branch, OutlineEntry part, const Value& value, const ObjectRules& rules,
                        bool is_with_object);
    void add_changes(const TouchedThing& touched, const Visit& fields);
    void add_changes_of_parts(Branch& branch, const Visit& parts, const ObjectRules& rules);
    void put_parts_in_order(Branch& branch);

    Scene& old_scene_;
    Scene& new_scene_;
    TouchedThings& touched_;
    Branches& branches_;
    ChangeOutliner& outliner_;
    const OutlineOptions& options_;
    LinkChanges links_;
    PropertyOutliner properties_;
};

}  // namespace reflectdiff
