#pragma once

#include <string>
#include <vector>

#include "ecs/access/check.hpp"

namespace reflectdiff::access {

/// A baseline lists the findings that a project has accepted, so that CI fails only on new ones. Each is stored as a
/// fingerprint:
///
///     {"kind": "ambiguity", "schedule": "Update", "systems": ["heal", "hurt"], "components": ["Health"]}
///
/// A finding must still be recognised after unrelated edits. So a fingerprint has no line number and no parameter's
/// text, and its lists are sorted.
struct Fingerprint {
    std::string kind;
    std::string rule;  ///< Empty for conflicts, whose code depends on the order of the parameters.
    std::string schedule;
    std::vector<std::string> systems;
    std::vector<std::string> components;  ///< Without paths. None stands for everything.

    friend auto operator<=>(const Fingerprint&, const Fingerprint&) = default;
};

[[nodiscard]] Fingerprint fingerprint_of(const Finding& finding, const ComponentNames& names);

struct BaselineEntry {
    Fingerprint fingerprint;
    Place place;
};

/// What a baseline did to a run.
struct BaselineOutcome {
    std::size_t accepted = 0;
    std::vector<BaselineEntry> stale;
};

/// JSON with one finding to a line, sorted, so that it merges and reviews well.
[[nodiscard]] std::string write_baseline(const Analysis& analysis);

/// Removes the findings that the baseline accepts, and warns of its stale entries. An entry accepts one finding of its
/// systems, over its components or some of them.
BaselineOutcome apply_baseline(const Source& baseline, Analysis& analysis);

}  // namespace reflectdiff::access
