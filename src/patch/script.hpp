#pragma once

#include <map>
#include <set>
#include <variant>

#include "base/boxed.hpp"
#include "diff/entities/renumbering.hpp"
#include "patch/exact.hpp"
#include "patch/references.hpp"
#include "patch/stored_value.hpp"

/// A patch in memory: a tree of edits that follows the shape of the file.
///
///     PatchScript -> Stage -> ValueEdit (the root)
///                               EntryEdit "player" -> ValueEdit
///                                                       EntryEdit "hp" -> ValueEdit, replacing 10 by 7
///
/// A diff's Change points into its two files; this owns its values, and so outlives them. It is symmetric: each edit
/// says what was and what is to be, so it can be turned round, and composed with another, with no snapshot at hand.
/// man/reflectdiff-patch.5.md describes the file.
namespace reflectdiff {

/// A whole entry that the patch inserts or deletes.
struct StoredEntry {
    StoredValue value{};
    std::optional<StoredValue> key{};  ///< Where the key's name does not say how to write it.
    // The fields of EntryComments, with their own copies of the text.
    std::string above{};
    std::string beside{};
    bool under_heading = false;
};

/// What the patch knows of an entry before it is applied, or after.
struct EntrySide {
    Boxed<StoredEntry> stored{};  ///< The whole entry, if it is on this side only.
    /// For an entry that is found by key, and is inserted, deleted or moved: the entry before it. Nothing if it is
    /// first.
    std::optional<Step> behind{};
    /// For an element that is found by index: that index, if the element is on this side.
    std::size_t index = 0;
    std::optional<ShortHash> short_hash{};
};

struct EntryEdit;

/// What happens to one value: nothing, a replacement, a splice, or edits of its entries.
struct ValueEdit {
    struct Replacement {
        StoredValue before;
        StoredValue after;
    };

    /// Equal elements, among those that the edit touches or stands beside.
    struct Twins {
        std::set<ShortHash> short_hashes{};
        ShortHash before = 0;  ///< Of the whole list, since only in that is it sure which twin is meant.
        ShortHash after = 0;
    };
    struct Grid {
        std::string field;  ///< Beside the list; it holds the width. Empty if the schema gives a number.
        std::size_t old_width = 0;
        std::size_t new_width = 0;
    };

    Boxed<Replacement> replacement{};
    Boxed<Splice> splice{};
    std::vector<EntryEdit> entries;

    /// For a list whose elements are found by index: its old length, and short hashes of the untouched elements next to
    /// the edits, by old index.
    std::optional<std::size_t> length{};
    std::map<std::size_t, ShortHash> context{};
    Boxed<Twins> twins{};
    Boxed<Grid> grid{};
    bool is_numbered = false;  ///< Its indices are ids, and the edit changes them.

    [[nodiscard]] bool empty() const { return !replacement && !splice && entries.empty(); }
    /// Whether an entry comes, goes or moves.
    [[nodiscard]] bool rearranges() const;
    /// False for an edit by index of a list whose places are fixed, such as a vector.
    [[nodiscard]] bool has_short_hashes() const;
};

struct EntryEdit {
    Step id{};  ///< A key or `where`; unused with indices.
    EntrySide before{};
    EntrySide after{};
    bool moves = false;
    ValueEdit inner{};
    Boxed<Proof> who{};
    /// Version 1 has no proofs. There, an element that the file has changed too is known by its place between its
    /// neighbours.
    bool is_known_by_neighbours = false;

    [[nodiscard]] bool leaves() const { return before.stored || moves; }
    [[nodiscard]] bool arrives() const { return after.stored || moves; }
    /// The whole old value, if the patch deletes or replaces it.
    [[nodiscard]] const StoredValue* old_value() const {
        return before.stored ? &before.stored->value : inner.replacement ? &inner.replacement->before : nullptr;
    }
    [[nodiscard]] bool was_there() const { return before.stored || !after.stored; }
    [[nodiscard]] bool is_there() const { return after.stored || !before.stored; }
};

struct EditStage {
    ValueEdit root{};
    std::string layout{};  ///< The Style's fingerprint, if both files had the same.
    /// In a one-way patch, what stands in for all the old values.
    std::optional<Hash> checksum{};
    std::optional<Hash> tags_checksum{};  ///< The same for their tags, if they have any.

