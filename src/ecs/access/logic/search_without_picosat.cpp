#include "ecs/access/logic/search.hpp"
#include "reflectdiff/error.hpp"

namespace reflectdiff::access {
namespace {

Error picosat_is_missing() {
    return Error("these Or filters or invariants take a search, and this program was built without PicoSAT",
                 "install PicoSAT, and build it again");
}

}  // namespace

bool search_for_any_match(const Filter& /*filter*/) {
    throw picosat_is_missing();
}

std::optional<Witness> search_for_smallest_match(const Filter& /*filter*/) {
    throw picosat_is_missing();
}

}  // namespace reflectdiff::access
