#include "merge/triple.hpp"

#include <algorithm>

#include "diff/differ.hpp"

namespace reflectdiff {
namespace {

bool merges_only_whole(const Value& value) {
    if (is_wrapper(value.node())) return false;
    if (value.get(&Attributes::opaque) || value.get(&Attributes::whole)) return true;
    for (std::size_t i = 0; value.node().is_map() && !value.is_bare() && i < value.size(); ++i) {
        if (value.child(i).get(&Attributes::binds)) return true;
    }
    return false;
}

}  // namespace

std::string_view name_of(Side side) {
    return Three<std::string_view>{"base", "ours", "theirs"}[side];
}

bool are_streams(const MergeInputs& inputs) {
    return compare_as_streams(inputs.ours, inputs.theirs, &inputs.base);
}

Triple roots_of(const MergeInputs& inputs, const Reflector& reflector) {
    const auto root = [&](const Document& file) { return reflector.unfiltered_root(file.root(are_streams(inputs))); };
    Triple triple{root(inputs.base), root(inputs.ours), root(inputs.theirs)};
    // Where both sides added the file, each added all of its entries.
    if (triple.base.node().shape() == Shape::absent && triple.ours.node().is_container() &&
        triple.theirs.node().shape() != Shape::absent && !triple.ours.reading().variant) {
        triple.base = emptied(triple.ours);
    }
    return triple;
}

Value emptied(const Value& container) {
    static const std::array<Node, 2> empty{Node::container(Syntax::json, Shape::list, Form::bracketed, "[]", {}),
                                           Node::container(Syntax::json, Shape::map, Form::bracketed, "{}", {})};
    return container.with_node(empty.at(container.node().is_map() ? 1 : 0));
}

bool has_common_entries(const Triple& triple) {
    const auto& [base, ours, theirs] = triple;
    return base.node().is_container() && same_type(base, ours) && same_type(base, theirs) && same_type(ours, theirs) &&
           !merges_only_whole(ours) && !merges_only_whole(theirs);
}

}  // namespace reflectdiff
