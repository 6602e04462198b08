// Compares two objects: writes them side by side without what their long containers share, runs the differ on that,
// and then puts the elements of each abridged list back at their true indices, so that reports and patches need not
// know. See list_abridger.hpp.
#include <algorithm>
#include <numeric>

#include "api/describe/list_abridger.hpp"
#include "api/describe/object_text.hpp"
#include "api/internals.hpp"
#include "api/reflect/handles.hpp"

namespace reflectdiff::describe_detail {
namespace {

constexpr std::array side_names{"<old object>", "<new object>"};

/// The containers that were abridged, and the structs that lead to them from the root.
struct Abridgements {
    std::optional<AbridgedList> list{};
    bool is_map = false;
    std::vector<std::pair<std::size_t, Abridgements>> members{};  ///< By position.

    [[nodiscard]] bool empty() const { return !list && !is_map && members.empty(); }
};

class AbridgingWriter final : public PairWriter {
public:
    explicit AbridgingWriter(const Type& root) : levels_{{&root}} {}

    Writer& writer(Side side) override { return texts_[side == Side::before ? 0 : 1]; }

    void begin_struct() override {
        for (ObjectText& text : texts_) text.begin_map();
        levels_.emplace_back();
    }

    void member(std::string_view name) override {
        for (ObjectText& text : texts_) text.key(name);
        end_member();
        Level& structure = levels_[levels_.size() - 2];
        levels_.back().type = structure.type->resolved().fields[structure.members_begun++].type;
    }

    void end_struct() override {
        for (ObjectText& text : texts_) text.end_map();
        end_member();
        levels_.pop_back();
    }

    void long_lists(const ListPair& lists) override {
        const std::optional<AbridgedList>& list = levels_.back().found.list = abridge(lists, *levels_.back().type);
        for (const Side side : {Side::before, Side::after}) {
            std::vector<std::size_t> indices(list ? 0 : lists.size(side));
            std::iota(indices.begin(), indices.end(), 0);
            if (list)
                std::ranges::transform(list->kept[side == Side::before ? 0 : 1], std::back_inserter(indices),
                                       &KeptElement::index);
            writer(side).begin_list();
            lists.write(writer(side), side, indices);
            writer(side).end_list();
        }
    }

    void abridged_maps() override { levels_.back().found.is_map = true; }

    [[nodiscard]] const Abridgements& abridgements() const { return levels_.front().found; }
    [[nodiscard]] Document finish(std::size_t side) {
        // Whatever remains of an abridged object is going to be opened.
        return abridgements().empty() ? texts_[side].parse(side_names[side])
                                      : texts_[side].build_nodes(side_names[side]);
    }

private:
    /// A value that is being written, inside all those before it.
    struct Level {
        const Type* type = nullptr;
        std::size_t members_begun = 0;
        Abridgements found{};
    };

    void end_member() {
        Level& structure = levels_[levels_.size() - 2];
        Level member = std::exchange(levels_.back(), {});
        if (!member.found.empty())
            structure.found.members.emplace_back(structure.members_begun - 1, std::move(member.found));
    }

