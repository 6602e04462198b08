#include "patch/script.hpp"

#include <algorithm>

#include "syntax/equality.hpp"
#include "syntax/keys.hpp"

namespace reflectdiff {
namespace {

/// How many of the numbers below `index` are not among `taken`, which is sorted.
std::size_t count_free_below(const std::vector<std::size_t>& taken, std::size_t index) {
    return index - static_cast<std::size_t>(std::ranges::lower_bound(taken, index) - taken.begin());
}

/// The number that has `rank` free ones below it and is free itself.
std::size_t nth_free(const std::vector<std::size_t>& taken, std::size_t rank) {
    const auto is_passed = [&](const std::size_t& index) {
        return index - static_cast<std::size_t>(&index - taken.data()) <= rank;
    };
    return rank + static_cast<std::size_t>(std::ranges::partition_point(taken, is_passed) - taken.begin());
}

void withhold(std::vector<SplicePart>& parts) {
    for (SplicePart& part : parts) part.before.reset();
}

/// Takes the old values out, in the order in which applying meets them.
class Withholder {
public:
    Hash checksum = 0;
    Hash tags_checksum = 0;

    void visit(ValueEdit& edit) {
        if (edit.replacement) take(edit.replacement->before);
        if (edit.splice) withhold(edit.splice->parts);
        for (EntryEdit& entry : edit.entries) {
            entry.before.behind.reset();
            entry.after.short_hash.reset();
            if (entry.before.stored) {
                take(entry.before.stored->value);
                entry.before.stored = StoredEntry{.above = entry.before.stored->above};
            }
            visit(entry.inner);
        }
    }

private:
    void take(StoredValue& stored) {
        const Document parsed = stored.parse();
        tags_checksum += tags_checksum_term(count_, stored.value_in(parsed));
        checksum += checksum_term(count_++, stored.value_in(parsed));
        stored = {};
    }

