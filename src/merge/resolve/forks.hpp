#pragma once

#include <deque>

#include "merge/candidates.hpp"
#include "merge/working_form.hpp"

/// A marked file holds two whole results, and no record of the conflicts that made them differ. Those are found again
/// by comparing the two, which works as well after somebody has settled some by hand.
namespace reflectdiff::resolve {

/// A value in which the two results differ.
struct Fork {
    enum class Kind : std::uint8_t {
        whole,      ///< It is taken from one side, or is left out if that side lacks it.
        derived,    ///< It follows from other values, or is only spelled otherwise. Nobody is asked about it.
        opened,     ///< A container. Its entries that differ are the `inner` forks.
        reordered,  ///< The same, and the order of its entries is taken from one side too.
    };

    Kind kind = Kind::whole;
    const Fork* outer = nullptr;
    Origin origin{};                       ///< Its index in each container of `outer`.
    Three<std::optional<Value>> values{};  ///< The base's is only for showing.
    Step step{};                           ///< From `outer`.
    std::optional<EntityKey> entity{};     ///< If it is one.
    bool has_other_comments = false;       ///< The comments above or beside it differ.
    std::size_t number = 0;                ///< Forks are numbered in the order of the file, outer ones first.
    std::size_t end = 0;                   ///< The first number after those inside it.
    Candidates candidates{};               ///< All entries of a container, in theirs' order.
    bool is_sequence = false;              ///< A list whose elements are known only by their contents.
    std::vector<const Fork*> inner{};

    /// Whether a side must be chosen for it.
    [[nodiscard]] bool is_part() const { return kind == Kind::whole || kind == Kind::reordered; }
    [[nodiscard]] bool is_open() const { return kind == Kind::opened || kind == Kind::reordered; }
    [[nodiscard]] Side holder() const { return values.ours ? Side::ours : Side::theirs; }
    /// The one side that has something else than the base. Nothing if both do. For use where the base is known.
    [[nodiscard]] std::optional<Side> sole_changer() const;
    [[nodiscard]] EntryRef entry(Side side) const;
    [[nodiscard]] Path path() const;
    /// The innermost entity that it is, or is inside.
    [[nodiscard]] const EntityKey* enclosing_entity() const;
};

/// The two results in the form in which a merge works on files, and the tree of their differences. Ours stands in for
/// the base, so the merge's own code pairs the entries, and later renumbers and encodes any mix of the two.
class Forks {
public:
    Forks(const Document& ours, const Document& theirs, const std::optional<Document>& base,
          const Reflector& reflector);
    Forks(const Forks&) = delete;
    Forks& operator=(const Forks&) = delete;

    [[nodiscard]] const std::deque<Fork>& all() const { return forks_; }
    [[nodiscard]] const Fork& root() const { return forks_.front(); }

    [[nodiscard]] const Reflector& reflector() const { return reflector_; }
    [[nodiscard]] const MergeInputs& originals() const { return originals_; }
    [[nodiscard]] const CommonNumbering& numbering() const { return numbering_; }
    [[nodiscard]] const WorkingForm& form() const { return form_; }
    /// What the forks point into.
    [[nodiscard]] const MergeInputs& files() const { return files_; }

private:
    void explore(Fork& fork, bool is_sure, Referee& referee);
    void open(Fork& fork, Referee& referee);
    [[nodiscard]] bool differ_in_comments(const Fork& fork) const;

    const Reflector& reflector_;
    MergeInputs originals_;
    CommonNumbering numbering_;
    WorkingForm form_;
    MergeInputs files_;
    std::optional<Document> base_;
    std::deque<Fork> forks_;
};

/// The innermost entity on the way to a value of that side.
[[nodiscard]] std::optional<EntityKey> entity_around(const LazyPath& lazy_path, Side side,
                                                     const CommonNumbering& numbering);

}  // namespace reflectdiff::resolve
