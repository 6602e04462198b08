#pragma once

#include "report/outline/branches.hpp"
#include "report/outline/values.hpp"

namespace reflectdiff {

/// Shows a list of properties, `[{name: speed, value: 4}]`, as the fields that it stands for: `speed: 4`. An override
/// in an instance goes under the object and the part that it targets.
class PropertyOutliner {
public:
    PropertyOutliner(Scene& old_scene, Scene& new_scene, Branches& branches, ChangeOutliner& outliner,
                     const OutlineOptions& options)
        : old_scene_(old_scene), new_scene_(new_scene), branches_(branches), outliner_(outliner), options_(options) {}

    /// `path` leads from the root to the object's fields, and `list` is a visit from there.
    void add_changes(Thing& object, const Path& path, const Visit& list);
    /// The properties that matter in a new object.
    void add_values(Thing& object, const Path& path);

private:
    /// The lines for one target.
    struct Batch {
        const Original* original = nullptr;
        std::string title{};  ///< Empty for properties of the object itself.
        Path path{};
        Entries lines{};
    };
    struct Batches {
        const ObjectRules& rules;
        Path path;  ///< From the root to the object's fields.
        std::map<std::string, Batch> by_target{};
    };

    void add_element_change(Batches& batches, const Visit& element);
    void add_whole_element(Batches& batches, const Value& element, const Path& path, Mark mark, bool is_derived);
    /// `path` leads from the object's fields to the element, and the line's own path goes on from there.
    void add_line(Batches& batches, const Value& element, const Path& path, OutlineEntry line);
    [[nodiscard]] std::optional<Value> value_of(const Value& element, const ObjectRules& rules, Scene& scene) const;
    /// The order of properties seldom matters, and the steps to them are long.
    void sum_up_moves(Branch& branch, const Visit& list);
    void place(Thing& object, Batches& batches, bool is_new);

    Scene& old_scene_;
    Scene& new_scene_;
    Branches& branches_;
    ChangeOutliner& outliner_;
    const OutlineOptions& options_;
};

}  // namespace reflectdiff
