// Turns a patch file's flat list of changes back into a tree of edits. Changes whose paths start alike share those
// entries of the tree:
//
//     {"op":"modify","path":["hero","hp"],"old":10,"new":7},          hero: hp   10 -> 7
//     {"op":"delete","path":["hero","buff"],"old":"haste"}                  buff deleted
//
// The file may have been edited or damaged, and the code that applies or composes patches trusts the tree. So all that
// needs no snapshot is checked here, including that no change contradicts another, as an edit inside a deleted entry
// would.
#include <algorithm>
#include <set>
#include <tuple>
#include <unordered_map>

#include <fmt/format.h>

#include "base/limits.hpp"
#include "base/number.hpp"
#include "base/text.hpp"
#include "patch/format.hpp"
#include "patch/format_safeguards.hpp"
#include "patch/format_splices.hpp"
#include "syntax/fields.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff {
namespace {

/// Builds the tree of edits from the flat list of changes.
class ChangeReader {
public:
    ChangeReader(const Fields& fields, bool is_one_way) : fields_(fields), is_one_way_(is_one_way) {}

    ValueEdit read(std::span<const Node> changes) {
        for (const Node& change : changes) {
            const ScopedUnfold line(change);
            read_change(*line);
        }
        finish(root_, changes);
        return std::move(root_);
    }

private:
    void read_change(const Node& line) {
        const Node& op_node = fields_.at(line, "op");
        const std::string_view op = fields_.string(op_node);
        const bool is_of_value = op == "modify" || op == "edit";
        if (!is_of_value && op != "insert" && op != "delete" && op != "move") {
            throw fields_.error(
                op_node, fmt::format("expected modify, edit, insert, delete or move, found '{}'", abbreviate(op, 40)));
        }
        if (op != "edit") {
            fields_.allow(line, {"op", "path", "old", "new", "after", "was_after", "to", "old_source", "new_source",
                                 "old_text", "new_text", "key_source", "above", "beside", "under_heading"});
        }
        const Node& path = fields_.at(line, "path");
        const std::span<const Node> steps = fields_.list(path);
        if (steps.size() > limits::nesting || (steps.empty() && !is_of_value))
            throw fields_.error(path, "expected the path of an entry");
        ValueEdit* edit = &root_;
        EntryEdit* entry = nullptr;
        Hash path_hash = 0;
        for (const Node& step : steps) {
            if (entry && (entry->before.stored || entry->after.stored)) throw contradiction(line);
            if (entry) edit = &entry->inner;
            const bool is_indexed_insert = op == "insert" && &step == &steps.back() && step.find("at");
            entry = &enter(*edit, step, is_indexed_insert, path_hash);
        }
        if (!is_of_value) return read_entry_change(line, op, *edit, *entry);
        if (entry) edit = &entry->inner;
        if (!edit->empty() || (entry && (entry->before.stored || entry->after.stored))) throw contradiction(line);
        if (op == "edit") {
            edit->splice = read_splice(fields_, line, is_one_way_);
            return;
        }
        edit->replacement =
            ValueEdit::Replacement{stored_value(line, "old", is_one_way_), stored_value(line, "new", false)};
        if (entry && (edit->replacement->before.kind == StoredValue::Kind::absent ||
                      edit->replacement->after.kind == StoredValue::Kind::absent)) {
            throw fields_.error(line, "only a whole file can be absent");
        }
    }

    void read_entry_change(const Node& line, std::string_view op, const ValueEdit& container, EntryEdit& entry) {
        if (entry.moves || (op != "move" && !entry.inner.empty()) || (op != "insert" && entry.before.stored) ||
            (op != "delete" && entry.after.stored))
            throw contradiction(line);
        if (container.length && op != "delete") entry.after.index = index(fields_.at(line, "to"));
        if (op == "move") {
            if (!container.length && entry.id.kind != Step::Kind::where)
                throw fields_.error(line, "only an element of a list can move");
            entry.moves = true;
            entry.before.behind = optional_step(line, "was_after");
            entry.after.behind = optional_step(line, "after");
            return;
        }
        EntrySide& side = op == "insert" ? entry.after : entry.before;
        side.behind = optional_step(line, "after");
        side.stored = StoredEntry{stored_value(line, op == "insert" ? "new" : "old", op == "delete" && is_one_way_)};
        StoredEntry& stored = *side.stored;
        if (line.find("key_source")) stored.key = stored_value(line, "key", false);
        if (stored.value.kind == StoredValue::Kind::absent ||
            (stored.key && stored.key->kind == StoredValue::Kind::absent))
            throw fields_.error(line, "only a whole file can be absent");
        if (const Node* above = line.find("above")) stored.above = fields_.string(*above);
        if (const Node* beside = line.find("beside")) stored.beside = fields_.string(*beside);
        stored.under_heading = fields_.flag(line, "under_heading");
    }

