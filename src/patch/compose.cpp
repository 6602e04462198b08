// Joins two patches into one with no file at hand. The first turns A into B and the second B into C, but neither holds
// all of B: each knows only the entries that it touches.
//
//     first:   hp 10 -> 7,  insert "bow" at items[0]
//     second:  hp 7 -> 3,   delete "bow" at items[0],  items[2] "axe" -> "saw"
//     joined:  hp 10 -> 3,  items[1] "axe" -> "saw"
//
// Edits of one entry are found by its key, or by its index in B, which is then translated to its index in A. They are
// joined rather than kept in a row, so that a long chain of patches is no larger than its net change. Where the two
// address one list in different ways, or were made from different saves of it, joining would need a guess. The patch
// then keeps both, as stages that run in turn.
#include "patch/compose.hpp"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "base/text.hpp"
#include "patch/compose_safeguards.hpp"
#include "patch/edit_resolver.hpp"
#include "syntax/edit/layout.hpp"
#include "syntax/edit/revise.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff {
namespace {

/// The syntax of the first value in the edit that plain JSON could not carry.
std::optional<DialectId> source_dialect(const ValueEdit& edit) {
    if (edit.replacement && edit.replacement->after.kind == StoredValue::Kind::source)
        return edit.replacement->after.dialect;
    for (const EntryEdit& entry : edit.entries) {
        const Boxed<StoredEntry>& stored = entry.after.stored;
        if (stored && (stored->key || stored->value.kind == StoredValue::Kind::source))
            return stored->key ? stored->key->dialect : stored->value.dialect;
        if (const std::optional<DialectId> syntax = source_dialect(entry.inner)) return syntax;
    }
    return std::nullopt;
}

bool is_idle(const EntryEdit& entry) {
    return !entry.leaves() && !entry.arrives() && entry.inner.empty();
}

/// The entry that `behind` has become once `edit` is made: entries that leave are skipped, and those that arrive
/// right there are passed.
class Neighbours {
public:
    Neighbours(const ValueEdit& edit, EntrySide EntryEdit::* from, EntrySide EntryEdit::* to) {
        for (const EntryEdit& entry : edit.entries) {
            if ((entry.*from).stored || entry.moves) leavers_[full_hash(entry.id)] = &(entry.*from).behind;
            if ((entry.*to).stored || entry.moves) followers_[key_of((entry.*to).behind)] = &entry.id;
        }
    }

    [[nodiscard]] std::optional<Step> operator()(std::optional<Step> behind) const {
        for (std::size_t left = leavers_.size(); left > 0 && leavers_.contains(key_of(behind)); --left)
            behind = *leavers_.at(key_of(behind));
        for (std::size_t left = followers_.size(); left > 0 && followers_.contains(key_of(behind)); --left)
            behind = *followers_.at(key_of(behind));
        return behind;
    }

private:
    static Hash key_of(const std::optional<Step>& step) { return step ? full_hash(*step) : 0; }

    std::unordered_map<Hash, const std::optional<Step>*> leavers_;
    std::unordered_map<Hash, const Step*> followers_;
};

class Composer {
public:
    explicit Composer(std::string layout) : layout_(std::move(layout)) {}

    ValueEdit join(const ValueEdit& first, const ValueEdit& second) {
        if (first.empty() || second.empty()) return first.empty() ? second : first;
        if (!first.replacement && !second.replacement) {
            if (first.splice || second.splice || first.length.has_value() != second.length.has_value()) throw CannotJoin();
            return first.length ? join_by_index(first, second) : join_by_key(first, second);
        }
        if (first.replacement)
            return replacement(first.replacement->before, value_after(second, first.replacement->after));
        return replacement(value_before(first, second.replacement->before), second.replacement->after);
    }

private:
    static ValueEdit replacement(StoredValue before, StoredValue after) {
        // Only within one syntax does a tag count, and plain JSON stands for a value of any syntax that has none.
        const auto is_plain = [](const StoredValue& stored) {
            return stored.kind != StoredValue::Kind::source || fits_json(stored.parse().root());
        };
        if (same_value(before, after) && is_plain(before) == is_plain(after)) return {};
        return {.replacement = ValueEdit::Replacement{std::move(before), std::move(after)}};
    }

    [[noreturn]] void refuse(std::string message) const {
        throw Misfit(Diagnostic{.message = "the patches do not follow each other: " + std::move(message),
                                .path = to_string(path_)});
    }

    void expect_same(const StoredValue& left, const StoredValue& expected) const {
        if (!same_value(left, expected))
            refuse("one leaves " + abbreviate(left.text, 60) + " where the next expects " +
                   abbreviate(expected.text, 60));
    }

