#pragma once

#include <unordered_set>

#include "report/outline/touched.hpp"

namespace reflectdiff {

/// An object of the outline, while that is being put together.
struct Branch {
    Thing* before = nullptr;  ///< Either may be null where its file has the object but nothing needed it.
    Thing* after = nullptr;
    OutlineEntry entry{};  ///< With its own changes, but not yet its parts or the objects below it.
    Entries parts{};
    Branch* parent = nullptr;
    std::vector<Branch*> children{};
    bool was_compared = false;
    bool is_in_group = false;  ///< A group stands for it, and for all below it.
};

/// The objects that a report speaks of, with their ancestors. Each is there once: where the new file has it, or if it
/// was deleted, below its old parent.
class Branches {
public:
    Branches(Scene& old_scene, Scene& new_scene, TouchedThings& touched)
        : old_scene_(old_scene), new_scene_(new_scene), touched_(touched) {}

    /// Both take an object, and make its branch when first asked.
    [[nodiscard]] Branch& of_old(Thing& object);
    [[nodiscard]] Branch& of_new(Thing& object);

    /// Finds out whether an object that is in both files was renamed or got another parent, and has its entry say so.
    void compare(Branch& branch);
    /// Whether this scalar is a name or a parent whose change an entry tells of.
    [[nodiscard]] bool tells_of(const Node& scalar) const { return told_.contains(scalar.source().data()); }

    [[nodiscard]] std::deque<Branch>& all() { return branches_; }
    [[nodiscard]] std::vector<Branch*>& roots() { return roots_; }

private:
    Branch& add(Thing& object, Scene& scene, Branch* parent);

    Scene& old_scene_;
    Scene& new_scene_;
    TouchedThings& touched_;
    std::deque<Branch> branches_;
    std::vector<Branch*> roots_;
    std::unordered_map<const Thing*, Branch*> by_object_;
    std::unordered_set<const char*> told_;
};

}  // namespace reflectdiff