    [[nodiscard]] Error contradiction(const Node& node) const {
        return fields_.error(node, "this contradicts an earlier change of the patch");
    }

    [[nodiscard]] std::size_t index(const Node& node) const {
        if (fields_.number(node) >= limits::file_bytes)
            throw fields_.error(node, "expected an index, found a number that is too large");
        return fields_.number(node);
    }

    /// The entry that a step leads to, made if it is new. `path_hash` is extended by the step.
    EntryEdit& enter(ValueEdit& edit, const Node& step, bool is_indexed_insert, Hash& path_hash) {
        EntryEdit found;
        const bool by_index = step.find("at") != nullptr;
        if (edit.replacement || edit.splice || (!edit.entries.empty() && by_index != edit.length.has_value()))
            throw contradiction(step);
        if (by_index) {
            read_index_step(edit, step, is_indexed_insert, found);
        } else {
            found.id = key_step_in(step);
            const auto field_of = [](const Condition& condition) { return condition.field; };
            if (!edit.entries.empty() &&
                !std::ranges::equal(found.id.where, edit.entries[0].id.where, {}, field_of, field_of))
                throw contradiction(step);
        }
        if (const Node* was = step.find("was")) found.before.short_hash = read_short_hash(fields_, *was);
        if (const Node* is = step.find("is")) found.after.short_hash = read_short_hash(fields_, *is);
        found.who = read_proof(fields_, step);
        if (is_indexed_insert) return edit.entries.emplace_back();
        path_hash = combine(path_hash, by_index ? found.before.index : full_hash(found.id));
        const auto [known, is_new] = entries_.try_emplace(path_hash, edit.entries.size());
        return is_new ? edit.entries.emplace_back(std::move(found)) : edit.entries.at(known->second);
    }

    void read_index_step(ValueEdit& edit, const Node& step, bool is_insert, EntryEdit& entry) const {
        fields_.allow(step, {"at", "of", "was", "is", "near", "who", "twins", "grid", "numbered"});
        const std::size_t length = index(fields_.at(step, "of"));
        if (edit.length.value_or(length) != length) throw contradiction(step);
        edit.length = length;
        entry.before.index = index(fields_.at(step, "at"));
        if (entry.before.index >= length + (is_insert ? 1 : 0))
            throw fields_.error(step, "expected an index within the list's length");
        read_list_safeguards(fields_, step, edit);
        const Node* near = step.find("near");
        for (std::size_t i = 0; near && near->is_map() && i < near->size(); ++i) {
            const std::size_t at = parse_unsigned(near->key(i).text()).value_or(length);
            if (at >= length) throw fields_.error(near->key(i), "expected an index within the list's length");
            edit.context[at] = read_short_hash(fields_, near->value(i));
        }
    }

    [[nodiscard]] Step key_step_in(const Node& node) {
        if (!node.is_map()) return {.name = std::string(fields_.string(node))};
        fields_.allow(node, {"key", "where", "nth", "who", "was", "is"});
        Step step = node.find("where") ? Step{Step::Kind::where} : key_step(fields_.at(node, "key"));
        if (const Node* nth = node.find("nth")) step.nth = index(*nth);
        const Node* where = node.find("where");
        if (where && (!where->is_map() || where->size() == 0))
            throw fields_.error(*where, "expected a map of key fields");
        for (std::size_t i = 0; where && i < where->size(); ++i) {
            step.where.push_back({std::string(where->key(i).text()), canonical_json(where->value(i))});
            if (checked_fields_.insert(step.where.back().field).second) std::ignore = path_in(fields_, where->key(i));
        }
        return step;
    }

    [[nodiscard]] std::optional<Step> optional_step(const Node& line, std::string_view key) {
        const Node* step = line.find(key);
        return step ? std::optional(key_step_in(*step)) : std::nullopt;
    }

    [[nodiscard]] StoredValue stored_value(const Node& line, const std::string& name, bool is_withheld) const {
        if (is_withheld) return {};
        StoredValue result = value_in(line, name);
        if (const Node* text = line.find(name + "_text")) {
            fields_.allow(*text, {"yaml", "indent"});
            result.in_context = fields_.string(fields_.at(*text, "yaml"));
            result.context_indent = index(fields_.at(*text, "indent"));
        }
        return result;
    }

