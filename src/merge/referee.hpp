#pragma once

#include "merge/disputes.hpp"
#include "merge/locator.hpp"
#include "patch/value_extractor.hpp"
#include "reflect/lazy_path.hpp"

namespace reflectdiff {

/// Where a value stands in the three files.
struct MergeLocation {
    const LazyPath& lazy_path;
    Three<EntryRef> entries{};          ///< They have no container at the root, or in a file that lacks the value.
    const EntityKey* entity = nullptr;  ///< The innermost one that the value is, or is inside.
    bool is_inside_disputed = false;
};

struct Conflict {
    enum class Scope : std::uint8_t {
        value,
        whole_entity,  ///< The winner's version of the entity is taken as it is.
        deletion,      ///< One side deleted the entity.
    };

    Diagnostic diagnostic;  ///< A note if it was settled on the spot.
    std::optional<EntityKey> entity{};
    Scope scope = Scope::value;
};

/// Gives every conflict of one pass over the files to the same side, and keeps the record of them.
class Referee {
public:
    Referee(const MergeInputs& files, const CommonNumbering& numbering, const Disputes& disputes, Side winner)
        : files_(files), numbering_(numbering), disputes_(disputes), winner_(winner) {}

    [[nodiscard]] const CommonNumbering& numbering() const { return numbering_; }
    [[nodiscard]] const Disputes& disputes() const { return disputes_; }
    [[nodiscard]] Side winner() const { return winner_; }
    [[nodiscard]] const std::vector<Conflict>& conflicts() const { return conflicts_; }

    /// Records a conflict at `value`, which is `side`'s, and returns the file whose version is to be used. For a
    /// derived value that is ours in every pass, and the record is a note.
    Side decide(Side side, const Value& value, const MergeLocation& location, const std::string& message,
                Conflict::Scope scope = Conflict::Scope::value);

    /// Records that ours' version was kept although theirs differs, since it follows from other values. A
    /// `computed` number needs no such note, since it is worked out anew.
    void note_derived(Side side, const Value& value, const MergeLocation& location, const std::string& message);

private:
    [[nodiscard]] Diagnostic diagnose(Side side, const Value& value, const MergeLocation& location,
                                      const std::string& message);

    const MergeInputs& files_;
    const CommonNumbering& numbering_;
    const Disputes& disputes_;
    Side winner_;
    Three<std::optional<Locator>> locators_{};
    std::vector<Conflict> conflicts_;
};

}  // namespace reflectdiff
