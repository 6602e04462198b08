#pragma once

#include "ecs/access/manifest/declared.hpp"
#include "ecs/access/manifest/drafts.hpp"
#include "ecs/access/manifest/vocabulary.hpp"

namespace reflectdiff::access {

/// Adds what Rust source declares to the drafts, in the order in which its extracted manifest would be read.
void load_declared(const DeclaredGame& game, Vocabulary& vocabulary, Drafts& drafts);

}  // namespace reflectdiff::access
