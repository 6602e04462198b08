#pragma once

#include <string>
#include <vector>

#include "ecs/access/site.hpp"
#include "schema/config.hpp"

namespace reflectdiff::access {

/// A Rust type without its lifetimes.
struct RustType {
    enum class Shape { path, reference, mutable_reference, tuple, array };

    Shape shape = Shape::path;
    std::string module{};  ///< What stands before `name`, ending in `::`.
    std::string name{};
    std::vector<RustType> arguments{};  ///< Generic arguments, the referent, a tuple's members, or element and length.
    DeclarationSite site{};

    [[nodiscard]] bool is_tuple() const { return shape == Shape::tuple; }
    [[nodiscard]] bool is_reference() const { return shape == Shape::reference || shape == Shape::mutable_reference; }
    /// With regular spacing, on one line.
    [[nodiscard]] std::string text() const;
};

/// Reads a scalar of `file` that holds types, or parameters as in a function's signature, with commas between them.
/// Patterns (`mut players:`), attributes and comments are skipped.
[[nodiscard]] std::vector<RustType> parse_rust_types(const Config& scalar, const LineIndex& file);

}  // namespace reflectdiff::access
