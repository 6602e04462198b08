#pragma once

#include "merge/candidates.hpp"
#include "merge/transfer.hpp"

namespace reflectdiff {

struct KeptEntry {
    Origin origin;
    Side source;  ///< Where its text comes from, if ours lacks it.
};

/// One container in the three files, and the means to copy its entries.
struct EntrySources {
    const Triple& containers;
    const Candidates& candidates;
    const Three<TextTransfer>& into_ours;
    std::string_view base_text;
};

/// Adds the removals, moves and additions that leave ours' container with the `kept` entries, in that order.
void rearrange(const EntrySources& from, std::span<const KeptEntry> kept, Revision& revision);

}  // namespace reflectdiff
