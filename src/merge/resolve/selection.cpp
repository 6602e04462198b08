#include "merge/resolve/selection.hpp"

#include <algorithm>

namespace reflectdiff::resolve {
namespace {

bool is_found_by(const Step& step, const Fork& fork) {
    if (step == fork.step) return true;
    return std::ranges::any_of(ours_and_theirs, [&](Side side) {
        const EntryRef entry = fork.entry(side);
        if (!entry.container) return false;
        if (entry.container->is_map())
            return step.kind == Step::Kind::glob && matches_glob(step.name, entry.container->key(entry.index).text());
        if (step.kind == Step::Kind::index) return side == fork.holder() && step.index == entry.index;
        if (step.kind != Step::Kind::where) return step.kind == Step::Kind::any_index;
        // Elements with one key are told apart by `nth`, which has been compared above.
        const bool names_by_key = fork.step.kind == Step::Kind::where && fork.step.where == step.where;
        return !names_by_key && KeyFields(step).step_for(entry.container->value(entry.index)) == step;
    });
}

void select(const Fork& fork, std::span<const Step> pattern, std::vector<bool>& selected) {
    if (pattern.empty()) {
        // The path of a conflict about order finds only that, so that it can be settled alone.
        const std::size_t end = fork.is_part() ? fork.number + 1 : fork.end;
        for (std::size_t number = fork.number; number < end; ++number) selected[number] = true;
        return;
    }
    if (pattern.front().kind == Step::Kind::any_depth) {
        select(fork, pattern.subspan(1), selected);
        for (const Fork* inner : fork.inner) select(*inner, pattern, selected);
        return;
    }
    for (const Side side : ours_and_theirs) {
        if (fork.kind == Fork::Kind::whole && fork.values[side] && find_at(fork.values[side]->node(), pattern))
            selected[fork.number] = true;
    }
    for (const Fork* inner : fork.inner) {
        if (is_found_by(pattern.front(), *inner)) select(*inner, pattern.subspan(1), selected);
        // Paths look through RON's `Some(x)`.
        if (is_wrapper(fork.values.ours->node())) select(*inner, pattern, selected);
    }
}

}  // namespace

std::vector<bool> parts_at(const Forks& forks, const Path& pattern) {
    std::vector<bool> selected(forks.all().size());
    select(forks.root(), pattern, selected);
    return selected;
}

bool is_named(const ConflictPart& part, std::string_view name) {
    const std::string whole = part.name();
    if (name.empty() || !whole.starts_with(name)) return false;
    const std::string_view rest = std::string_view(whole).substr(name.size());
    if (rest.empty() || rest.starts_with(" > ")) return true;
    if (name.size() < part.object.size()) return rest.starts_with('/');
    return rest.size() < part.property.size() && (rest.starts_with('.') || rest.starts_with('['));
}

}  // namespace reflectdiff::resolve
