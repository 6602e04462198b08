#pragma once

#include "diff/entities/id_map.hpp"
#include "diff/entities/matching.hpp"
#include "diff/entities/stand_ins.hpp"
#include "syntax/document.hpp"

/// Renumbering is an edit of the text that needs no schema: wherever certain patterns find an id, a map gives the new
/// one. A diff "by content" is the plain diff of the renumbered old file and the new file. That is why a wrong match
/// can lengthen a patch but never corrupt it.
namespace reflectdiff {

struct RenumberedSpace {
    std::string name;
    std::vector<IdPattern> sites{};
    IdMap ids{};
    /// Hashes of the set of ids at the sites, before and after. For that set the map is one to one.
    Hash old_ids = 0;
    Hash new_ids = 0;

    friend bool operator==(const RenumberedSpace&, const RenumberedSpace&) = default;
};

struct Renumbering {
    std::vector<RenumberedSpace> spaces{};
    StandIns stand_ins{};  ///< Only a comparison knows them; patches do not store them.

    [[nodiscard]] bool empty() const { return spaces.empty(); }
    [[nodiscard]] Renumbering inverse() const;
};

struct Renumbered {
    Renumbering renumbering;
    Document document;
};

/// Gives the entities of `document` the ids of their matches, which are in `other`.
[[nodiscard]] Renumbered plan_renumbering(const Document& document, bool as_stream, const EntityMatch& match,
                                          const Source& other);

/// Nothing if the document does not have the set of ids that the renumbering was made for.
[[nodiscard]] std::optional<Document> renumber(const Document& document, bool as_stream,
                                               const Renumbering& renumbering);

}  // namespace reflectdiff
