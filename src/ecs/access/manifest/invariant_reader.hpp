#pragma once

#include "ecs/access/manifest/schedule_reader.hpp"

namespace reflectdiff::access {

/// Adds an invariant for each demand that one item of `invariants` makes.
void read_invariants(const Config& entry, ScheduleReader& reader, Invariants& invariants);

}  // namespace reflectdiff::access
