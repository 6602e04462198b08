#include "report/outline/branches.hpp"

#include <utility>

namespace reflectdiff {

Branch& Branches::add(Thing& object, Scene& scene, Branch* parent) {
    Branch& branch = branches_.emplace_back();
    (&scene == &new_scene_ ? branch.after : branch.before) = &object;
    const std::string& name = scene.name_of(object);
    branch.entry = {.kind = OutlineEntry::Kind::object,
                    .starts_at_root = true,
                    .title = parent ? parent->entry.title + '/' + name : name,
                    .name = name};
    branch.parent = parent;
    (parent ? parent->children : roots_).push_back(&branch);
    by_object_[&object] = &branch;
    return branch;
}

Branch& Branches::of_new(Thing& object) {
    if (const auto known = by_object_.find(&object); known != by_object_.end()) return *known->second;
    Thing* parent = new_scene_.parent_of(object);
    return add(object, new_scene_, parent ? &of_new(*parent) : nullptr);
}

Branch& Branches::of_old(Thing& object) {
    if (const auto known = by_object_.find(&object); known != by_object_.end()) return *known->second;
    if (Thing* survivor = touched_.in_new_file(object)) return of_new(*survivor);
    Thing* parent = old_scene_.parent_of(object);
    return add(object, old_scene_, parent ? &of_old(*parent) : nullptr);
}

void Branches::compare(Branch& branch) {
    if (std::exchange(branch.was_compared, true) || !branch.after || !branch.after->entry) return;
    branch.before = touched_.in_old_file(*branch.after);
    if (!branch.before) return;
    Thing& before = *branch.before;
    Thing& after = *branch.after;
    const std::string& old_name = old_scene_.name_of(before);
    // A name that the file does not give, such as an index, changes for other reasons.
    const bool is_renamed = old_name != new_scene_.name_of(after) && (before.name_written_at || after.name_written_at);
    Thing* old_parent = old_scene_.stated_parent_of(before);
    Thing* new_parent = new_scene_.stated_parent_of(after);
    const bool has_same_parent =
        old_parent ? new_parent && touched_.in_new_file(*old_parent) == new_parent : !new_parent;
    const bool is_moved = !has_same_parent && !after.rules->parent_path;

    std::vector<Phrase>& phrases = branch.entry.phrases;
    if (is_renamed) {
        branch.entry.mark = Mark::modified;
        phrases = {{Ink::plain, "renamed from "}, {Ink::red, old_name}};
        told_.insert({before.name_written_at, after.name_written_at});
    }
    if (is_moved) {
        branch.entry.mark = Mark::moved;
        phrases.push_back({Ink::plain, is_renamed ? ", and moved from " : "moved from "});
        phrases.push_back(old_parent ? Phrase{Ink::red, old_scene_.title_of(*old_parent)}
                                     : Phrase{Ink::plain, "the top level"});
        told_.insert({before.parent_written_at, after.parent_written_at});
    }
    told_.erase(nullptr);
}

}  // namespace reflectdiff
