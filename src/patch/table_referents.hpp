#pragma once

#include "patch/references.hpp"
#include "reflect/tables.hpp"
#include <set>

namespace reflectdiff {

/// What one side of a patch relies on in the file's tables. A patch that paints the tile 9 needs 9 to be lava in the
/// file that it is applied to. One that makes lava 5 is right only if it has seen every 9.
class TableReferents {
public:
    /// Notes a value that the patch takes out or puts in.
    void add_value(const Node& value) { texts_.push_back(value.source()); }
    /// Notes a container of the old file in which the patch edits something.
    void add_container(const Node& container) {
        if (edited_.empty() || edited_.back() != container.source().data()) edited_.push_back(container.source().data());
    }
    /// Call this once all are noted. `root` is the file on this side of the patch.
    void find_touched_tables(const Value& root);

    /// `other` is the other side.
    [[nodiscard]] std::vector<Referents> finish(const Value& root, const TableReferents& other) const;

private:
    [[nodiscard]] bool is_in_a_value(std::string_view text) const;
    [[nodiscard]] std::set<std::size_t> entries_named(const Table& table, const Table& holder_of_uses) const;

    std::vector<std::string_view> texts_;
    std::vector<const char*> edited_;
    std::vector<Table> touched_;
};

}  // namespace reflectdiff