    std::string root_tag{};
    std::vector<Referents> old_referents{};  ///< The entities that the old values name, and the new ones.
    std::vector<Referents> new_referents{};
    /// The ids of the old file that name another entity afterwards, or none; and the same looking back from the new.
    std::vector<IdRange> old_reassigned{};
    std::vector<IdRange> new_reassigned{};

    /// The standard dialect of the syntax that `layout` names; null if there is no layout.
    [[nodiscard]] const Dialect* dialect_of_layout() const;
};

struct Stage {
    std::variant<EditStage, Renumbering> work;
    bool as_stream = false;  ///< A file of one document counts as a list of one.
    /// Of the places that hold an id which the stage reassigns or renumbers, before and after: see references.hpp.
    std::optional<Hash> old_mentions{};
    std::optional<Hash> new_mentions{};
    /// The dialect of the files that it was made from, if that has a predecessor; see DialectTraits.
    const Dialect* dialect = nullptr;

    [[nodiscard]] bool does_nothing() const;
};

/// Stages run one after the other. A diff has one or two; a composed patch has more where they could not be joined.
struct PatchScript {
    std::vector<Stage> stages{};
    std::optional<Hash> old_hash{};  ///< Of the bytes of the two files.
    std::optional<Hash> new_hash{};
    std::optional<ExactEdits> exact{};  ///< They take the place of the stages in the file that has the old hash.

    [[nodiscard]] bool is_one_way() const;
};

/// Translates indices across a ValueEdit of a list. If it deletes element 0 and inserts one at the new index 2, then
/// the old 1 and 2 become 0 and 1, and the old 3 stays 3. The elements that neither leave nor arrive keep their order.
class IndexShift {
public:
    explicit IndexShift(const ValueEdit& edit);

    [[nodiscard]] std::size_t new_length() const { return length_ - leaving_.size() + arriving_.size(); }
    /// The new index of an element that stays, and the reverse.
    [[nodiscard]] std::size_t forward(std::size_t old_index) const;
    [[nodiscard]] std::size_t backward(std::size_t new_index) const;
    /// How many elements that stay come before this place.
    [[nodiscard]] std::size_t old_rank(std::size_t old_index) const;
    [[nodiscard]] std::size_t new_rank(std::size_t new_index) const;
    /// The old index of the element that an arrival goes before: the next that stays, or the length.
    [[nodiscard]] std::size_t gap(std::size_t new_index) const { return backward(new_index); }

private:
    std::size_t length_;
    std::vector<std::size_t> leaving_;
    std::vector<std::size_t> arriving_;
};

/// The step that leads to an entry in the old value, or for an insert, to its place there.
[[nodiscard]] Step step_of(const EntryEdit& entry, const std::optional<IndexShift>& shift);
[[nodiscard]] std::optional<IndexShift> shift_of(const ValueEdit& edit);

/// A hash of a key or `where` step, `nth` included.
[[nodiscard]] Hash full_hash(const Step& step);

[[nodiscard]] ValueEdit inverse(ValueEdit edit);
/// Throws an Error for a one-way patch.
[[nodiscard]] PatchScript inverse(PatchScript script);

/// The patch without its old values. It still refuses a wrong base, but cannot be reversed.
[[nodiscard]] PatchScript one_way(PatchScript script);

/// What an old value adds to a one-way patch's checksum.
[[nodiscard]] Hash checksum_term(std::size_t ordinal, const Node& value);
/// The same for its RON names and YAML tags, which that leaves out. 0 if it has none.
[[nodiscard]] Hash tags_checksum_term(std::size_t ordinal, const Node& value);

/// A short hash of a whole list, from those of its elements.
[[nodiscard]] ShortHash short_hash_of_list(std::span<const ShortHash> elements);

}  // namespace reflectdiff
