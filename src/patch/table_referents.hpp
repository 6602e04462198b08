#pragma once

#include "patch/references.hpp"
#include "reflect/value.hpp"

namespace reflectdiff {

/// What one side of a patch relies on in the file's tables. A patch that paints the tile 9 needs 9 to be lava in the
/// file that it is applied to. One that makes lava 5 is right only if it has seen every 9.
class TableReferents {
public:
    /// Notes a value that the patch takes out or puts in.
    void add_value(const Node& value) { texts_.push_back(value.source()); }

    /// `root` is the file on this side of the patch, and `other_root` on the other.
    [[nodiscard]] std::vector<Referents> finish(const Value& root, const Value& other_root);

private:
    [[nodiscard]] bool is_in_a_value(std::string_view text) const;

    std::vector<std::string_view> texts_;
};

}  // namespace reflectdiff
