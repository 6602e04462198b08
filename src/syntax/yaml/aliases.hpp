#pragma once

#include "syntax/edit/revision.hpp"

namespace reflectdiff::yaml {

/// A Revision speaks of values, each in its own place; YAML's aliases and `<<` make places share their text. This
/// returns a Revision of the text, with entries counted as written, that has the same outcome:
///
///  - an alias that is to end up equal to its anchor stays, so a change to both edits the anchor alone;
///  - any other alias is written out;
///  - an inherited entry that is to differ gets an entry of its own, and if one is to go, the `<<` is written out.
///
/// In `{a: &x 1, b: *x}`, setting only `a` to 2 gives `{a: &x 2, b: 1}`: with the alias left, `b` would change too.
[[nodiscard]] Revision detach_aliases(const Node& root, const Revision& revision, Arena& arena);

}  // namespace reflectdiff::yaml
