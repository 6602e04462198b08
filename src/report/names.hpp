#pragma once

#include <unordered_map>

#include "diff/entities/renumbering.hpp"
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

/// Whether the entry at `step` of this container is a thing that may have a name of its own.
[[nodiscard]] bool may_have_name(const Value& container, const Step& step);

/// What a report calls the source of its types: `schema` if the user named it, `preset` if it was recognised.
[[nodiscard]] std::string_view origin_of(const Reflector& reflector);

/// A finished text or JSON report with the old file's ids in place of their stand-ins, escaped like all else in it.
[[nodiscard]] std::string with_real_ids(std::string report, const Renumbering& renumbering);

}  // namespace reflectdiff
