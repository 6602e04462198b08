#pragma once

#include <unordered_map>

#include "patch/proof.hpp"
#include "reflect/value.hpp"

/// Chooses the Proof for an entry: the least that tells it from the others, so that another file may differ in the
/// rest. In
///
///     [{"name":"Orc","hp":5}, {"name":"Rat","x":3,"hp":5}, {"name":"Rat","x":8,"hp":5}]
///
/// the orc needs only its name. A rat needs its `x` as well, and if the patch changes that, its whole content.
namespace reflectdiff {

/// How much the key or index of an entry says about which one it is.
enum class Addressing : std::uint8_t {
    sure,         ///< A map's key, a declared key, a stable id or a place in a tuple.
    guessed_key,  ///< A field such as `id`, of which no schema says anything.
    reused_id,    ///< An id that its engine reuses or renumbers.
    index,        ///< A place in a list.
};

/// Hashes of the path to a scalar inside an entry, and of that path with the scalar.
struct Leaf {
    Hash field;
    Hash value;
};

/// What is known about the entries of one container, gathered when it is first needed.
class ContainerSurvey {
public:
    /// `key` is null unless the container is a keyed list. See MarkIndex for `earlier`.
    ContainerSurvey(const Value& container, const KeyFields* key, Addressing addressing,
                    ContainerSurvey* earlier = nullptr);

    [[nodiscard]] const Value& container() const { return container_; }
    [[nodiscard]] const KeyFields& key() const { return key_; }
    [[nodiscard]] Addressing addressing() const { return addressing_; }
    /// The entry with this id, as a reference would write it.
    [[nodiscard]] std::optional<Index> find_id(std::string_view id);

    /// The entries that could be taken for one with this proof; nothing if they are too many to tell apart.
    [[nodiscard]] std::optional<std::vector<Index>> lookalikes(const Proof& proof);
    /// Whether a scalar of one of those picks it out: no other has it, and the field seldom repeats its values, so that
    /// a newcomer is unlikely to have it by chance. A small container is judged as a whole.
    [[nodiscard]] bool is_telling(const std::vector<Index>& lookalikes, Leaf leaf);

private:
    Value container_;
    KeyFields key_;
    Addressing addressing_;
    MarkIndex marks_;
    std::optional<HashIndex> ids_;
    struct Counts {
        std::unordered_map<Hash, std::size_t> values;
        std::unordered_map<Hash, std::size_t> holders;  ///< By field.
        std::unordered_map<Hash, std::size_t> repeats;
    };
    std::map<Index, Counts> counts_;  ///< By the first of a group of lookalikes.
};

struct SurveyedEntry {
    ContainerSurvey& survey;
    std::size_t index;

    [[nodiscard]] const Node& node() const { return survey.container().node().value(index); }
};

struct ProvedEntry {
    Proof proof;
    /// The two versions may be two things that had the same id in turn.
    bool may_be_another = false;
};

/// For an entry as it is before and after the patch. To tell an entry from the others in one file, give it twice.
[[nodiscard]] ProvedEntry prove(SurveyedEntry before, SurveyedEntry after);

/// The tag that a proof asks for. `Some` is left out, since nothing else can stand in its place.
[[nodiscard]] std::string tag_to_prove(const Node& node);

}  // namespace reflectdiff
