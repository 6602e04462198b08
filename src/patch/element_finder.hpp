#pragma once

#include "patch/script.hpp"
#include "syntax/value_hasher.hpp"

namespace reflectdiff {

/// Finds where the edits of a list belong in a list that may have gained, lost or changed other elements since.
///
/// Edits that are next to each other form a hunk, with their untouched neighbours. A patch that turns `[a, b, c, d]`
/// into `[a, b, C, d]` has the hunk `b c d`, which in `[z, a, b, c, d]` is one place further on. A hunk that is nowhere
/// whole is taken apart, and each element that is unique is found alone. man/reflectdiff-patch.5.md has the rules.
class ElementFinder {
public:
    ElementFinder(const ValueEdit& edit, const Node& list, ValueHasher& hasher);

    /// Where an element that the edit touches is now. Nothing if that could not be proved.
    [[nodiscard]] std::optional<std::size_t> element(std::size_t old_index) const;
    /// The same for the gap before this index, where the edit inserts.
    [[nodiscard]] std::optional<std::size_t> gap(std::size_t old_index) const;

private:
    /// An element that the edit touches, or a neighbour of one.
    struct Known {
        std::optional<ShortHash> short_hash;
        bool is_context = false;
        bool is_twin = false;        ///< The old list had an equal one.
        bool needs_company = false;  ///< Only one trait agrees, so it is not placed without its neighbours.
        /// It may be found by its place between its neighbours, since its whole value is compared later, or the patch
        /// is of version 1.
        bool is_known_by_neighbours = false;
        bool may_be_another = false;  ///< It is rewritten, and nothing shows that it stays the same thing.
        const Proof* who = nullptr;
        std::optional<std::size_t> place{};
    };
    /// The old elements `begin` to `end`.
    struct Hunk {
        std::size_t begin = 0;
        std::size_t end = 0;
        bool has_gap = false;
        bool at_start = false;  ///< It inserts before the first element, or after the last.
        bool at_end = false;
    };

    [[nodiscard]] std::vector<Hunk> collect(const ValueEdit& edit);
    [[nodiscard]] std::vector<Hunk> join_parts(std::vector<Hunk> parts) const;
    void recognise_edited_elements(const Hunk& hunk);
    [[nodiscard]] bool stands_at(const Known& known, std::size_t index) const;
    [[nodiscard]] bool fits(const Hunk& hunk, std::size_t at) const;
    [[nodiscard]] bool is_anchored(const Hunk& hunk) const;
    [[nodiscard]] std::optional<std::size_t> only_place(const Hunk& hunk);
    [[nodiscard]] std::optional<std::size_t> locate(const Hunk& hunk);
    [[nodiscard]] std::optional<std::size_t> locate_alone(std::size_t old_index);
    [[nodiscard]] std::optional<std::size_t> locate_gap(std::size_t old_index);
    void place(const Hunk& hunk);
    void drop_double_claims();
    [[nodiscard]] const HashIndex& short_hashes();

    const Node& list_;
    ValueHasher& hasher_;
    std::size_t old_length_;
    bool is_old_list_ = false;  ///< Known only if the list has twins.
    std::map<std::size_t, Known> known_;
    std::map<std::size_t, std::optional<std::size_t>> gaps_;
    MarkIndex marks_;
    std::optional<HashIndex> short_hashes_;  ///< Of every element; made only if a hunk has to be searched for.
};

}  // namespace reflectdiff
