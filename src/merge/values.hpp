#pragma once

#include <map>

#include "patch/carrier.hpp"
#include "merge/order.hpp"
#include "reflect/trail.hpp"

namespace reflectdiff {

/// For each id space whose ids are indices, the merged list's entries.
using IndexOrders = std::map<std::string, std::vector<Origin>>;

/// Merges the values of three files into ours' text, giving every conflict to one side.
class ValueMerger {
public:
    ValueMerger(const MergeInputs& inputs, const Reflector& reflector, Side winner);

    [[nodiscard]] Document run();
    [[nodiscard]] const std::vector<Diagnostic>& conflicts() const { return conflicts_; }
    [[nodiscard]] const IndexOrders& orders() const { return orders_; }

private:
    struct Containers;

    Revision merge(const Triple& triple, const Trail& trail, EntryRef theirs);
    Revision merge_entries(const Triple& triple, const Trail& trail);
    std::vector<Index> find_twins(const Containers& containers) const;
    std::vector<Origin> choose_order(const Containers& containers, const OrderMerger& merger);
    void settle_rival_replacements(const Containers& containers, const OrderMerger& merger, std::vector<Origin>& order);
    bool survives(const Containers& containers, const Origin& entry);
    Revision revision_for(const Containers& containers, const std::vector<Origin>& order);
    /// Records a conflict at a node of that `side`, and says whether theirs wins it.
    bool conflict(const Node& node, const Trail& trail, const std::string& message, Side side = Side::ours);
    [[nodiscard]] Revision take_theirs(const Node& theirs, EntryRef entry) const;

    const MergeInputs& inputs_;
    const Reflector& reflector_;
    Side winner_;
    Carrier carrier_;
    LineIndex our_lines_;
    LineIndex their_lines_;
    std::vector<Diagnostic> conflicts_;
    IndexOrders orders_;
};

}  // namespace reflectdiff
