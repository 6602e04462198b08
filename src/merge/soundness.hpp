#pragma once

#include "merge/numbering.hpp"
#include "schema/integrity.hpp"

namespace reflectdiff {

/// Each side may be sound and the two together not: one deletes an entity, and the other adds a reference to it.
class SoundnessCheck {
public:
    /// `originals` are the files before they were numbered alike.
    SoundnessCheck(const MergeInputs& originals, const CommonNumbering& numbering, const Reflector& reflector)
        : originals_(originals), numbering_(numbering), reflector_(reflector) {}

    /// The defects of a result that neither side has. Their `ids` are common ones.
    [[nodiscard]] std::vector<Defect> new_defects(const CommonNumbering::Settled& result) const;

private:
    [[nodiscard]] std::optional<Defect> grids_that_came_apart(const Document& result) const;

    const MergeInputs& originals_;
    const CommonNumbering& numbering_;
    const Reflector& reflector_;
};

[[nodiscard]] bool is_same_defect(const Defect& a, const Defect& b);

}  // namespace reflectdiff
