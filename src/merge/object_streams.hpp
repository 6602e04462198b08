#pragma once

#include "base/hash_index.hpp"
#include "merge/triple.hpp"

namespace reflectdiff {

/// The objects of three files, paired by their ids. An object is a document with an id in its header.
class ObjectStreams {
public:
    /// Nothing unless each file is such objects alone, with no id twice.
    [[nodiscard]] static std::optional<ObjectStreams> of(const MergeInputs& files);

    [[nodiscard]] std::span<const Node> objects(Side side) const { return files_[side].root().children(); }
    /// From the object's marker to the next one.
    [[nodiscard]] std::string_view text_of(Side side, Index index) const;
    /// The text before the first marker.
    [[nodiscard]] std::string_view head_of(Side side) const;

    /// The base's index for the object with this id, or for a side's object; `no_index` if it has none.
    [[nodiscard]] Index find_in_base(std::string_view id) const { return base_ids_.first(hash_bytes(id)); }
    [[nodiscard]] Index source(Side side, Index index) const { return side == Side::base ? index : sources_[side][index]; }
    /// What an object of the base became on a side, and whether that has another text or is gone.
    [[nodiscard]] Index heir(Side side, Index base) const { return heirs_[side][base]; }
    [[nodiscard]] bool is_changed(Side side, Index base) const { return is_changed_[side][base]; }

private:
    ObjectStreams(MergeInputs files, HashIndex base_ids) : files_(std::move(files)), base_ids_(std::move(base_ids)) {}

    [[nodiscard]] bool pair(Side side);

    MergeInputs files_;
    HashIndex base_ids_;
    Three<std::vector<Index>> sources_{};
    Three<std::vector<Index>> heirs_{};
    Three<std::vector<bool>> is_changed_{};
};

}  // namespace reflectdiff
