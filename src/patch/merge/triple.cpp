#include "patch/merge/triple.hpp"

#include <algorithm>

#include "diff/differ.hpp"

namespace reflectdiff {

Triple Triple::of(const MergeInputs& inputs, const Reflector& reflector) {
    const std::array files{&inputs.base, &inputs.ours, &inputs.theirs};
    const auto is_stream = [](const Document* file) { return file->root().form() == Form::stream; };
    const auto can_be_stream = [&](const Document* file) {
        return is_stream(file) || (!file->root().is_list() && file->root().shape() != Shape::absent);
    };
    const bool as_streams =
        std::ranges::any_of(files, is_stream) && can_be_stream(&inputs.ours) && can_be_stream(&inputs.theirs);
    const auto root = [&](const Document& file) {
        return reflector.root(as_streams && !file.root().is_list() ? file.stream() : file.root());
    };
    Triple triple{root(inputs.base), root(inputs.ours), root(inputs.theirs)};
    // Where both sides added the file, each added all of its entries.
    static const std::array<Node, 2> empty{Node::container(Syntax::json, Shape::list, Form::bracketed, "[]", {}),
                                           Node::container(Syntax::json, Shape::map, Form::bracketed, "{}", {})};
    if (triple.base.node().shape() == Shape::absent && triple.ours.node().is_container() &&
        !triple.ours.reading().variant) {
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
