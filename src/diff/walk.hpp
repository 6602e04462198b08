#pragma once

#include <functional>

#include "diff/comparison.hpp"
#include "diff/entity_names.hpp"

/// The one way in which reports read a comparison. It gives each change its path, its typed values and the names of
/// its entities, and shows a deleted entity under the id that the old file has for it.
namespace reflectdiff {

/// A Change with its surroundings, as a walk from the root meets it. All that it refers to may end with the walk.
struct Visit {
    const Change& change;
    const Visit* parent;  ///< Null at the root.
    const Path& path;
    std::optional<Value> before;
    std::optional<Value> after;
    EntityNames& old_names;
    EntityNames& new_names;

    [[nodiscard]] const Value& either() const { return before ? *before : *after; }
    /// The name of the entity or other named thing that this value is; empty if it has none.
    [[nodiscard]] std::string name() const;
    /// The name of the entity that the old or the new value refers to; empty if there is none.
    [[nodiscard]] std::string old_target_name() const { return before ? old_names.of_target(*before) : ""; }
    [[nodiscard]] std::string new_target_name() const { return after ? new_names.of_target(*after) : ""; }
};

/// The changes of a comparison with the deleted entities under their real ids. The comparison must outlive this.
class ShownComparison {
public:
    explicit ShownComparison(const Comparison& comparison);
    ShownComparison(const ShownComparison&) = delete;
    ShownComparison& operator=(const ShownComparison&) = delete;
    ~ShownComparison() = default;

    /// Null if nothing differs.
    [[nodiscard]] const Change* change() const { return change_; }
    [[nodiscard]] const Value& old_root() const { return old_root_; }
    /// Null if no entity has a stand-in.
    [[nodiscard]] const IdRestorer* restorer() const { return restorer_ ? &*restorer_ : nullptr; }

private:
    std::optional<IdRestorer> restorer_;
    std::optional<Change> restored_change_;
    const Change* change_;
    Value old_root_;
};

/// False for the parts of a renumbering.
[[nodiscard]] bool is_reported(const Change& change);

/// Visits the root, which must exist.
void visit_root(const Comparison& comparison, const std::function<void(const Visit&)>& visit);

/// Visits the children of a `descend` that `wanted` accepts, or all. The parts of a renumbering are left out.
void visit_children(const Visit& parent, const std::function<void(const Visit&)>& visit,
                    const std::function<bool(const Change&)>& wanted = {});

/// Visits every change that is no `descend`.
void visit_leaves(const Comparison& comparison, const std::function<void(const Visit&)>& visit);

}  // namespace reflectdiff
