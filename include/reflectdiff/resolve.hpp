#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reflectdiff/merge.hpp"
#include "reflectdiff/settings.hpp"

/// What `rpatch resolve` does: it settles the conflicts of a marked file one by one. Later releases add fields only at
/// the end of these structs.
namespace reflectdiff {

/// What one file has at a place of conflict.
struct ConflictValue {
    std::string text{};      ///< As it is written. Where the conflict is about order, a line for each element.
    std::string one_line{};  ///< The same value on one line.
    std::string target{};    ///< The name of the entity that it refers to, if any.
};

/// One place at which the two sides of the markers differ.
struct ConflictPart {
    std::string path{};       ///< `ConflictedFile::find` takes this.
    std::string object{};     ///< Such as `Canvas/Pause/Quit`. Empty if the value is in nothing that has a name.
    std::string component{};  ///< Such as `Transform`. Empty if it is in none.
    std::string property{};   ///< The rest of the path. Empty for a whole object or component.
    /// Nothing where a file lacks the value. See also `ConflictedFile::knows_base`.
    std::optional<ConflictValue> base{};
    std::optional<ConflictValue> ours{};
    std::optional<ConflictValue> theirs{};

    /// `Canvas/Pause/Quit > Transform > m_LocalPosition.x`
    [[nodiscard]] std::string name() const;
};

/// One decision. It has several parts where those must come from one side, as do an object, its components and its
/// entry among its parent's children.
struct MarkedConflict {
    std::vector<ConflictPart> parts{};  ///< Never empty. The first is what the conflict is about.
    std::string summary{};              ///< Such as `both sides changed this`.
    bool is_editable = false;           ///< Whether a third value may be written in place of the two.
};

/// How one conflict is to be settled.
struct ConflictChoice {
    Prefer side = Prefer::neither;  ///< With `neither` and no `value`, the conflict stays open.
    /// One value in the file's own syntax, such as `7` or `"Orc"`. It overrides `side`.
    std::optional<std::string> value{};

    [[nodiscard]] bool is_open() const { return side == Prefer::neither && !value; }
    friend bool operator==(const ConflictChoice&, const ConflictChoice&) = default;
};

/// The files that were merged, as far as they are still at hand.
struct MergeVersions {
    /// Shown beside each conflict. Without it, that takes markers in the `diff3` style.
    std::optional<Snapshot> base{};
    /// With both of these, a fault that came from settling part of a conflict by hand is told from an older one.
    std::optional<Snapshot> ours{};
    std::optional<Snapshot> theirs{};
};

/// A file with conflict markers. It owns its data and never changes; use it and its copies from one thread at a time.
///
///     const auto file = ConflictedFile::parse(bytes, "Town.unity");
///     std::vector<ConflictChoice> choices(file.conflicts().size(), {Prefer::ours});
///     for (const std::size_t i : file.find("Gate/Guard")) choices[i] = {Prefer::theirs};
///     const MergeOutcome settled = file.settle(choices);
class ConflictedFile {
public:
    /// Reads what `merge` wrote, or a merge of lines such as git's, with any edits that were made since. After a merge
    /// of lines, the sides of the markers are first merged by value if the base is known. Throws an Error if the
    /// markers do not pair up, or if keeping one side throughout gives no valid file.
    [[nodiscard]] static ConflictedFile parse(std::string bytes, std::string name = "<text>",
                                              const Settings& settings = {}, const MergeVersions& versions = {});

    /// In the order of the file. Empty if there are no markers, or if all that they mark merges by value.
    [[nodiscard]] const std::vector<MarkedConflict>& conflicts() const;
    [[nodiscard]] bool knows_base() const;

    /// The indices of the conflicts that have a part at, inside or around `place`. That is a path, a pattern, or the
    /// start of a part's name, such as `Canvas/Pause` or `Canvas/Pause/Quit > Transform`.
    [[nodiscard]] std::vector<std::size_t> find(std::string_view place) const;

    /// The file with one choice for each conflict carried out. Those left open keep their markers, and have an error
    /// among the messages. Throws an Error if a value is invalid, or if the choices together would give the file a
    /// fault that neither side has, such as a dangling reference.
    [[nodiscard]] MergeOutcome settle(std::span<const ConflictChoice> choices) const;

private:
    struct State;
    explicit ConflictedFile(std::shared_ptr<const State> state);
    std::shared_ptr<const State> state_;
};

}  // namespace reflectdiff
