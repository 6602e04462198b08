#pragma once

#include <set>

#include "patch/prover.hpp"
#include "patch/references.hpp"

namespace reflectdiff {

/// How much an id or an index says about the entries of `container`, which `key` finds if it is not null.
[[nodiscard]] Addressing addressing_of(const Value& container, const KeyFields* key);

/// Gathers the ids in the values on one side of a patch, and then looks up the entities that they name on that side.
/// A value of no known type counts if it equals an id, since nothing says that it is not a reference.
class ReferentCollector {
public:
    /// Notes the references in `value`, other than those to `own_id`.
    void add_value(const Value& value, std::string_view own_id = {});
    /// Notes the key of an entry of `map`, if that may be a reference.
    void add_key(const Value& map, std::size_t index);

    /// Gives the ContainerSurvey of a container; the collector shares them with whoever proves the patch's steps.
    using SurveyOf = std::function<ContainerSurvey&(const Value& container, const KeyFields* key)>;
    [[nodiscard]] std::vector<Referents> finish(const Value& root, const SurveyOf& survey_of) const;

private:
    std::map<std::string, std::set<std::string>, std::less<>> typed_;  ///< By id space.
    std::set<std::string> untyped_;
};

}  // namespace reflectdiff
