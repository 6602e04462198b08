#pragma once

#include <memory>
#include <string>

#include "support/samples.hpp"

/// Things with a true identity that is written in no file, random edits of them, and the right outcome of applying one
/// set of edits after another. Nothing here uses the library.
namespace reflectdiff::test::model {

enum class Family { no_ids, tuples, variants, near_twins, grids, worlds, guessed_ids };

/// The files of one case. `middle` lies between `old_text` and `new_text`; `other` was edited from `old_text` apart.
struct Files {
    std::string old_text;
    std::string middle;
    std::string new_text;
    std::string other;
};

struct Verdict {
    /// The two sets of edits do not collide: all that the patch changes is in `other` as it was, and so is the place
    /// of all that it inserts or moves.
    bool is_free_of_conflict = false;
    /// Also, the patch would be right with its ids and its grid's size as they are written.
    bool could_be_applied = false;
};

class Trial {
public:
    Trial() = default;
    Trial(const Trial&) = delete;
    Trial& operator=(const Trial&) = delete;
    virtual ~Trial() = default;

    [[nodiscard]] virtual Files files() const = 0;
    [[nodiscard]] virtual Verdict verdict() const = 0;
    /// Whether `result`, with no blank space, is `other` with the patch's edits made to the very things they were for.
    [[nodiscard]] virtual bool is_right(const std::string& result) const = 0;
};

[[nodiscard]] std::unique_ptr<Trial> trial_of_things(Family family, Dice& dice);
[[nodiscard]] std::unique_ptr<Trial> trial_of_a_grid(Dice& dice);

}  // namespace reflectdiff::test::model
