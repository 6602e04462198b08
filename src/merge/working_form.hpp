#pragma once

#include "merge/decoded_grids.hpp"
#include "merge/table_numbering.hpp"

namespace reflectdiff {

/// The three files in the form in which their values can be merged: grids are decoded, and tables are numbered alike.
class WorkingForm {
public:
    WorkingForm(const MergeInputs& files, const Reflector& reflector)
        : WorkingForm(files, reflector, TableNumbering::is_needed(files, reflector)) {}

    [[nodiscard]] const MergeInputs& inputs() const { return tables_ ? tables_->inputs() : grids_.inputs(); }
    /// Nothing if the files number all their tables alike.
    [[nodiscard]] const std::optional<TableNumbering>& tables() const { return tables_; }

    /// Brings a merged file back to the form that the files came in.
    [[nodiscard]] TableNumbering::Restored restore(const Document& merged) const {
        TableNumbering::Restored restored = tables_ ? tables_->restore(merged) : TableNumbering::Restored{merged};
        restored.document = grids_.encode(restored.document);
        return restored;
    }

private:
    WorkingForm(const MergeInputs& files, const Reflector& reflector, bool tables_differ)
        : grids_(files, reflector, tables_differ ? DecodedGrids::Which::all : DecodedGrids::Which::changed) {
        if (tables_differ) tables_.emplace(grids_.inputs(), reflector);
    }

    DecodedGrids grids_;
    std::optional<TableNumbering> tables_;
};

}  // namespace reflectdiff
