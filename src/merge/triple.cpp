#include "merge/triple.hpp"

#include <algorithm>

#include "diff/differ.hpp"

namespace reflectdiff {

bool Triple::are_streams(const MergeInputs& inputs) {
    const auto is_stream = [](const Document* file) { return file->root().form() == Form::stream; };
    return std::ranges::any_of(std::array{&inputs.base, &inputs.ours, &inputs.theirs}, is_stream) &&
           inputs.ours.holds_documents() && inputs.theirs.holds_documents();
}

Triple Triple::of(const MergeInputs& inputs, const Reflector& reflector) {
    const auto root = [&](const Document& file) { return reflector.root(file.root(are_streams(inputs))); };
    Triple triple{root(inputs.base), root(inputs.ours), root(inputs.theirs)};
    // Where both sides added the file, each added all of its entries.
    static const std::array<Node, 2> empty{Node::container(Syntax::json, Shape::list, Form::bracketed, "[]", {}),
                                           Node::container(Syntax::json, Shape::map, Form::bracketed, "{}", {})};
    if (triple.base.node().shape() == Shape::absent && triple.ours.node().is_container() &&
        triple.theirs.node().shape() != Shape::absent && !triple.ours.reading().variant) {
        triple.base = triple.ours.with_node(empty.at(triple.ours.node().is_map() ? 1 : 0));
    }
    return triple;
}

bool Triple::has_common_entries() const {
    return base.node().is_container() && same_type(base, ours) && same_type(base, theirs) && same_type(ours, theirs) &&
           !base.get(&Attributes::opaque);
}

bool are_equal(const Value& a, const Value& b) {
    const DiffResult result = diff_values(a, b);
    return !result.change;
}

Descent::Descent(const Value& base, const Value& side) : heirs(base.size(), no_index) {
    Hasher hasher(base.node().syntax() == side.node().syntax());
    alignment = align(base, side, hasher, are_equal);
    for (Index j = 0; j < alignment.sources.size(); ++j) {
        if (source(j) != no_index) heirs[source(j)] = j;
    }
}

bool Descent::has_moves() const {
    for (std::size_t j = 0; j < alignment.sources.size(); ++j) {
        if (moved(j)) return true;
    }
    return false;
}

}  // namespace reflectdiff
