#include "reflectdiff/allocators/types.hpp"

#include <fmt/format.h>

namespace reflectdiff::allocators {
namespace {

std::uint32_t largest_of_width(unsigned bits, unsigned least_bits, std::string_view part) {
    if (bits < least_bits || bits > 32) {
        throw Error(fmt::format("expected {} to 32 {} bits, found {}", least_bits, part, bits));
    }
    return UINT32_MAX >> (32 - bits);
}

}  // namespace

IdSpace::IdSpace(unsigned index_bits, unsigned generation_bits)
    : top_index_(largest_of_width(index_bits, 1, "index")),
      last_generation_(largest_of_width(generation_bits, 2, "generation")) {}

std::string_view describe(Refusal refusal) {
    switch (refusal) {
        case Refusal::none: break;
        case Refusal::exhausted: return "the id space is exhausted";
        case Refusal::closed: return "the world is closed";
        case Refusal::stale: return "the id is stale";
        case Refusal::unknown: return "the id was never handed out";
        case Refusal::spawned: return "the id is spawned already";
    }
    return "accepted";
}

std::ostream& operator<<(std::ostream& out, Refusal refusal) {
    return out << describe(refusal);
}

}  // namespace reflectdiff::allocators
