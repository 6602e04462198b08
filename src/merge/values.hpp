#pragma once

#include "merge/long_text.hpp"
#include "merge/rearrangement.hpp"

namespace reflectdiff {

/// Merges the values of three files into ours' text, giving every conflict to the referee's winner.
///
/// Where only one side changed a value, its text is taken, and no pairing matters. Where both changed a container, it
/// is merged entry by entry, but an edit crosses only a pairing that is sure.
///
/// With the base `{hp: 10, pos: [0, 0]}`, ours `{hp: 7, pos: [0, 0]}` and theirs `{hp: 10, pos: [0, 2.50]}`, both
/// changed the map, so it is opened. Only theirs changed `pos`, so the result is `{hp: 7, pos: [0, 2.50]}`.
class ValueMerger {
public:
    ValueMerger(const MergeInputs& files, const Reflector& reflector, Referee& referee);

    [[nodiscard]] Document run();
    [[nodiscard]] const IndexLists& index_lists() const { return index_lists_; }

private:
    /// What becomes of an entry of a container.
    struct Verdict {
        bool stays = true;
        std::optional<Side> taken_from{};  ///< Nothing if the versions of both sides are to be merged.
    };
    class EntryLocation;

    Revision merge(const Triple& values, const MergeLocation& location);
    Revision merge_whole(const Triple& values, const MergeLocation& location);
    Revision merge_entries(const Triple& containers, const MergeLocation& location);
    Revision merge_entry(const Triple& containers, const Origin& origin, Verdict verdict,
                         const MergeLocation& location);

    Verdict judge(const Triple& containers, const Candidates& candidates, const Origin& origin,
                  const MergeLocation& location);
    Verdict judge_one_sided(const Triple& containers, const Origin& origin, const MergeLocation& location,
                            bool is_guess);
    Verdict judge_two_sided(const Triple& containers, const Origin& origin, const MergeLocation& location,
                            Three<bool> is_guess);
    [[nodiscard]] bool is_disputed(Side side, const Value& value, const MergeLocation& location) const;

    [[nodiscard]] bool has_same_entry(Side a, Side b, const MergeLocation& location) const;
    [[nodiscard]] Revision take(Side side, const Triple& values, const MergeLocation& location) const;

    const MergeInputs& files_;
    const Reflector& reflector_;
    Referee& referee_;
    Three<TextTransfer> into_ours_;
    LongTextMerger long_texts_;
    IndexLists index_lists_;
};

}  // namespace reflectdiff