    /// A value's source text stands under the name of its dialect: `{"ron": "Some(1)", "indent": 4}`.
    [[nodiscard]] const Dialect& dialect_of_source(const Node& source) const {
        static const std::vector<const Dialect*> dialects = dialects_in_patches();
        static const std::vector<std::string_view> keys = [] {
            std::vector<std::string_view> names;
            for (const Dialect* dialect : dialects) names.push_back(dialect->name_in_patches());
            names.emplace_back("indent");
            return names;
        }();
        fields_.allow(source, keys);
        const auto is_given = [&](const Dialect* dialect) {
            return source.find(dialect->name_in_patches()) != nullptr;
        };
        const auto given = std::ranges::find_if(dialects, is_given);
        return given != dialects.end() ? **given : *dialects.back();
    }

    [[nodiscard]] StoredValue value_in(const Node& line, const std::string& name) const {
        const Node* source = line.find(name + "_source");
        if (!source) return StoredValue::of(fields_.at(line, name), Syntax::json);
        if (source->shape() == Shape::null) return {StoredValue::Kind::absent};
        const Dialect& dialect = dialect_of_source(*source);
        const Node& text = fields_.at(*source, dialect.name_in_patches());
        constexpr std::size_t deepest_indent = 1 << 16;
        const std::size_t indent =
            source->find("indent") ? std::min(index(*source->find("indent")), deepest_indent) : 0;
        const StoredValue result{StoredValue::Kind::source, std::string(fields_.string(text)), dialect.id, indent};
        try {
            if (result.parse().root().shape() == Shape::absent) throw Error("it holds no value");
        } catch (const Error& error) {
            throw fields_.error(text, fmt::format("this text is not valid {}: {}", dialect.name_in_patches(),
                                                  error.diagnostics()[0].message));
        }
        return result;
    }

    /// Works out the new indices that the file leaves unsaid, and checks those that it gives.
    void finish(ValueEdit& edit, std::span<const Node> changes) const {
        for (EntryEdit& entry : edit.entries) finish(entry.inner, changes);
        if (!edit.length) return;
        const IndexShift shift(edit);
        std::set<std::size_t> taken;
        for (EntryEdit& entry : edit.entries) {
            if (entry.was_there()) edit.context.erase(entry.before.index);
            if (entry.arrives() &&
                (entry.after.index >= shift.new_length() || !taken.insert(entry.after.index).second)) {
                throw fields_.error(
                    changes[0],
                    fmt::format("the patch is damaged: no element of its list can go to index {}", entry.after.index));
            }
        }
        for (EntryEdit& entry : edit.entries) {
            if (!entry.leaves() && !entry.arrives()) entry.after.index = shift.forward(entry.before.index);
        }
    }

