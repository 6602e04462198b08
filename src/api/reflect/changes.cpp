#include "api/reflect/changes.hpp"

#include "api/diff_tree.hpp"
#include "api/internals.hpp"
#include "diff/walk.hpp"
#include "report/reports.hpp"

namespace reflectdiff::reflect {

using InnerChange = reflectdiff::Change;

struct Change::State {
    const InnerChange* change = nullptr;  ///< Null if nothing differs. The files of the two values keep it alive.
    std::optional<Value> before{};
    std::optional<Value> after{};
    std::shared_ptr<const State> parent{};
    std::optional<Step> step{};
    /// The `Some(...)` or newtype that was passed on the way to `change`, with the entry's own indices.
    const InnerChange* entry = nullptr;

    [[nodiscard]] Path path() const {
        Path steps = parent ? parent->path() : Path();
        if (step) steps.push_back(*step);
        return steps;
    }

    /// A Value looks through its wrappers, so a change inside them is shown as a change of that Value.
    void look_through_wrappers() {
        entry = change;
        const std::size_t wrappers =
            before && after ? std::min(Handles::of(*before).wrappers, Handles::of(*after).wrappers) : 0;
        for (std::size_t level = 0; level < wrappers && change && change->op == InnerChange::Op::descend; ++level)
            change = &change->children.front();
    }

    /// An abridged map, unlike a list, does not hold the places of the entries that it lacks.
    [[nodiscard]] bool has_indices() const {
        return parent && !(Handles::of(*parent->before).node().is_abridged() && parent->before->kind() == Kind::map);
    }

    [[nodiscard]] bool swaps_variant() const {
        return change->op == InnerChange::Op::replace &&
               is_variant_swap(Handles::of(*before).open, Handles::of(*after).open);
    }
};

namespace {

std::optional<Value> unless_abridged(const std::optional<Value>& value) {
    return value && Handles::of(*value).node().is_abridged() ? std::nullopt : value;
}

std::optional<std::size_t> known_index(Index index) {
    return index == no_index ? std::nullopt : std::optional<std::size_t>(index);
}

void collect_leaves(const Change& change, std::vector<Change>& leaves) {
    const std::vector<Change> children = change.children();
    if (children.empty() && change.op() != Change::Op::no_change) leaves.push_back(change);
    for (const Change& child : children) collect_leaves(child, leaves);
}

}  // namespace

Change changes_of(std::shared_ptr<const Comparison> comparison) {
    struct Owner {
        explicit Owner(std::shared_ptr<const Comparison> its) : comparison(std::move(its)), shown(*comparison) {}

        std::shared_ptr<const Comparison> comparison;
        ShownComparison shown;
    };
    const auto owner = std::make_shared<const Owner>(std::move(comparison));
    const Comparison& compared = *owner->comparison;
    const auto root_in = [&](const Document& document, const InnerValue& root) {
        return Handles::root(std::make_shared<const TypedFile>(TypedFile{document, compared.reflector, owner}), root);
    };
    Handles::ChangeState root{.change = compared.changes().total() > 0 ? owner->shown.change() : nullptr,
                              .before = root_in(compared.before, owner->shown.old_root()),
                              .after = root_in(compared.after, compared.new_root())};
    root.look_through_wrappers();
    return Handles::wrap(std::make_shared<const Handles::ChangeState>(std::move(root)));
}

Change changes_of(const Diff& diff) {
    return changes_of(Internals::comparison_of(diff));
}

Change::Op Change::op() const {
    if (!state_->change) return Op::no_change;
    return state_->swaps_variant() ? Op::modified : public_op(state_->change->op);
}

Kind Change::kind() const {
    if (state_->change && state_->swaps_variant()) return Kind::enumeration;
    return (state_->before ? state_->before : state_->after)->kind();
}

std::string Change::path() const {
    return to_string(state_->path());
}

std::string Change::name() const {
    return (state_->before ? state_->before : state_->after)->name();
}

std::optional<std::size_t> Change::old_index() const {
    return state_->has_indices() ? known_index(state_->entry->old_index) : std::nullopt;
}

std::optional<std::size_t> Change::new_index() const {
    return state_->has_indices() ? known_index(state_->entry->new_index) : std::nullopt;
}

bool Change::is_derived() const {
    return state_->change && state_->change->weight == Weight::derived;
}

std::optional<Value> Change::old_value() const {
    return unless_abridged(state_->before);
}

std::optional<Value> Change::new_value() const {
    return unless_abridged(state_->after);
}

std::vector<Change> Change::children() const {
    std::vector<Change> children;
    if (!state_->change || state_->change->op != InnerChange::Op::descend) return children;
    const ChildSteps steps(*state_->change);
    for (const InnerChange& child : state_->change->children) {
        if (!is_reported(child)) continue;
        State inner{.change = &child, .parent = state_, .step = steps(child)};
        if (child.before) inner.before = (*state_->before)[child.old_index];
        if (child.after) inner.after = (*state_->after)[child.new_index];
        inner.look_through_wrappers();
        children.push_back(Change(std::make_shared<const State>(std::move(inner))));
    }
    return children;
}

std::optional<Change> Change::find(std::string_view name) const {
    for (Change& child : children()) {
        if (child.name() == name) return std::move(child);
    }
    return std::nullopt;
}

std::vector<Change> Change::leaves() const {
    std::vector<Change> leaves;
    collect_leaves(*this, leaves);
    return leaves;
}

}  // namespace reflectdiff::reflect
