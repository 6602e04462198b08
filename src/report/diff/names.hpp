#pragma once

#include <map>
#include <unordered_map>

#include "reflect/value.hpp"

namespace reflectdiff {

/// The names of a document's entities. The index of ids is built when a reference first needs it.
class Names {
public:
    explicit Names(const Value& root) : root_(root) {}

    /// The name of an entry of a container, or of its owner; empty if it has none.
    [[nodiscard]] std::string of_entry(const Value& container, std::size_t index);
    /// The name of the entity that a scalar refers to; empty if it is no reference, or that has none.
    [[nodiscard]] std::string of_target(const Value& reference);

private:
    struct Entry {
        std::size_t container;
        std::size_t index;
    };
    [[nodiscard]] const Entry* find(const std::string& space, std::string_view id);

    Value root_;
    bool is_indexed_ = false;
    std::vector<Value> containers_;
    std::unordered_map<Hash, Entry> entries_;
};

}  // namespace reflectdiff
