#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/arena.hpp"
#include "syntax/node.hpp"

/// A renumbering must leave every entity with an id of its own, also when a deleted entity's id is used again:
///
///     old file        renumbered old file             new file
///     5: orc          8765432101000000000: orc
///     6: elf          5: elf                          5: elf
///
/// So the orc gets a *stand-in*: a long prefix that neither file holds, and a serial number. The diff and the patch
/// work with that. People must see the 5 that the old file has, so the walk in diff/walk.hpp puts it back.
namespace reflectdiff {

/// The stand-ins of one renumbering, and the ids that they stand for.
class StandIns {
public:
    StandIns() = default;
    /// Chooses a prefix that occurs in neither text.
    StandIns(std::string_view old_text, std::string_view new_text);

    /// A new stand-in for `id`. It is a number if `id` is one, and otherwise starts with `~`.
    [[nodiscard]] std::string add(std::string_view id);

    [[nodiscard]] bool empty() const { return real_ids_.empty(); }
    [[nodiscard]] bool occur_in(std::string_view text) const;
    /// `text` with each stand-in replaced by the id that it stands for.
    [[nodiscard]] std::string with_real_ids(std::string_view text) const;

private:
    std::string prefix_;
    std::vector<std::string> real_ids_;  ///< By serial number.
};

/// If `id` is a number that could be a stand-in, the prefix that it shares with the others of its renumbering.
/// A patch does not say which of its ids are stand-ins, so this is how they are recognised there.
[[nodiscard]] std::optional<std::string> stand_in_prefix_of(std::uint64_t id);

/// Makes copies of nodes with the real ids in place of the stand-ins. Only the containers on the way to a stand-in are
/// copied. The copies live for as long as both this and their document do.
class IdRestorer {
public:
    explicit IdRestorer(const StandIns& stand_ins) : stand_ins_(stand_ins) {}

    /// Has the same entries in the same order as `node`, so two of them may have the same id.
    [[nodiscard]] const Node& restore(const Node& node);

    /// Whether this view of an id points into a scalar that was a stand-in. That tells the deleted entity, and
    /// references to it, from the one that took over its id.
    [[nodiscard]] bool was_restored(std::string_view id) const;

private:
    /// Nothing if the node holds no stand-in.
    [[nodiscard]] std::optional<Node> restored_copy(const Node& node);
    [[nodiscard]] std::optional<Node> restored_container(const Node& container);
    [[nodiscard]] Node with_restored_decoration(const Node& copy, const Node& original);
    [[nodiscard]] std::string_view restored_text(std::string_view text);

    const StandIns& stand_ins_;
    Arena arena_;
    std::map<const char*, const char*> restored_starts_;  ///< Where each restored text starts, by where it ends.
};

}  // namespace reflectdiff
