#include "patch/compose_safeguards.hpp"

#include <algorithm>

namespace reflectdiff {
namespace {

std::vector<Condition> in_both(std::vector<Condition> first, const std::vector<Condition>& second) {
    std::erase_if(first, [&](const Condition& each) { return std::ranges::find(second, each) == second.end(); });
    return first;
}

/// Whether `edit` may change the value at `path`, or what that path leads to.
bool may_change(const ValueEdit& edit, std::span<const Step> path) {
    if (edit.empty()) return false;
    if (edit.replacement || edit.splice || path.empty()) return true;
    const Step& step = path[0];
    const bool is_comparable = edit.length ? step.kind == Step::Kind::index && !edit.rearranges()
                                           : step.kind == Step::Kind::glob ||
                                                 (step.kind == edit.entries[0].id.kind &&
                                                  KeyFields(step).names() == KeyFields(edit.entries[0].id).names());
    if (!is_comparable) return true;
    return std::ranges::any_of(edit.entries, [&](const EntryEdit& entry) {
        const bool is_on_path = edit.length                     ? entry.before.index == step.index
                                : step.kind == Step::Kind::glob ? matches_glob(step.name, entry.id.name)
                                                                : entry.id == step;
        return is_on_path && (entry.before.stored || entry.after.stored || may_change(entry.inner, path.subspan(1)));
    });
}

bool may_change_any(const ValueEdit& edit, const std::vector<Referents>& referents) {
    for (const Referents& group : referents) {
        for (const auto& id : group.ids) {
            for (const std::string& field : group.fields.empty() ? std::vector<std::string>{"."} : group.fields) {
                Path path = group.container;
                // An index reads as a key here, which no edit by index can be compared with: any such edit counts.
                path.push_back(group.step_to(id.first, false));
                std::ranges::copy(parse_key_field(field), std::back_inserter(path));
                if (may_change(edit, path)) return true;
            }
        }
    }
    return false;
}

void add_all(std::vector<Referents>& referents, const std::vector<Referents>& more) {
    for (const Referents& group : more) {
        const auto same = std::ranges::find_if(referents, [&](const Referents& each) {
            return each.container == group.container && each.key == group.key && each.fields == group.fields;
        });
        same == referents.end() ? referents.push_back(group) : same->ids.insert(group.ids.begin(), group.ids.end());
    }
}

}  // namespace

Boxed<Proof> joined_proof(const Boxed<Proof>& first, const Boxed<Proof>& second, FoundBy found_by) {
    const Proof one = first ? *first : Proof();
    const Proof two = second ? *second : Proof();
    if (one == two) return first;
    Proof joined{.tag = one.tag == two.tag ? one.tag : "", .marks = in_both(one.marks, two.marks)};
    if (one.by == Proof::By::traits && two.by == one.by && one.marks == two.marks)
        joined.traits = in_both(one.traits, two.traits);
    if (!joined.traits.empty()) {
        joined.by = Proof::By::traits;
    } else if (found_by == FoundBy::key && (one.by != Proof::By::address || two.by != one.by)) {
        throw CannotJoin();
    }
    return joined == Proof() ? Boxed<Proof>() : std::move(joined);
}

void join_list_safeguards(const ValueEdit& first, const ValueEdit& second, ValueEdit& joined) {
    if (!first.twins != !second.twins || !first.grid != !second.grid ||
        first.has_short_hashes() != second.has_short_hashes())
        throw CannotJoin();
    joined.is_numbered = first.is_numbered || second.is_numbered;
    if (first.twins) {
        if (first.twins->after != second.twins->before) throw CannotJoin();
        joined.twins = first.twins;
        joined.twins->after = second.twins->after;
        joined.twins->short_hashes.insert(second.twins->short_hashes.begin(), second.twins->short_hashes.end());
    }
    if (first.grid) {
        if (first.grid->field != second.grid->field || first.grid->new_width != second.grid->old_width)
            throw CannotJoin();
        joined.grid = ValueEdit::Grid{first.grid->field, first.grid->old_width, second.grid->new_width};
    }
}

void join_referents(EditStage& first, const EditStage& second) {
    if (first.new_reassigned != second.old_reassigned || may_change_any(first.root, second.old_referents) ||
        may_change_any(second.root, first.new_referents))
        throw CannotJoin();
    add_all(first.old_referents, second.old_referents);
    add_all(first.new_referents, second.new_referents);
    first.new_reassigned = second.new_reassigned;
}

}  // namespace reflectdiff
