#pragma once

#include "merge/object_streams.hpp"

/// Which unchanged objects a merge must see. A merge looks for the defects that its result has and neither side has.
/// A defect between an unchanged object and a changed one is one that a side has already, unless it takes changes of
/// both sides to make. So little is needed:
///
///  - the ids that changed objects mention, so that those do not seem to dangle;
///  - their owners, which name them in messages;
///  - the siblings of one whose rank changed, which may have to make room;
///  - the greatest id, for a new one to go past, and anything which shows that a file is not in the order of its ids.
///
/// Only a cycle may run through any number of unchanged objects. That takes objects which moved in the hierarchy.
namespace reflectdiff {

enum class Relevance : std::uint8_t { none, id, whole };

struct RelevantObjects {
    std::vector<Relevance> of_base;  ///< For each object of the base.
    Three<bool> moves_objects{};     ///< Whether a side gave an object of the base a new parent.
};

/// Whether all that the schema says is about one object at a time, or about their ids.
[[nodiscard]] bool allows_abridging(const Reflector& reflector, const Value& root);

[[nodiscard]] RelevantObjects find_relevant_objects(const ObjectStreams& streams, const Triple& roots);

}  // namespace reflectdiff
