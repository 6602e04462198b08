#pragma once

#include <unordered_map>

#include "merge/triple.hpp"

namespace reflectdiff {

/// Copies of the three files in which each encoded grid is a plain list, so that it merges cell by cell.
class DecodedGrids {
public:
    enum class Which : std::uint8_t { changed, all };

    /// A grid that is damaged, or past the limit of cells, stays as it is.
    DecodedGrids(const MergeInputs& files, const Reflector& reflector, Which which);

    [[nodiscard]] const MergeInputs& inputs() const { return inputs_; }

    /// Turns the lists of a merged file into strings again. Cells that a file already had get its very text, since a
    /// compressor may have many ways to write them.
    [[nodiscard]] Document encode(const Document& merged) const;

private:
    struct KnownText {
        std::string_view in_base;
        std::string_view preferred;
    };

    void remember(Side side, Hash key, const Node& string);
    [[nodiscard]] std::string spelled(const std::string& base64, const Dialect& dialect) const;

    const Reflector& reflector_;
    MergeInputs files_;
    MergeInputs inputs_;
    std::unordered_map<Hash, KnownText> texts_;  ///< By the path, the layout and the cells.
    bool has_plain_strings_ = false;
    bool escapes_slashes_ = false;
};

}  // namespace reflectdiff
