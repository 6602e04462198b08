#pragma once

#include "merge/computed.hpp"
#include "merge/resolve/forks.hpp"
#include "merge/soundness.hpp"
#include "merge/transfer.hpp"

namespace reflectdiff::resolve {

/// What becomes of one Fork.
struct Pick {
    Side side = Side::ours;
    std::optional<SpelledValue> value{};  ///< Written in place of either side's.
};

/// One for each Fork, by its number. Only those of parts count.
using Picks = std::vector<Pick>;

struct Mix {
    std::optional<Document> document{};  ///< Nothing if it cannot even be written.
    std::vector<Defect> defects{};       ///< Those that neither result has.
};

/// Writes theirs' side of some forks into ours' text. The result is then finished and checked as a merge's is: indices,
/// tables and computed numbers are worked out anew, and grids are encoded.
class Mixer {
public:
    explicit Mixer(const Forks& forks);

    /// Where all the picks are for one side, this is that side's very file.
    [[nodiscard]] Mix mix(const Picks& picks) const;

private:
    [[nodiscard]] bool are_all_for(Side side, const Fork& fork, const Picks& picks) const;
    [[nodiscard]] Revision revision_of(const Fork& fork, const Picks& picks, IndexLists& index_lists) const;
    [[nodiscard]] Revision revise_entries(const Fork& fork, const Picks& picks, IndexLists& index_lists) const;
    [[nodiscard]] Mix finish(const Document& mixed, const IndexLists& index_lists) const;

    const Forks& forks_;
    Three<TextTransfer> into_ours_;
    Recomputer recomputer_;
    SoundnessCheck soundness_;
};

}  // namespace reflectdiff::resolve