    std::array<ObjectText, 2> texts_{ObjectText(ObjectText::Tokens::noted), ObjectText(ObjectText::Tokens::noted)};
    std::vector<Level> levels_;
};

/// The change of a struct's member; null if it has none.
template <class AnyChange>
AnyChange* change_of_member(AnyChange* structure, std::size_t position) {
    if (!structure) return nullptr;
    const auto found = std::ranges::find(structure->children, position, &Change::old_index);
    return found == structure->children.end() ? nullptr : &*found;
}

bool explains(const Change* change, const Abridgements& abridgements) {
    if (!change) return true;
    if (abridgements.list) return abridgements.list->is_explained_by(*change);
    return change->op == Change::Op::descend && std::ranges::all_of(abridgements.members, [&](const auto& member) {
               return explains(change_of_member(change, member.first), member.second);
           });
}

/// One side of the comparison with each kept element at its true index. A list that did not change stays empty.
Node widened(const Node& node, const Abridgements& abridgements, const Change* change, std::size_t side, Arena& arena) {
    if (abridgements.list && change) {
        std::vector<Index> indices;
        std::ranges::transform(abridgements.list->kept[side], std::back_inserter(indices), &KeptElement::index);
        return node.spread_out(indices, abridgements.list->sizes[side], arena);
    }
    std::vector<Node> children(node.children().begin(), node.children().end());
    for (const auto& [position, inside] : abridgements.members)
        children[(2 * position) + 1] =
            widened(node.value(position), inside, change_of_member(change, position), side, arena);
    Node wide = node.with_children(arena.keep(std::move(children)), arena);
    wide.mark_abridged();
    return wide;
}

/// Gives a change the true indices, and points it into the widened nodes.
void widen(Change& change, const Abridgements& abridgements, const Node& before, const Node& after) {
    change.before = &before;
    change.after = &after;
    for (const auto& [position, inside] : abridgements.members) {
        if (Change* member = change_of_member(&change, position))
            widen(*member, inside, before.value(position), after.value(position));
    }
    if (!abridgements.list) return;
    const auto true_index = [&list = *abridgements.list](std::size_t side, Index index) {
        if (index == no_index) return index;
        return index < list.kept[side].size() ? list.kept[side][index].index : static_cast<Index>(list.sizes[side]);
    };
    for (Change& child : change.children) {
        child.old_index = true_index(0, child.old_index);
        child.new_index = true_index(1, child.new_index);
        child.gap = true_index(0, child.gap);
    }
}

/// Objects fit their schema as they are, so unlike files they are not checked against it.
Comparison compare_unchecked(const Document& before, const Document& after,
                             std::shared_ptr<const Reflector> reflector) {
    Comparison comparison{before.source(), after.source(), before, after, std::move(reflector)};
    DiffResult result = diff_values(comparison.old_root(), comparison.new_root());
    comparison.change = std::move(result.change);
    comparison.shortest = result.shortest;
    return comparison;
}

/// Nothing if the differ might find other changes in the whole objects.
std::optional<Comparison> compare_abridged(const ObjectPair& objects,
                                           const std::shared_ptr<const Reflector>& reflector) {
    AbridgingWriter writer(*reflector->root_type);
    objects.write_both(writer);
    const Document before = writer.finish(0);
    Comparison comparison = compare_unchecked(before, writer.finish(1), reflector);
    const Abridgements& abridgements = writer.abridgements();
    if (abridgements.empty()) return comparison;
    Change* const change = comparison.change ? &*comparison.change : nullptr;
    if (!explains(change, abridgements)) return std::nullopt;
    const auto widen_side = [&](const Document& file, std::size_t side) {
        return Document::of_nodes(file.source(), [&](Arena& arena) {
            arena.adopt(std::make_shared<Document>(file));
            return widened(file.root(), abridgements, change, side, arena);
        });
    };
    comparison.before = widen_side(comparison.before, 0);
    comparison.after = widen_side(comparison.after, 1);
    if (change) widen(*change, abridgements, comparison.before.root(), comparison.after.root());
    return comparison;
}

}  // namespace

Diff diff_objects(const ObjectPair& objects, const reflect::Schema& schema, bool exactly) {
    const LoadedSchema& loaded = reflect::Handles::of(schema);
    const std::shared_ptr<const Reflector> reflector = exactly ? loaded.lossless_reflector() : loaded.reflector();
    // Matching entities, and guarding the references to them, takes all of both objects.
    const bool needs_all =
        reflector->root_type->reaches_definitions || reflector->root_type->reachable_features.has(Feature::table);
    std::optional<Comparison> comparison = needs_all ? std::nullopt : compare_abridged(objects, reflector);
    if (!comparison) {
        const Document before =
            document_of([&](Writer& writer) { objects.write_one(writer, Side::before); }, side_names[0]);
        const Document after =
            document_of([&](Writer& writer) { objects.write_one(writer, Side::after); }, side_names[1]);
        comparison = needs_all ? compare(before, after, reflector) : compare_unchecked(before, after, reflector);
    }
    return Internals::wrap(std::move(*comparison));
}

}  // namespace reflectdiff::describe_detail
