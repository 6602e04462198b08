#pragma once

#include "merge/numbering.hpp"
#include "schema/integrity.hpp"

namespace reflectdiff {

/// What tells a defect from others, in any version of the file.
using DefectIdentity = std::tuple<Defect::Kind, std::string, std::vector<std::string>>;

/// Each side may be sound and the two together not: one deletes an entity, and the other adds a reference to it.
class SoundnessCheck {
public:
    /// `originals` are the files before they were numbered alike.
    SoundnessCheck(const MergeInputs& originals, const CommonNumbering& numbering, const Reflector& reflector)
        : originals_(originals), numbering_(numbering), reflector_(reflector) {}

    /// The defects of a result that neither side has. Their `ids` are common ones.
    [[nodiscard]] std::vector<Defect> new_defects(const CommonNumbering::Settled& result) const;

    /// The entities that `winner` deleted and its result has, as when the other side moved one to another list.
    [[nodiscard]] std::vector<Defect> undone_deletions(const CommonNumbering::Settled& result, Side winner) const;

    /// The entities that have lost their place in the hierarchy. A file may well have unlisted entities, but not one
    /// that both sides list, which a conflict can cause by taking the list from one side and the entity from the other.
    [[nodiscard]] std::vector<Defect> orphans(const CommonNumbering::Settled& result) const;

private:
    [[nodiscard]] std::optional<Defect> grids_that_came_apart(const Document& result) const;

    const MergeInputs& originals_;
    const CommonNumbering& numbering_;
    const Reflector& reflector_;
    mutable std::optional<std::set<DefectIdentity>> orphans_of_sides_;
    mutable std::optional<std::set<DefectIdentity>> defects_of_sides_;
    mutable std::unordered_set<std::string> former_ids_;  ///< With which those defects were found.
};

[[nodiscard]] DefectIdentity identity_of(const Defect& defect);
[[nodiscard]] bool is_same_defect(const Defect& a, const Defect& b);

}  // namespace reflectdiff