    const Fields& fields_;
    bool is_one_way_;
    ValueEdit root_;
    std::unordered_map<Hash, std::size_t> entries_;  ///< From a hash of a path to the entry's place in its ValueEdit.
    std::set<std::string> checked_fields_;
};

/// An id replaces another in the text, so it must be a number for a number, and must not end a string.
bool is_safe_pair(std::string_view from, std::string_view to) {
    const auto is_safe = [](std::string_view id) {
        return !id.empty() && id.find_first_of("\"'\\") == std::string_view::npos && printable(id) == id;
    };
    return is_safe(from) && is_safe(to) && is_integer_text(from) == is_integer_text(to);
}

RenumberedSpace read_space(const Fields& fields, const Node& node) {
    fields.allow(node, {"space", "old_ids", "new_ids", "values", "keys", "anchors", "ids"});
    RenumberedSpace space{.name = std::string(fields.string(fields.at(node, "space"))),
                          .old_ids = fields.hexadecimal(fields.at(node, "old_ids")),
                          .new_ids = fields.hexadecimal(fields.at(node, "new_ids"))};
    for (const auto& [part, key] : id_site_keys) {
        for (const Node& pattern : fields.optional_list(node, key))
            space.sites.push_back({path_in(fields, pattern), part});
    }
    std::ranges::sort(space.sites);
    const Node& ids = fields.at(node, "ids");
    for (const Node& folded : fields.list(ids)) {
        const ScopedUnfold item(folded);
        const std::span<const Node> parts = fields.list(*item);
        if (parts.size() == 3) {
            const IdMap::Run run{fields.number(parts[0]), fields.number(parts[1]), fields.number(parts[2])};
            if (run.count == 0 || run.count - 1 > ~std::max(run.from, run.to))
                throw fields.error(folded, "expected a run of ids that fit 64 bits");
            space.ids.add(run);
        } else if (parts.size() == 2 && is_safe_pair(parts[0].text(), parts[1].text())) {
            space.ids.add(parts[0].text(), parts[1].text());
        } else {
            throw fields.error(folded, "expected [old id, new id] or [old id, new id, count]");
        }
    }
    if (!space.ids.finish() || !space.ids.inverse().finish())
        throw fields.error(ids, "expected each old id to have one new id, and each new id one old");
    return space;
}

using KeyList = std::vector<std::string_view>;

KeyList joined(std::initializer_list<KeyList> lists) {
    KeyList keys;
    for (const KeyList& list : lists) keys.insert(keys.end(), list.begin(), list.end());
    return keys;
}

/// The keys of a stage, with `others` among them. The hint for an unknown key lists them in this order.
KeyList stage_keys(const KeyList& others = {}) {
    return joined({{"stream", "dialect", "layout", "checksum", "changes", "renumber"},
                   others,
                   {"tag", "tags_checksum", "old_referents", "new_referents", "old_reassigned", "new_reassigned",
                    "old_mentions", "new_mentions"}});
}

/// The top level holds the first stage's keys as well as its own.
KeyList top_level_keys() {
    return joined({{"rpatch", "old_hash", "new_hash"}, stage_keys({"then", "exact", "$schema"})});
}

Stage read_work(const Fields& fields, const Node& node) {
    const bool as_stream = fields.flag(node, "stream");
    if (const Node* spaces = node.find("renumber")) {
        if (node.find("changes")) throw fields.error(node, "expected either 'changes' or 'renumber' in one stage");
        Renumbering renumbering;
        for (const Node& space : fields.list(*spaces)) renumbering.spaces.push_back(read_space(fields, space));
        return {std::move(renumbering), as_stream};
    }
    EditStage stage;
    if (const Node* layout = node.find("layout")) stage.layout = fields.string(*layout);
    if (const Node* checksum = node.find("checksum")) stage.checksum = fields.hexadecimal(*checksum);
    stage.root = ChangeReader(fields, stage.checksum.has_value()).read(fields.list(fields.at(node, "changes")));
    return {std::move(stage), as_stream};
}

const Dialect& read_dialect(const Fields& fields, const Node& name) {
    for (const Dialect* dialect : dialects_in_patches()) {
        if (dialect->predecessor && dialect->name_in_patches() == fields.string(name)) return *dialect;
    }
    throw fields.error(name, "expected a dialect that this release knows, found " + describe(name));
}

Stage read_stage(const Fields& fields, const Node& node) {
    Stage stage = read_work(fields, node);
    if (const Node* name = node.find("dialect")) stage.dialect = &read_dialect(fields, *name);
    read_stage_safeguards(fields, node, stage);
    return stage;
}

/// Version 1 has no proofs, so there an element of a list without keys is known by its neighbours.
void mark_as_version_1(ValueEdit& edit) {
    for (EntryEdit& entry : edit.entries) {
        entry.is_known_by_neighbours = edit.length.has_value();
        mark_as_version_1(entry.inner);
    }
}

}  // namespace

bool is_patch(const Node& root) {
    return root.find("rpatch") != nullptr;
}

PatchScript read_patch(const Document& document, const Node& root) {
    const Fields fields(document);
    if (!is_patch(root)) {
        throw fields.error(root, "expected a patch that rdiff wrote, found " + describe(root),
                           root.is_map() ? "for an RFC 7386 merge patch, use 'rpatch apply --format merge-patch'" : "");
    }
    fields.check_version(root, "rpatch", "patch", patch_version);
    fields.allow(root, top_level_keys());
    PatchScript script{{read_stage(fields, root)}};
    if (const Node* hash = root.find("old_hash")) script.old_hash = fields.hexadecimal(*hash);
    if (const Node* hash = root.find("new_hash")) script.new_hash = fields.hexadecimal(*hash);
    if (const Node* exact = root.find("exact")) script.exact = read_exact_edits(fields, *exact);
    for (const Node& stage : fields.optional_list(root, "then")) {
        fields.allow(stage, stage_keys());
        script.stages.push_back(read_stage(fields, stage));
    }
    std::erase_if(script.stages, [](const Stage& stage) { return stage.does_nothing(); });
    for (Stage& stage : script.stages) {
        auto* edits = std::get_if<EditStage>(&stage.work);
        if (edits && root.find("rpatch")->text() == "1") mark_as_version_1(edits->root);
    }
    return script;
}

}  // namespace reflectdiff