    [[nodiscard]] StoredValue edited(const StoredValue& stored, const ValueEdit& edit) const {
        if (edit.empty()) return stored;
        const Document parsed = stored.parse();
        const Node value = stored.value_in(parsed);
        const EditStage stage{.root = edit, .layout = layout_};
        EditResolver resolver(parsed, stage, [] { return false; });
        const Revision revision = resolver.resolve(value);
        if (!resolver.misfits().empty()) throw CannotJoin();
        if (stored.kind == StoredValue::Kind::source) {
            // An object is read as the one document of a stream.
            const Document revised = value.identity().empty() ? revise(parsed, false, revision)
                                                              : revise(parsed, true, {.inner = {{0, revision}}});
            const SpelledValue spelled = as_written(revised.source().text(), stored.value_in(revised), 0);
            StoredValue result = StoredValue::source(
                {spelled.node, spelled.text,
                 spelled.node.form() == Form::block ? std::max(spelled.indent, stored.indent) : stored.indent});
            if (!spelled.text.empty()) return result;
        }
        Arena arena;
        return StoredValue::of(revised_value(value, revision, arena), source_dialect(edit).value_or(stored.dialect));
    }

    /// What `edit` makes of the value `before`.
    [[nodiscard]] StoredValue value_after(const ValueEdit& edit, const StoredValue& before) const {
        if (!edit.replacement) return edited(before, edit);
        expect_same(before, edit.replacement->before);
        return edit.replacement->after;
    }

    /// The value from which `edit` makes `after`.
    [[nodiscard]] StoredValue value_before(const ValueEdit& edit, const StoredValue& after) const {
        if (!edit.replacement) return edited(after, inverse(edit));
        expect_same(edit.replacement->after, after);
        return edit.replacement->before;
    }

    /// Both edits of one entry, which is there in the middle. Places are taken as they stand.
    EntryEdit join_entry(const EntryEdit& first, const EntryEdit& second, FoundBy found_by) {
        EntryEdit joined{.id = first.id, .before = first.before, .after = second.after};
        if (!first.leaves()) joined.before.behind = second.before.behind;
        if (!second.arrives()) joined.after.behind = first.after.behind;
        if (first.after.stored && second.before.stored) {
            expect_same(first.after.stored->value, second.before.stored->value);
        } else if (first.after.stored) {
            joined.after.stored = first.after.stored;
            joined.after.stored->value = value_after(second.inner, first.after.stored->value);
            joined.after.short_hash.reset();
        } else if (second.before.stored) {
            joined.before.stored = second.before.stored;
            joined.before.stored->value = value_before(first.inner, second.before.stored->value);
            joined.before.short_hash.reset();
        } else {
            joined.moves = first.moves || second.moves;
            joined.inner = join(first.inner, second.inner);
            if (!joined.inner.replacement && !is_idle(joined))
                joined.who = joined_proof(first.who, second.who, found_by);
        }
        return joined;
    }

    /// An entry that goes and comes back is one that moves, and perhaps changes.
    static void reunite(EntryEdit& entry, bool in_map) {
        if (!entry.before.stored || !entry.after.stored) return;
        const auto key_shape = [](const StoredEntry& stored) {
            return stored.key ? stored.key->parse().root().shape() : Shape::string;
        };
        if (key_shape(*entry.before.stored) != key_shape(*entry.after.stored)) return;
        entry.inner = replacement(std::move(entry.before.stored->value), std::move(entry.after.stored->value));
        entry.before.stored.reset();
        entry.after.stored.reset();
        entry.moves = !in_map;
    }

    ValueEdit join_by_key(const ValueEdit& first, const ValueEdit& second) {
        const Step& sample = first.entries[0].id;
        if (KeyFields(sample).names() != KeyFields(second.entries[0].id).names()) throw CannotJoin();
        const Neighbours after_second(second, &EntryEdit::before, &EntryEdit::after);
        const Neighbours before_first(first, &EntryEdit::after, &EntryEdit::before);
        std::unordered_map<Hash, const EntryEdit*> unmatched;
        for (const EntryEdit& entry : second.entries) unmatched[full_hash(entry.id)] = &entry;

        ValueEdit joined;
        const auto add = [&](const EntryEdit& one, const EntryEdit& two) {
            path_.push_back(one.id);
            if (one.is_there() != two.was_there())
                refuse(one.is_there() ? "one leaves an entry that the next inserts"
                                      : "one deletes an entry that the next needs");
            EntryEdit entry =
                one.is_there() ? join_entry(one, two, FoundBy::key) : EntryEdit{one.id, one.before, two.after};
            if (!one.leaves()) entry.before.behind = entry.leaves() ? before_first(entry.before.behind) : std::nullopt;
            if (!two.arrives()) entry.after.behind = entry.arrives() ? after_second(entry.after.behind) : std::nullopt;
            reunite(entry, sample.kind != Step::Kind::where);
            joined.entries.push_back(std::move(entry));
            path_.pop_back();
        };
        const auto add_alone = [&](EntryEdit entry, bool is_first) {
            if (is_first && entry.arrives()) entry.after.behind = after_second(entry.after.behind);
            if (!is_first && entry.leaves()) entry.before.behind = before_first(entry.before.behind);
            joined.entries.push_back(std::move(entry));
        };
        for (const EntryEdit& entry : first.entries) {
            const auto partner = unmatched.extract(full_hash(entry.id));
            partner ? add(entry, *partner.mapped()) : add_alone(entry, true);
        }
        for (const EntryEdit& entry : second.entries) {
            if (unmatched.contains(full_hash(entry.id))) add_alone(entry, false);
        }
        settle_keyed_moves(joined);
        std::erase_if(joined.entries, is_idle);
        return joined;
    }

