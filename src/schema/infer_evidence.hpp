#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <unordered_set>
#include <vector>

#include "syntax/document.hpp"

/// The guesses behind schema inference. A wrong one makes a schema less apt, but never one that the samples do not fit.
namespace reflectdiff::inference {

/// All the values that the samples have at one place, and that so need one type.
using Column = std::vector<const Node*>;

template <typename Test>
[[nodiscard]] bool all(const Column& column, Test test) {
    return std::ranges::all_of(column, [&](const Node* node) { return test(*node); });
}

template <typename Test>
[[nodiscard]] bool any(const Column& column, Test test) {
    return std::ranges::any_of(column, [&](const Node* node) { return test(*node); });
}

[[nodiscard]] Column values_of(const Column& containers);
[[nodiscard]] Column values_at(const Column& containers, std::size_t index);
[[nodiscard]] Column keys_of(const Column& maps);

/// The values under one key, or of one variant.
struct Group {
    std::string_view name;
    Column values{};
    std::size_t owners = 0;  ///< How many of the maps have the key.
};

/// In the order of first appearance.
[[nodiscard]] std::vector<Group> group_by_key(const Column& maps);

/// The variants, each with its whole values; nothing unless the column reads as an enum.
[[nodiscard]] std::optional<std::vector<Group>> group_by_variant(const Column& column, std::string_view place);

/// Whether the map has entries, and every key is a Rust type path.
[[nodiscard]] bool is_type_map(const Node& node);

/// Whether the keys of these maps are fields rather than data.
[[nodiscard]] bool are_structs(const Column& maps);

/// A field that tells the elements of each list apart; empty if there is none.
[[nodiscard]] std::string_view key_field(const Column& lists);

/// If the lists under `field` hold more structs like these, as the children in a tree do: all of them, at any depth.
[[nodiscard]] std::optional<Column> whole_trees(const Column& structs, const Group& field);

/// `spawn_points` as `SpawnPoints`, and as `spawn_point`.
[[nodiscard]] std::string camel_case(std::string_view place);
[[nodiscard]] std::string singular(std::string_view place);

/// The field of the samples' roots that holds their entities, where one evidently does.
class Entities {
public:
    explicit Entities(std::span<const Document> samples);

    /// Whether these are the containers of the entities, and the field that holds an id if they are lists.
    [[nodiscard]] bool defined_by(const Column& column) const { return !column.empty() && column == containers_; }
    [[nodiscard]] std::string_view key() const { return key_; }

    /// Whether each value is an id of its own sample, and that is unlikely to be chance.
    [[nodiscard]] bool referred_to_by(const Column& scalars, std::string_view place) const;

private:
    bool adopt(const Group& field);

    std::span<const Document> samples_;
    Column containers_;
    std::string_view key_;
    Column own_ids_;                                         ///< Where the entities state their ids.
    std::vector<std::unordered_set<std::string_view>> ids_;  ///< For each sample.
};

}  // namespace reflectdiff::inference
