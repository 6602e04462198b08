#pragma once

#include <array>

#include "merge/merge.hpp"

namespace reflectdiff {

inline constexpr std::array all_files{Side::base, Side::ours, Side::theirs};
inline constexpr std::array ours_and_theirs{Side::ours, Side::theirs};

[[nodiscard]] constexpr Side opposite(Side side) {
    return side == Side::ours ? Side::theirs : Side::ours;
}

/// `base`, `ours` or `theirs`.
[[nodiscard]] std::string_view name_of(Side side);

/// One value in the three files.
using Triple = Three<Value>;

/// An entry of a merged container, by its index in each file. It is `no_index` in a file that lacks the entry.
struct Origin {
    Index ours = no_index;
    Index theirs = no_index;
    Index base = no_index;

    [[nodiscard]] Index operator[](Side side) const {
        return side == Side::base ? base : side == Side::ours ? ours : theirs;
    }
    [[nodiscard]] bool is_in(Side side) const { return (*this)[side] != no_index; }
};

/// Whether any file has several documents, so that all count as lists of them.
[[nodiscard]] bool are_streams(const MergeInputs& inputs);

[[nodiscard]] Triple roots_of(const MergeInputs& inputs, const Reflector& reflector);

/// What the base is taken to have had where both sides added this container.
[[nodiscard]] Value emptied(const Value& container);

/// Whether all three are containers of one type, whose entries can be merged one by one.
[[nodiscard]] bool has_common_entries(const Triple& triple);

}  // namespace reflectdiff