    /// An element that follows the same one before and after, and that one stays, has not moved.
    static void settle_keyed_moves(ValueEdit& edit) {
        std::unordered_set<Hash> unsettled;
        std::unordered_map<Hash, EntryEdit*> loyal;
        for (EntryEdit& entry : edit.entries) {
            if (entry.leaves() || entry.arrives()) unsettled.insert(full_hash(entry.id));
            if (entry.moves && entry.before.behind == entry.after.behind)
                loyal[entry.before.behind ? full_hash(*entry.before.behind) : 0] = &entry;
        }
        for (const auto& [leader, follower] : loyal) {
            for (EntryEdit* entry = unsettled.contains(leader) ? nullptr : follower; entry && entry->moves;) {
                entry->moves = false;
                entry->before.behind = entry->after.behind = std::nullopt;
                const auto next = loyal.find(full_hash(entry->id));
                entry = next == loyal.end() ? nullptr : next->second;
            }
        }
    }

    static std::optional<ShortHash> short_hash_on(const EntrySide& side, const StoredValue* value) {
        if (side.stored) value = &side.stored->value;
        if (!value) return side.short_hash;
        const Document parsed = value->parse();
        return short_hash_of(value->value_in(parsed));
    }

    /// What each edit knows of the elements of the middle list must agree, or they saw different lists.
    static void check_middle(const ValueEdit& first, const ValueEdit& second, const IndexShift& shift) {
        if (shift.new_length() != second.length) throw CannotJoin();
        std::map<std::size_t, ShortHash> left;
        for (const auto& [index, short_hash] : first.context) left[shift.forward(index)] = short_hash;
        for (const EntryEdit& entry : first.entries) {
            const auto short_hash =
                short_hash_on(entry.after, entry.inner.replacement ? &entry.inner.replacement->after : nullptr);
            if (entry.is_there() && short_hash) left[entry.after.index] = *short_hash;
        }
        const auto agrees = [&](std::size_t index, std::optional<ShortHash> short_hash) {
            return !short_hash || !left.contains(index) || left[index] == short_hash;
        };
        for (const auto& [index, short_hash] : second.context) {
            if (!agrees(index, short_hash)) throw CannotJoin();
        }
        for (const EntryEdit& entry : second.entries) {
            if (entry.was_there() && !entry.inner.replacement &&
                !agrees(entry.before.index, short_hash_on(entry.before, nullptr)))
                throw CannotJoin();
        }
    }

    ValueEdit join_by_index(const ValueEdit& first, const ValueEdit& second) {
        const IndexShift one(first);
        const IndexShift two(second);
        check_middle(first, second, one);
        std::map<std::size_t, const EntryEdit*> unmatched;
        for (const EntryEdit& entry : second.entries) {
            if (entry.was_there()) unmatched[entry.before.index] = &entry;
        }
        ValueEdit joined{.length = first.length, .context = first.context};
        join_list_safeguards(first, second, joined);
        std::unordered_set<std::size_t> known_in_middle;
        for (const EntryEdit& entry : first.entries) {
            joined.entries.push_back(entry);
            if (!entry.is_there()) continue;
            known_in_middle.insert(entry.after.index);
            path_.push_back({.kind = Step::Kind::index, .index = entry.after.index});
            if (const auto partner = unmatched.extract(entry.after.index)) {
                joined.entries.back() = join_entry(entry, *partner.mapped(), FoundBy::index);
                if (entry.after.stored && partner.mapped()->before.stored) joined.entries.pop_back();
            } else {
                joined.entries.back().after.index = two.forward(entry.after.index);
            }
            path_.pop_back();
        }
        for (const EntryEdit& entry : second.entries) {
            if (entry.was_there() && !unmatched.contains(entry.before.index)) continue;
            joined.entries.push_back(entry);
            if (entry.was_there()) joined.entries.back().before.index = one.backward(entry.before.index);
        }
        for (const auto& [index, short_hash] : second.context) {
            if (!known_in_middle.contains(index)) joined.context[one.backward(index)] = short_hash;
        }
        reunite_elements(joined);
        settle_indexed_moves(joined);
        // Two cells of a grid that have one value are not one cell.
        if (joined.grid && std::ranges::any_of(joined.entries, &EntryEdit::moves)) throw CannotJoin();
        for (const EntryEdit& entry : joined.entries) {
            if (entry.was_there()) joined.context.erase(entry.before.index);
            if (is_idle(entry) && entry.before.short_hash)
                joined.context[entry.before.index] = *entry.before.short_hash;
        }
        std::erase_if(joined.entries, is_idle);
        return joined.entries.empty() ? ValueEdit() : joined;
    }

