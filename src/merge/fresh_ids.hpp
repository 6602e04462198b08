#pragma once

#include <map>
#include <set>

#include "reflect/attributes.hpp"

namespace reflectdiff {

/// Gives out ids that no file uses, within what the schema's `new_ids` and `bits` allow.
class FreshIds {
public:
    FreshIds(std::vector<IdRun> runs, std::optional<unsigned> bits)
        : runs_(std::move(runs)), mask_(lowest_bits(bits)) {}

    void mark_used(std::uint64_t id) { used_.insert(id & mask_); }

    /// An id for an entity that cannot keep `contested`: the one past all that are used in its run, or if the run ends
    /// there, the next free one after its own. Nothing if the run is full, or there is none.
    [[nodiscard]] std::optional<std::uint64_t> take_in_place_of(std::uint64_t contested);

private:
    [[nodiscard]] std::optional<std::uint64_t> past_all_used(IdRun run) const;
    [[nodiscard]] std::optional<std::uint64_t> first_free(IdRun run);

    std::vector<IdRun> runs_;
    std::uint64_t mask_;
    std::set<std::uint64_t> used_;
    std::map<std::uint64_t, std::uint64_t> taken_through_;  ///< Stretches that are known to be full, by their starts.
};

}  // namespace reflectdiff
