#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

/// The parts of the results of migrate.hpp. Later releases add fields and enumerators only at the end.
namespace reflectdiff {

/// One difference between two versions of a schema.
struct SchemaChange {
    enum class Op : std::uint8_t { added, removed, renamed, modified };

    /// What becomes of the files that fit the old version.
    enum class Effect : std::uint8_t {
        none,        ///< They all fit the new one.
        migrates,    ///< Some do not, and `migrate` mends them all.
        may_refuse,  ///< `migrate` refuses those with a value that it cannot convert.
    };

    Op op = Op::modified;
    std::string path{};         ///< Such as `Unit.items[*]`, in the new names. `(root)` is the type of a whole file.
    std::string description{};  ///< Such as `u32 -> u8`.
    Effect effect = Effect::none;
    std::string hint{};  ///< What `migrate` does about it, or what it needs.
};

/// One thing that a migration did, such as `Unit.health renamed to hp`, and in how many places.
struct MigrationStep {
    std::string description{};
    std::size_t count = 0;
    bool drops_values = false;
};

}  // namespace reflectdiff
