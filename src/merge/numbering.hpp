#pragma once

#include "merge/values.hpp"

namespace reflectdiff {

/// Gives each entity one id in all three files, and no two entities the same, so that a merge by id is right.
///
/// The ids are those of the leading side: ours, unless only theirs was renumbered. An entity that the other side
/// spawned keeps its id if that is free, and gets the next free one otherwise.
class CommonNumbering {
public:
    CommonNumbering(MergeInputs inputs, const std::shared_ptr<const Reflector>& reflector, Match match);

    [[nodiscard]] const MergeInputs& inputs() const { return inputs_; }
    [[nodiscard]] const std::vector<Diagnostic>& notes() const { return notes_; }

    /// Finishes a merged file: where ids are indices, references get the final ones, and counters pass every id in use.
    [[nodiscard]] Document settle(const Document& merged, const IndexOrders& orders) const;

private:
    /// The common ids of a list's entries, in each file's order.
    struct Listed {
        std::vector<std::string> base;
        std::vector<std::string> ours;
        std::vector<std::string> theirs;
    };

    [[nodiscard]] Document with_final_indices(const Document& merged, const IndexOrders& orders) const;
    [[nodiscard]] Document with_raised_counters(const Document& merged) const;

    MergeInputs inputs_;
    const Reflector& reflector_;
    std::vector<Diagnostic> notes_;
    std::map<std::string, Listed> index_spaces_;     ///< For the spaces whose ids are indices.
    std::map<std::string, std::uint64_t> next_ids_;  ///< For the spaces in which an entity was given a free id.
};

}  // namespace reflectdiff
