#pragma once

#include <map>

#include "reflect/identity.hpp"

/// A path says where a value was, not what it was. In another file `units[1]` may be a chest instead of a door, and
/// entity 1 the hero instead of the orc, and both may have the `hp: 5` that the patch expects. So a step of a path can
/// carry a proof: parts of the entry that the patch does not change, and that tell it from the others.
///
///     {"where":{"id":1},"who":{"by":"marks","marks":{"name":"Orc"}}}
namespace reflectdiff {

/// Part of the hash of a value, by which an edit proves its place.
using ShortHash = std::uint32_t;
[[nodiscard]] ShortHash short_hash_of(const Node& node);
/// The same for an entry without its key fields, so that it can be recognised under another id.
[[nodiscard]] ShortHash short_hash_without_key(const Node& entry, const KeyFields& key);

/// Holds before and after the patch, so it serves in both directions.
struct Proof {
    /// What shows that an entry is the one meant. The tag and the marks must agree in every case.
    enum class By : std::uint8_t {
        address,  ///< Its key, or in a list with no key, its short hash.
        marks,    ///< No other entry had these marks, so it is found wherever it is.
        traits,   ///< It has at least half of the traits, and more of them than any other entry.
        content,  ///< Its key and its short hash.
        key,      ///< Its key, unless an entry under another key has its short hash.
    };

    By by = By::address;
    std::string tag{};                ///< A RON name or a YAML tag.
    std::vector<Condition> marks{};   ///< Its label, and fields such as `name` and `type`.
    std::vector<Condition> traits{};  ///< Values that no entry with the same marks had.

    friend bool operator==(const Proof&, const Proof&) = default;
};

/// JSON has no tags and RON may leave out a struct's name, so there a missing one agrees with any.
[[nodiscard]] bool has_tag(const Node& node, std::string_view tag);

/// How `node` fails the tag or the marks, as "expected ..., found ...". Nothing if it has them all.
[[nodiscard]] std::optional<std::string> mark_mismatch(const Proof& proof, const Node& node);

/// The entries of one container, indexed by a mark when that is first asked for.
class MarkIndex {
public:
    /// `earlier` is the index of another version of the container. Entries that the two share are read only once.
    explicit MarkIndex(const Node& container, MarkIndex* earlier = nullptr)
        : container_(container), earlier_(earlier) {}

    /// The entries that have the proof's first mark, or with no marks, its tag. Stops when it has more than `most`.
    [[nodiscard]] std::vector<Index> candidates(const Proof& proof, std::size_t most = no_index);

    struct Found {
        Index index;
        bool is_sure;  ///< False if it rests on one trait, which could be chance.
    };
    /// The only entry that a proof by marks or traits fits.
    [[nodiscard]] std::optional<Found> find(const Proof& proof);

private:
    const HashIndex& by_field(const std::string& field);

    Node container_;
    MarkIndex* earlier_;
    std::map<std::string, HashIndex> indexes_;
};

/// How many of the proof's traits `node` has.
[[nodiscard]] std::size_t shared_traits(const Proof& proof, const Node& node);

}  // namespace reflectdiff
