#pragma once

#include <set>
#include <unordered_set>

#include "merge/ranks.hpp"

namespace reflectdiff {

/// Works out the `computed` numbers of a merged file anew. If each side added an entity to a map of 10, both say that
/// it has 11, and it has 12.
class Recomputer {
public:
    /// The files are under the common ids, and must outlive this.
    Recomputer(const MergeInputs& files, const Reflector& reflector);

    [[nodiscard]] Document recomputed(const Document& merged) const;

private:
    const Reflector& reflector_;
    std::set<Formula::Kind> kinds_;             ///< Those that the sides have.
    std::set<std::string> paths_that_fail_;     ///< Where a side's number is not what its formula gives.
    std::unordered_set<Hash> scopes_of_sides_;  ///< The text of each scope of a table.
    Three<Families> families_{};
};

}  // namespace reflectdiff
