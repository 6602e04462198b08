#pragma once

#include "diff/change.hpp"
#include "merge/locator.hpp"
#include "merge/numbering.hpp"
#include "reflect/lazy_path.hpp"

namespace reflectdiff {

/// The untyped values that one side wrote, and that equal a short id of its own.
///
/// Theirs spawns a goblin with the id 2, and writes `Target: 2` in a component that no schema describes. Ours spawns a
/// chest with the id 2, so the goblin becomes 3. If the value is a reference it must become 3 too, and if it is a count
/// it must not. Nothing tells which, so that is a conflict.
class PossibleReferences {
public:
    PossibleReferences(Side side, const CommonNumbering& numbering, const Reflector& reflector);

    struct Endangered {
        EntityKey entity;
        Diagnostic conflict;
    };
    /// Those that may refer to an entity which the other side deleted, or may have replaced.
    [[nodiscard]] std::vector<Endangered> endangered() const;

    struct Moved {
        Document document;  ///< The side's file with these values moved along with the ids.
        std::vector<Diagnostic> conflicts;
    };
    /// Those whose id is another in the result. `indices` are the result's, for the spaces whose ids are indices.
    [[nodiscard]] Moved moved(const IdTables& indices) const;

private:
    struct Written {
        std::string_view token;
        std::string path;
        std::vector<EntityKey> entities;  ///< One for each id space that has the id.
    };

    void collect(const Change& change, const Value& after, const LazyPath& lazy_path);
    void add(std::string_view token, const LazyPath& lazy_path);
    [[nodiscard]] Diagnostic conflict(const Written& value, const EntityKey& entity, std::string_view fate) const;

    Side side_;
    const CommonNumbering& numbering_;
    const Document& file_;
    std::map<const char*, Written> written_;  ///< In the order of the text.
    Locator locator_;
};

}  // namespace reflectdiff
