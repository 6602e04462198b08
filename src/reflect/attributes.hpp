#pragma once

#include <array>
#include <bitset>
#include <memory>
#include <optional>
#include <string>
#include <utility>

#include "base/compression.hpp"
#include "reflect/identity.hpp"
#include "syntax/document.hpp"

namespace reflectdiff {

struct AssetRules;
struct ObjectRules;
struct Type;

/// The id space that `Entity` values refer to.
inline constexpr std::string_view entity_space = "entities";

/// One way in which a grid's cells are packed into a string.
struct CellLayout {
    static constexpr unsigned full_id_bytes = 4;

    std::vector<std::pair<std::string, std::string>> when{};  ///< Fields near the string, and their values.
    unsigned bytes = 0;
    unsigned id_bytes = full_id_bytes;
    Compression compression = Compression::none;
};

/// How a list holds a grid of which it has only the cells that are not empty. The paths start at an element.
struct SparseCells {
    Path x{};
    Path y{};
    Path tile{};
    std::string size{};  ///< The field beside the list that has the units to a cell; empty if that is 1.
    bool y_is_up = false;
};

/// How a `computed` number follows from the rest of its file.
struct Formula {
    enum class Kind : std::uint8_t { count, least, extent, encloses, rank, uses };

    Kind kind = Kind::uses;
    std::string space{};               ///< For `count`.
    std::vector<Path> paths{};         ///< The list and its fields; for `rank`, where the parent may be named.
    std::optional<Path> stands_for{};  ///< For `rank`.
};

/// Ids that may be given out, in the order from `first` to `last`, which may be downwards.
struct IdRun {
    std::uint64_t first = 0;
    std::uint64_t last = UINT64_MAX;
};

struct TableRules {
    std::string name;
    std::optional<Path> id{};
    std::optional<KeyFields> by{};
    std::optional<Path> size{};
    bool has_ranges = false;
    bool is_palette = false;
};

/// A kind of value that few files have, and for which a walk can pass over all that no rule or type leads to.
enum class Feature : std::uint8_t { grid, table, table_use, computed, unique, object };
inline constexpr std::array all_features{Feature::grid,     Feature::table,  Feature::table_use,
                                         Feature::computed, Feature::unique, Feature::object};

class Features {
public:
    [[nodiscard]] bool has(Feature feature) const { return bits_[static_cast<std::size_t>(feature)]; }
    void add(Feature feature) { bits_[static_cast<std::size_t>(feature)] = true; }
    /// Returns whether any was new.
    bool add_all(Features more) {
        const bool has_new = (more.bits_ & ~bits_).any();
        bits_ |= more.bits_;
        return has_new;
    }

private:
    std::bitset<all_features.size()> bits_;
};

/// The mask for a `bits` attribute. Without one, all bits count.
[[nodiscard]] constexpr std::uint64_t lowest_bits(std::optional<unsigned> bits) {
    return bits && *bits < 64 ? (std::uint64_t{1} << *bits) - 1 : UINT64_MAX;
}

/// What a schema says about a value besides its type, on a type, a field or a path. man/reflectdiff-schema.5.md
/// describes each. One that is false or empty is not set.
struct Attributes {
    // How values are compared.
    std::optional<KeyFields> key{};
    std::optional<Path> tiebreak{};
    bool unordered = false;
    bool positional = false;
    bool opaque = false;
    bool ignore = false;
    bool only = false;
    std::optional<std::string> tolerance{};
    std::optional<Document> default_value{};
    bool optional = false;
    const Type* type = nullptr;  ///< In a rule: the type to read the value as.

    // How changes are shown.
    bool derived = false;
    bool derived_order = false;  ///< What `unordered` means in a preset that was only recognised.
    std::optional<std::string> noise{};
    std::optional<std::vector<Path>> label{};
    std::optional<Path> owner{};
    std::shared_ptr<const ObjectRules> object{};
    std::shared_ptr<const AssetRules> assets{};
    std::optional<std::string> grid{};  ///< The width: a number, or the name of a field beside the list.
    std::optional<std::string> grid_height{};
    std::optional<std::vector<CellLayout>> encoded{};
    std::shared_ptr<const SparseCells> cells{};

    // How values are merged.
    bool whole = false;
    bool binds = false;
    bool essential = false;
    bool json_patch = false;
    bool nonempty = false;
    std::optional<std::vector<Path>> depends{};
    std::optional<std::vector<KeyFields>> unique{};
    std::optional<KeyFields> sorted{};
    std::optional<Formula> computed{};

    // Entities. The first three name an id space.
    std::optional<std::string> defines{};
    std::optional<std::string> refers{};
    std::optional<std::string> counts{};
    std::optional<std::vector<std::string>> none{};  ///< Globs for the values that name no entity of this file.
    std::optional<std::string> unless{};  ///< A key beside the reference which shows that it points into another file.
    std::optional<std::string> prefix{};  ///< What stands before the id in a reference.
    std::optional<std::string> until{};   ///< What ends the id in a reference, or the part of a `tiebreak` that counts.
    /// Where the prefix decides the id space: one set of `refers`, `prefix`, `until` and `none` for each.
    std::shared_ptr<const std::vector<Attributes>> reference_forms{};
    std::optional<std::string> retype{};
    std::optional<std::vector<IdRun>> new_ids{};
    std::optional<unsigned> bits{};
    bool parent = false;
    bool children = false;
    bool roots = false;
    bool parts = false;
    bool stable = false;
    std::optional<bool> described{};

    // Tables.
    std::optional<TableRules> table{};
    std::optional<std::string> entry_of{};
    std::optional<std::vector<std::string>> scope{};

    [[nodiscard]] bool has(Feature feature) const;
    [[nodiscard]] Features features() const;
    /// Takes from `weaker` whatever is not set here.
    void inherit(const Attributes& weaker);
};

}  // namespace reflectdiff
