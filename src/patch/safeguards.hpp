#pragma once

#include "diff/change.hpp"
#include "patch/referent_collector.hpp"
#include "patch/script.hpp"
#include "patch/table_referents.hpp"
#include "syntax/value_hasher.hpp"

namespace reflectdiff {

/// One value in the old file, and as the patch leaves it. That is not the new file's if anything was left out.
struct Versions {
    Value before;
    Value after;
};

/// Adds to the edits of one stage what keeps them from landing on the wrong thing in another file: proofs for their
/// steps, the shapes of their lists, and the entities that their values name.
class Safeguards {
public:
    struct Container {
        const Versions& versions;
        const KeyFields* key;  ///< By which the patch finds its elements, if it is a list and has one.
        bool is_set;
    };

    /// For a change of an entry, which has the index `result_index` afterwards, if it is there.
    void add_to_entry(EntryEdit& entry, const Container& container, const Change& child, std::size_t result_index);
    /// For a finished edit by index, with its short hashes if it needs any.
    void add_to_list(ValueEdit& edit, const Versions& versions, ValueHasher& hasher);
    /// Call last, with the stage of those edits.
    void add_to_stage(Stage& stage, const Versions& root);

private:
    ContainerSurvey& survey_of(const Value& container, const KeyFields* key, ContainerSurvey* earlier = nullptr);
    void note_references(const Container& container, const Change& child, std::size_t result_index);
    void note_reassigned(IdRange ids);
    void note_shifted_indices(const ValueEdit& edit);

    /// By the container's children and its key fields.
    std::map<std::pair<const Node*, std::vector<std::string>>, ContainerSurvey> surveys_;
    ReferentCollector old_values_;
    ReferentCollector new_values_;
    TableReferents old_entries_;
    TableReferents new_entries_;
    std::vector<IdRange> old_reassigned_;
    std::vector<IdRange> new_reassigned_;
};

/// The grid that a list is: as declared, or because `width` and `height` beside it multiply to its length.
[[nodiscard]] std::optional<ValueEdit::Grid> grid_of(const Versions& list, const Versions* holder);

}  // namespace reflectdiff
