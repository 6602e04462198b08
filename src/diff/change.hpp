#pragma once

#include <memory>
#include <vector>

#include "base/hash_index.hpp"
#include "reflect/identity.hpp"
#include "reflectdiff/kind.hpp"

namespace reflectdiff {

/// How the entries of two containers were paired.
enum class Pairing : std::uint8_t {
    keys,      ///< A map's.
    fields,    ///< A list's, by key fields.
    members,   ///< An unordered list's, by value.
    sequence,  ///< A list's, by a shortest edit script.
    position,  ///< The first with the first, and so on.
};

/// What a change means to a reader. All of them go into a patch.
enum class Weight : std::uint8_t {
    real,
    derived,      ///< It follows from others; the text report only counts it.
    renumbering,  ///< It is a part of giving entities other ids, and is not reported.
};

/// A node of the diff: how one value differs. It points into both documents.
struct Change {
    enum class Op : std::uint8_t {
        modify,   ///< Another value of the same type.
        replace,  ///< Another type, variant or length of tuple.
        insert,
        remove,
        move,     ///< What changes inside an element that moves is a Change of its own.
        descend,  ///< The same container, with `children`.
    };

    Op op = Op::modify;
    Kind kind = Kind::opaque;
    Weight weight = Weight::real;
    bool has_runs = false;  ///< For modify: the values are lists with dense runs of changed numbers.
    /// Where the entry is in the old and new container; `no_index` on the side that lacks it.
    Index old_index = no_index;
    Index new_index = no_index;
    /// For insert and move: the entry goes before the one that has this index in the old container.
    Index gap = no_index;
    const Node* before = nullptr;
    const Node* after = nullptr;

    // For descend.
    Pairing pairing = Pairing::keys;
    bool ordered = false;  ///< Whether order counts, so that there can be moves.
    bool repeats = false;  ///< Whether a key occurs twice on either side.
    std::shared_ptr<const KeyFields> fields{};
    std::vector<Change> children{};  ///< In the order of the old container.

    /// Where it stands in that order.
    [[nodiscard]] Index position() const { return op == Op::insert ? gap : old_index; }
};

struct Tally {
    std::size_t modified = 0;  ///< With the replaced.
    std::size_t inserted = 0;
    std::size_t removed = 0;
    std::size_t moved = 0;
    std::size_t derived = 0;  ///< Of any operation; not in the counts above.

    [[nodiscard]] std::size_t real() const { return modified + inserted + removed + moved; }
    [[nodiscard]] std::size_t total() const { return real() + derived; }
    void add(const Change& change);
};

[[nodiscard]] Tally tally(const Change& change);

/// Whether any map that changed has a key twice.
[[nodiscard]] bool has_repeated_keys(const Change& change);

/// Gives the step from a `descend` to each of its children, as reports show it.
class ChildSteps {
public:
    explicit ChildSteps(const Change& parent);
    [[nodiscard]] Step operator()(const Change& child) const;

private:
    bool by_index_;
    Steps old_;
    Steps new_;
};

}  // namespace reflectdiff
