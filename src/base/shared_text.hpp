#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

namespace reflectdiff {

/// Bytes that two versions of a text have in common.
struct SharedStretch {
    std::size_t old_begin = 0;
    std::size_t new_begin = 0;
    std::size_t size = 0;

    [[nodiscard]] std::size_t old_end() const { return old_begin + size; }
    [[nodiscard]] std::size_t new_end() const { return new_begin + size; }
};

/// The long stretches that the texts share, in the order of both. It takes linear time, and on nearly equal texts about
/// as long as comparing them does. Changes that are close together come out as one, and what moved is not found.
[[nodiscard]] std::vector<SharedStretch> find_shared_stretches(std::string_view before, std::string_view after);

}  // namespace reflectdiff
