#pragma once

#include <string>
#include <vector>

#include "ecs/access/site.hpp"
#include "schema/config.hpp"

namespace reflectdiff::access {

/// A Rust type without its lifetimes.
struct RustType {
    enum class Shape { path, reference, mutable_reference, tuple, array, projection };

    Shape shape = Shape::path;
    std::string module{};  ///< What stands before `name`, ending in `::`.
    std::string name{};
    /// Generic arguments, the referent, a tuple's members, or element and length. For the projection
    /// `<T as Skill>::Pool` they are `T` and, if it is given, `Skill`.
    std::vector<RustType> arguments{};
    DeclarationSite site{};
    std::string cfg{};  ///< The predicate under which a parameter is compiled, if it has one.
    bool is_from_engine_table = false;
    bool is_open_generic = false;  ///< In Rust source, a generic parameter that nothing fills.

    [[nodiscard]] bool is_tuple() const { return shape == Shape::tuple; }
    [[nodiscard]] bool is_reference() const { return shape == Shape::reference || shape == Shape::mutable_reference; }
    /// With regular spacing, on one line.
    [[nodiscard]] std::string text() const;
};

/// Reads a scalar of `file` that holds types, or parameters as in a function's signature, with commas between them.
/// Patterns (`mut players:`), comments and attributes other than `cfg` are skipped.
[[nodiscard]] std::vector<RustType> parse_rust_types(const Config& scalar, const LineIndex& file);

/// Reads the one type that is `text`, which stands at `site` in Rust source.
[[nodiscard]] RustType parse_rust_type(std::string_view text, DeclarationSite site);

}  // namespace reflectdiff::access
