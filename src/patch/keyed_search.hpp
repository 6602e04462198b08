#pragma once

#include <unordered_set>

#include "patch/script.hpp"

namespace reflectdiff {

/// Finds the entries that an edit by key is meant for, in a file whose ids may name other things. If the patch edits
/// the orc, which was entity 1, and here 1 is the hero and 2 the only orc, the edit goes to 2.
class KeyedSearch {
public:
    /// `sample` is any step of the edit.
    KeyedSearch(const Node& container, const Step& sample) : container_(container), key_(sample), marks_(container) {}

    struct Result {
        std::optional<std::size_t> index;
        std::string doubt{};  ///< Why the edit must be refused, although an entry is there.
    };
    /// `under_key` is the entry that has the edit's key. No entry is given out twice.
    [[nodiscard]] Result find(const EntryEdit& entry, std::optional<std::size_t> under_key);

private:
    [[nodiscard]] Result search(const EntryEdit& entry, std::optional<std::size_t> under_key);
    [[nodiscard]] bool is_proved(const EntryEdit& entry, std::size_t index);

    const Node& container_;
    KeyFields key_;
    MarkIndex marks_;
    std::optional<std::unordered_set<ShortHash>> short_hashes_;
    std::unordered_set<std::size_t> taken_;
};

}  // namespace reflectdiff
