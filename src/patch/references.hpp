#pragma once

#include "patch/proof.hpp"
#include "reflectdiff/error.hpp"

/// An id means something only in its own file. A patch that writes `target: 2` means the entity that was 2 there, and
/// one that gives id 2 to another entity is right only if it has seen every reference to it. A patch has no schema to
/// say which values are references, so it stores hashes of what it relied on, and refuses a file where they differ.
namespace reflectdiff {

/// Entities of one container whose ids stand in the values of a patch.
struct Referents {
    Path container;
    std::string key{};                  ///< The id's field; empty if the id is a map's key or an index.
    std::vector<std::string> fields{};  ///< Those that tell these entities from the others.
    /// By id, a hash of the entity's tag and `fields`. An id from a key field is written as JSON.
    std::map<std::string, ShortHash> ids{};

    [[nodiscard]] Step step_to(const std::string& id, bool in_list) const;
};

[[nodiscard]] ShortHash referent_short_hash(const Node& entity, const KeyFields& fields);

/// The ids `first` to `last`.
struct IdRange {
    std::uint64_t first = 0;
    std::uint64_t last = 0;

    friend auto operator<=>(const IdRange&, const IdRange&) = default;
};

/// Hashes each value and key that is one of `ids`, which are sorted and disjoint, with the keys on the way to it.
[[nodiscard]] Hash hash_of_mentions(const Node& root, std::span<const IdRange> ids);

struct Renumbering;
/// The same for the places that hold an id which `renumbering` changes, but that still hold it in `renumbered`.
[[nodiscard]] Hash hash_of_left_behind(const Node& root, const Node& renumbered, const Renumbering& renumbering);

/// Whether the values of a patch that name an entity are those that it takes out, or those that it puts in.
enum class IdUse : std::uint8_t { removed, written };

/// One message for each of `referents` that is another entity in `root`, or that is written but not there.
[[nodiscard]] std::vector<Diagnostic> check_referents(std::span<const Referents> referents, const Node& root,
                                                      IdUse use);

}  // namespace reflectdiff