    std::size_t count_ = 0;
};

}  // namespace

ShortHash short_hash_of_list(std::span<const ShortHash> elements) {
    Hash hash = 0;
    for (const ShortHash element : elements) hash = combine(hash, element);
    return static_cast<ShortHash>(hash);
}

Hash tags_checksum_term(std::size_t ordinal, const Node& value) {
    if (!value.dialect().has_markup()) return 0;
    Hash sum = value.tag().empty() ? 0 : combine(ordinal, hash_bytes(value.tag()));
    const ScopedUnfold open(value);
    for (std::size_t i = 0; i < open->size(); ++i) {
        const Hash place = open->is_map() ? hash_bytes(key_name(open->key(i))) : i;
        sum += tags_checksum_term(combine(ordinal, place), open->value(i));
    }
    return sum;
}

bool ValueEdit::rearranges() const {
    return std::ranges::any_of(entries, [](const EntryEdit& entry) { return entry.leaves() || entry.arrives(); });
}

bool ValueEdit::has_short_hashes() const {
    const auto has_one = [](const EntryEdit& entry) { return entry.before.short_hash.has_value(); };
    return !grid && (!context.empty() || rearranges() || std::ranges::any_of(entries, has_one));
}

Hash checksum_term(std::size_t ordinal, const Node& value) {
    return combine(ordinal, hash_value(value));
}

Hash full_hash(const Step& step) {
    return combine(hash_of(step), step.nth);
}

const Dialect* EditStage::dialect_of_layout() const {
    const std::optional<Syntax> syntax = syntax_named(std::string_view(layout).substr(0, layout.find(',')));
    return syntax ? &dialect_of(*syntax) : nullptr;
}

bool Stage::does_nothing() const {
    const auto* edits = std::get_if<EditStage>(&work);
    return edits ? edits->root.empty() : std::get<Renumbering>(work).empty();
}

bool PatchScript::is_one_way() const {
    if (exact && !std::ranges::all_of(exact->parts, [](const SplicePart& part) { return part.before.has_value(); }))
        return true;
    return std::ranges::any_of(stages, [](const Stage& stage) {
        const auto* edits = std::get_if<EditStage>(&stage.work);
        return edits && edits->checksum;
    });
}

IndexShift::IndexShift(const ValueEdit& edit) : length_(edit.length.value()) {
    for (const EntryEdit& entry : edit.entries) {
        if (entry.leaves()) leaving_.push_back(entry.before.index);
        if (entry.arrives()) arriving_.push_back(entry.after.index);
    }
    std::ranges::sort(leaving_);
    std::ranges::sort(arriving_);
}

std::size_t IndexShift::old_rank(std::size_t old_index) const {
    return count_free_below(leaving_, old_index);
}

std::size_t IndexShift::new_rank(std::size_t new_index) const {
    return count_free_below(arriving_, new_index);
}

std::size_t IndexShift::forward(std::size_t old_index) const {
    return nth_free(arriving_, old_rank(old_index));
}

std::size_t IndexShift::backward(std::size_t new_index) const {
    return nth_free(leaving_, new_rank(new_index));
}

std::optional<IndexShift> shift_of(const ValueEdit& edit) {
    return edit.length ? std::optional<IndexShift>(edit) : std::nullopt;
}

Step step_of(const EntryEdit& entry, const std::optional<IndexShift>& shift) {
    if (!shift) return entry.id;
    return {.kind = Step::Kind::index, .index = entry.was_there() ? entry.before.index : shift->gap(entry.after.index)};
}

ValueEdit inverse(ValueEdit edit) {
    if (edit.replacement) std::swap(edit.replacement->before, edit.replacement->after);
    if (edit.splice) {
        reverse(edit.splice->parts, edit.splice->of);
        std::swap(edit.splice->was, edit.splice->is);
    }
    if (const std::optional<IndexShift> shift = shift_of(edit)) {
        std::map<std::size_t, ShortHash> context;
        for (const auto& [index, short_hash] : edit.context)
            context.emplace_hint(context.end(), shift->forward(index), short_hash);
        edit.context = std::move(context);
        edit.length = shift->new_length();
    }
    if (edit.twins) std::swap(edit.twins->before, edit.twins->after);
    if (edit.grid) std::swap(edit.grid->old_width, edit.grid->new_width);
    for (EntryEdit& entry : edit.entries) {
        std::swap(entry.before, entry.after);
        entry.inner = inverse(std::move(entry.inner));
    }
    return edit;
}

PatchScript inverse(PatchScript script) {
    if (script.is_one_way())
        throw Error("a one-way patch cannot be reversed: it has no old values",
                    "write the patch again without --one-way");
    std::swap(script.old_hash, script.new_hash);
    if (script.exact) {
        reverse(script.exact->parts, Splice::Of::text);
        std::swap(script.exact->before, script.exact->after);
    }
    std::ranges::reverse(script.stages);
    for (Stage& stage : script.stages) {
        std::swap(stage.old_mentions, stage.new_mentions);
        if (auto* edits = std::get_if<EditStage>(&stage.work)) {
            std::swap(edits->old_referents, edits->new_referents);
            std::swap(edits->old_reassigned, edits->new_reassigned);
            edits->root = inverse(std::move(edits->root));
        } else {
            stage.work = std::get<Renumbering>(stage.work).inverse();
        }
    }
    return script;
}

PatchScript one_way(PatchScript script) {
    if (script.exact) withhold(script.exact->parts);
    for (Stage& stage : script.stages) {
        auto* edits = std::get_if<EditStage>(&stage.work);
        if (!edits || edits->checksum) continue;
        Withholder withholder;
        withholder.visit(edits->root);
        edits->checksum = withholder.checksum;
        if (withholder.tags_checksum != 0) edits->tags_checksum = withholder.tags_checksum;
        edits->new_reassigned.clear();
        stage.new_mentions.reset();
    }
    return script;
}

}  // namespace reflectdiff