    /// Pairs the elements that go with equal ones that come, in order.
    static void reunite_elements(ValueEdit& edit) {
        std::ranges::stable_sort(edit.entries, {}, [](const EntryEdit& entry) {
            return entry.was_there() ? entry.before.index : entry.after.index;
        });
        std::multimap<ShortHash, EntryEdit*> removed;
        for (EntryEdit& entry : edit.entries) {
            if (entry.before.stored) removed.emplace(*short_hash_on(entry.before, nullptr), &entry);
        }
        std::vector<const EntryEdit*> absorbed;
        for (EntryEdit& entry : edit.entries) {
            if (entry.was_there()) continue;
            const ShortHash short_hash = *short_hash_on(entry.after, nullptr);
            const auto deleted = removed.lower_bound(short_hash);
            if (deleted == removed.end() ||
                !replacement(deleted->second->before.stored->value, entry.after.stored->value).empty())
                continue;
            *deleted->second = {.before = {.index = deleted->second->before.index, .short_hash = short_hash},
                                .after = {.index = entry.after.index, .short_hash = short_hash},
                                .moves = true};
            removed.erase(deleted);
            absorbed.push_back(&entry);
        }
        std::vector<EntryEdit> rest;
        for (EntryEdit& entry : edit.entries) {
            if (!std::ranges::binary_search(absorbed, &entry)) rest.push_back(std::move(entry));
        }
        edit.entries = std::move(rest);
    }

    /// An element that has the same elements before it as it had has not moved. The entries are in their old order.
    static void settle_indexed_moves(ValueEdit& edit) {
        const IndexShift shift(edit);
        std::size_t floor = 0;
        for (EntryEdit& entry : edit.entries) {
            if (!entry.moves || entry.after.index < floor ||
                shift.old_rank(entry.before.index) != shift.new_rank(entry.after.index))
                continue;
            entry.moves = false;
            floor = entry.after.index;
        }
    }

    std::string layout_;
    Path path_;
};

/// Joins `next` to `last` if it can. A stage that comes to nothing is left for the caller to drop.
bool absorb(Stage& last, const Stage& next) {
    if (last.as_stream != next.as_stream || last.dialect != next.dialect || last.work.index() != next.work.index())
        return false;
    if (auto* renumbering = std::get_if<Renumbering>(&last.work)) {
        if (renumbering->inverse().spaces != std::get<Renumbering>(next.work).spaces) return false;
        renumbering->spaces.clear();
        return true;
    }
    auto& first = std::get<EditStage>(last.work);
    const auto& second = std::get<EditStage>(next.work);
    if (first.checksum || second.checksum) return false;
    try {
        ValueEdit joined = Composer(first.layout).join(first.root, second.root);
        if (!joined.empty()) join_referents(first, second);
        first.root = std::move(joined);
    } catch (const CannotJoin&) {
        return false;
    }
    last.new_mentions = next.new_mentions;
    if (first.root.replacement || first.root_tag != second.root_tag) first.root_tag.clear();
    if (first.layout != second.layout) first.layout.clear();
    return true;
}

}  // namespace

PatchScript compose(PatchScript first, PatchScript second) {
    for (Stage& stage : second.stages) {
        if (first.stages.empty() || !absorb(first.stages.back(), stage)) first.stages.push_back(std::move(stage));
        if (first.stages.back().does_nothing()) first.stages.pop_back();
    }
    first.exact.reset();
    // The result is the second patch's new file only if the first leads to its old one.
    first.new_hash = first.new_hash == second.old_hash ? second.new_hash : std::nullopt;
    return first;
}

}  // namespace reflectdiff
