#pragma once

#include <map>

#include "reflect/value.hpp"
#include "reflectdiff/options.hpp"

namespace reflectdiff {

using IdTable = std::map<std::string, std::string>;

/// The entities that one file defines in one id space.
struct Roster {
    struct Member {
        std::string id;
        Value container;
        std::size_t index;
    };

    std::vector<Member> members;
    std::map<std::string, std::size_t> by_id;
    bool by_index = false;  ///< The ids are indices into a list.

    [[nodiscard]] const Member* find(const std::string& id) const;
};

/// One of the three files of a merge, and how its entities descend from the base's. Every map is by id space.
struct Version {
    Version(const Document& file, const Reflector& reflector);

    /// Fills in `ancestors` and `is_renumbered`.
    void trace(const Version& base, const std::shared_ptr<const Reflector>& reflector, Match match);

    [[nodiscard]] std::vector<std::string> common_ids_in_order(const std::string& space) const;
    /// The file with its entities, and the references to them, under their `common_ids`.
    [[nodiscard]] Document with_common_ids() const;

    Document document;
    Value root;
    std::map<std::string, Roster> rosters;
    bool is_renumbered = false;
    std::map<std::string, IdTable> ancestors{};   ///< From its own id to the base's.
    std::map<std::string, IdTable> common_ids{};  ///< From its own id to the one that all three files are to use.
};

}  // namespace reflectdiff
