#pragma once

#include <unordered_map>

#include "reflect/value.hpp"

namespace reflectdiff {

/// Whether a struct's field holds its default, and so equals an absent one.
[[nodiscard]] bool is_default(const Value& value);

/// Hashes values so that those which the diff finds equal have equal hashes: through their types, and without what is
/// ignored. A collision can only make a diff longer, since the values that get paired are compared in full.
class Hasher {
public:
    /// Tags and names count only between files of `one_syntax`.
    explicit Hasher(bool one_syntax) : one_syntax_(one_syntax) {}

    [[nodiscard]] Hash operator()(const Value& value);
    /// The elements `begin` to `end` of a list.
    [[nodiscard]] std::vector<Hash> elements(const Value& list, std::size_t begin, std::size_t end);

    /// Whether a number under a tolerance was hashed. If so, equal hashes are too weak a sign of equality.
    [[nodiscard]] bool met_tolerance() const { return met_tolerance_; }

private:
    [[nodiscard]] Hash container(const Value& value);

    bool one_syntax_;
    bool met_tolerance_ = false;
    /// Lists inside lists would otherwise be hashed again at every level.
    std::unordered_map<const Node*, Hash> large_;
};

}  // namespace reflectdiff
