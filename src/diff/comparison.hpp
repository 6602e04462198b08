#pragma once

#include <memory>

#include "diff/differ.hpp"
#include "diff/entities/renumbering.hpp"
#include "reflectdiff/options.hpp"
#include "syntax/document.hpp"

namespace reflectdiff {

/// Whether a list with dense runs of changed numbers is one Change; see number_runs.hpp.
enum class Runs : std::uint8_t { apart, joined };

/// Two files, and all that was found out about how they differ. It keeps alive what its Change points into.
struct Comparison {
    Source old_file;
    Source new_file;
    /// What was compared: `before` has the new ids if entities were renumbered, and if just one file is RON, one of
    /// the two is a transcription.
    Document before;
    Document after;
    std::shared_ptr<const Reflector> reflector;
    /// A file has several documents, so a file of one counts as a list of one.
    bool as_streams = false;

    std::optional<Change> change{};
    bool shortest = true;
    Renumbering renumbering{};
    std::size_t renumbered = 0;   ///< Entities whose ids changed.
    bool ids_are_labels = false;  ///< Renumbering alone is no difference.
    Runs runs = Runs::apart;
    bool has_runs = false;  ///< See Change::has_runs.

    [[nodiscard]] Value old_root() const { return reflector->root(before.root(as_streams)); }
    [[nodiscard]] Value new_root() const { return reflector->root(after.root(as_streams)); }
    [[nodiscard]] Tally changes() const { return change ? tally(*change) : Tally(); }
    [[nodiscard]] bool differs() const { return changes().total() > 0 || (renumbered > 0 && !ids_are_labels); }
};

/// When only the old file is RON, a report needs it as JSON, while a patch needs the new file as RON, which is harder.
enum class Purpose { report, patch };

/// Checks both documents against an enforced schema, and compares them.
[[nodiscard]] Comparison compare(const Document& before, const Document& after,
                                 std::shared_ptr<const Reflector> reflector, Match match = Match::automatic,
                                 Purpose purpose = Purpose::patch, Runs runs = Runs::apart);

}  // namespace reflectdiff
