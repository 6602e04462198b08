#pragma once

#include <deque>

#include "report/outline/changes.hpp"
#include "report/outline/scene.hpp"

namespace reflectdiff {

/// An entry with the `object` attribute that came, went or changed.
struct TouchedThing {
    Thing* before = nullptr;
    Thing* after = nullptr;
    const Change* change = nullptr;  ///< Null unless it is in both files, and differs.
    Path path{};
};

/// Finds the touched things of a comparison, and knows which thing of the old file is which of the new.
class TouchedThings {
public:
    /// The outliner is told to leave their changes out.
    TouchedThings(Scene& old_scene, Scene& new_scene, ChangeOutliner& outliner)
        : old_scene_(old_scene), new_scene_(new_scene), outliner_(outliner) {}

    void find_in_changes(const Visit& root);
    /// For a value that came or went as a whole. Returns whether it holds any.
    bool find_in_value(const Value& value, Mark mark, Path& path, Thing* holder);

    [[nodiscard]] const std::vector<TouchedThing>& all() const { return touched_; }

    /// What a thing of the old file is in the new, and the reverse. Null if only its own file has it.
    [[nodiscard]] Thing* in_new_file(Thing& old_thing);
    [[nodiscard]] Thing* in_old_file(Thing& new_thing);

    /// A visit to a touched thing that has a change, with paths that start at it.
    [[nodiscard]] Visit visit_of(const TouchedThing& touched) const;

private:
    void find_below(const Visit& visit, Thing* old_holder, Thing* new_holder);
    void add_whole(Thing& thing, Mark mark, Path& path, Thing* holder);
    /// An object that went to another list is a deletion and an insertion to the diff. Its id shows that they are one.
    void rejoin_moved();
    void leave_out_objects(const Visit& visit);
    [[nodiscard]] Thing* counterpart(Thing& thing, Scene& own, Scene& other);

    Scene& old_scene_;
    Scene& new_scene_;
    ChangeOutliner& outliner_;
    std::vector<TouchedThing> touched_;
    std::unordered_map<const Thing*, Thing*> counterparts_;  ///< Both ways.
    std::deque<Change> changes_of_rejoined_;
};

}  // namespace reflectdiff
