#pragma once

#include <functional>

#include "merge/resolve/grouping.hpp"
#include "reflectdiff/resolve.hpp"

namespace reflectdiff::resolve {

/// The files that a marked text stands for.
struct MarkedFile {
    Document ours;    ///< With ours' side of every conflict kept.
    Document theirs;  ///< The same for theirs.
    std::optional<Document> base_between_markers{};
    std::optional<Document> base{};
    std::vector<Document> merged_sides{};  ///< Ours and theirs before the merge, or none.
    std::size_t marker_size = 7;
};

struct EntryOnTheWay {
    Value container;
    std::size_t index;
};

/// Improves the names of a part with what other files say. It is given the entries from the root down to the part.
using PartNamer = std::function<void(std::span<const EntryOnTheWay>, ConflictPart&)>;

/// Finds the conflicts of a marked file, and carries out choices. The steps:
///
///  1. Compare the two results, as far down as their entries can be mixed (forks.hpp).
///  2. Group the differences that must come from one side (grouping.hpp). Each group is a conflict.
///  3. Mix the results as chosen, once with the open conflicts for ours and once for theirs (mixer.hpp).
///  4. Mark where those two differ, as a merge does. So a file that is settled in part can be resolved again.
class Resolver {
public:
    Resolver(MarkedFile file, std::shared_ptr<const Reflector> reflector, const PartNamer& namer = {});

    [[nodiscard]] const std::vector<MarkedConflict>& conflicts() const { return conflicts_; }
    [[nodiscard]] bool knows_base() const { return file_.base.has_value(); }
    [[nodiscard]] std::vector<std::size_t> find(std::string_view place) const;
    [[nodiscard]] MergeOutcome settle(std::span<const ConflictChoice> choices) const;

private:
    [[nodiscard]] Document mixed(std::span<const ConflictChoice> choices, Side for_open) const;
    void require_fit(const Document& edited) const;
    [[nodiscard]] std::vector<Diagnostic> check_inherited_defects(const Document& result) const;
    [[nodiscard]] std::string marked(const Document& ours, const Document& theirs) const;

    MarkedFile file_;
    std::shared_ptr<const Reflector> reflector_;
    std::optional<Forks> forks_;  ///< Nothing if the two results are the same.
    std::optional<Mixer> mixer_;
    std::vector<Group> groups_;
    std::vector<MarkedConflict> conflicts_;
};

}  // namespace reflectdiff::resolve
