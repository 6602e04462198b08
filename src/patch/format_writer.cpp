// In memory a patch is a tree of edits. The file is a flat list with one change to a line, each with its whole path,
// so that a line can be read, and searched for, by itself. Two edits inside the same unit become:
//
//     {"op":"modify","path":["units",{"where":{"id":1},"who":{"by":"marks","marks":{"name":"Orc"}}},"hp"],...},
//     {"op":"modify","path":["units",{"where":{"id":1}},"mana"],"old":100,"new":65}
//
// The writer walks the tree depth first and keeps the path to where it stands. A step's safeguards, here `who`, are
// long, so only the first change that takes the step has them.
#include <algorithm>
#include <map>
#include <utility>

#include "base/json_writer.hpp"
#include "base/limits.hpp"
#include "patch/format.hpp"
#include "patch/format_safeguards.hpp"
#include "patch/format_splices.hpp"
#include "reflect/path_json.hpp"
#include "syntax/extent.hpp"

namespace reflectdiff {
namespace {

/// Whether the value, inside the patch's own brackets, could pass the nesting limit. It then has to go as text.
bool is_nested_deeply(const StoredValue& stored) {
    constexpr std::size_t deep = limits::nesting - 8;
    const auto opens = [](char c) { return c == '[' || c == '{'; };
    if (stored.text.size() < 2 * deep || std::cmp_less(std::ranges::count_if(stored.text, opens), deep)) return false;
    return extent_of(stored.parse().root()).height > deep;
}

/// The step from a container to one of its edited entries.
struct EntryStep {
    const ValueEdit* container;
    const EntryEdit* entry;
    const IndexShift* shift;  ///< Null unless the container's elements are found by index.
    std::string json{};       ///< Without safeguards. Made when a second change takes the step, and kept for the rest.

    [[nodiscard]] bool carries_list_safeguards() const {
        return shift && entry == container->entries.data() && has_list_safeguards(*container);
    }
    /// Version 1 knew `@` only as the name of a field.
    [[nodiscard]] bool is_by_first_key() const {
        return std::ranges::count(entry->id.where, first_key_field, &Condition::field) > 0;
    }
    [[nodiscard]] bool has_safeguards() const { return entry->who || carries_list_safeguards(); }
};

void write_short_hashes_of(JsonWriter& json, const EntryEdit& entry) {
    if (entry.before.short_hash) write_short_hash(json.key("was"), *entry.before.short_hash);
    if (entry.after.short_hash) write_short_hash(json.key("is"), *entry.after.short_hash);
}

/// `near`: the untouched elements beside the place that the entry had, and beside the place that it goes to.
void write_neighbours(JsonWriter& json, const EntryStep& step) {
    const EntryEdit& entry = *step.entry;
    const std::map<std::size_t, ShortHash>& context = step.container->context;
    std::map<std::size_t, ShortHash> near;
    const auto add = [&](std::size_t index) {
        if (const auto found = context.find(index); found != context.end()) near.insert(*found);
    };
    if (entry.was_there()) {
        add(entry.before.index - 1);
        add(entry.before.index + 1);
    }
    if (entry.arrives()) {
        const std::size_t gap = step.shift->gap(entry.after.index);
        add(gap - 1);
        add(gap);
    }
    if (near.empty()) return;
    json.key("near").begin_object();
    for (const auto& [index, short_hash] : near) write_short_hash(json.key(std::to_string(index)), short_hash);
    json.end_object();
}

void write_entry_step(JsonWriter& json, const EntryStep& step, bool with_safeguards) {
    const EntryEdit& entry = *step.entry;
    if (!step.shift && !with_safeguards) return write_json(json, entry.id);
    json.begin_object();
    if (step.shift) {
        json.key("at").integer(entry.was_there() ? entry.before.index : step.shift->gap(entry.after.index));
        json.key("of").integer(*step.container->length);
        write_short_hashes_of(json, entry);
        write_neighbours(json, step);
    } else {
        write_step_members(json, entry.id);
    }
    if (with_safeguards) {
        write_proof(json, entry.who);
        if (step.carries_list_safeguards()) write_list_safeguards(json, *step.container);
        if (!step.shift) write_short_hashes_of(json, entry);
    }
    json.end_object();
}

void write_renumbered_space(JsonWriter& json, const RenumberedSpace& space) {
    json.begin_object().key("space").string(space.name);
    json.key("old_ids").string(to_hex(space.old_ids)).key("new_ids").string(to_hex(space.new_ids));
    for (const auto& [part, key] : id_site_keys) {
        std::vector<std::string> patterns;
        for (const IdPattern& site : space.sites) {
            if (site.part == part) patterns.push_back(to_string(site.pattern));
        }
        if (!patterns.empty()) json.key(key).strings(patterns);
    }
    json.key("ids").begin_array();
    for (const auto& [from, to, count] : space.ids.runs()) {
        json.new_line().begin_array().integer(from).integer(to);
        if (count != 1) json.integer(count);
        json.end_array();
    }
    for (const auto& [from, to] : space.ids.names()) json.new_line().begin_array().string(from).string(to).end_array();
    json.new_line().end_array().end_object();
}

/// The keys under which a change may give one of its values.
struct ValueFieldNames {
    std::string_view json;
    std::string_view source;
    std::string_view text;
};
constexpr ValueFieldNames old_value_keys{"old", "old_source", "old_text"};
constexpr ValueFieldNames new_value_keys{"new", "new_source", "new_text"};
constexpr ValueFieldNames map_key_keys{"key", "key_source", "key_text"};

class PatchWriter {
public:
    std::string write(const PatchScript& script) {
        // The version is known only at the end, so its digit is written as 1 and raised if need be.
        json_.begin_object().key("rpatch").integer(1);
        const std::size_t version_digit = json_.size() - 1;
        if (script.old_hash) json_.key("old_hash").string(to_hex(*script.old_hash));
        if (script.new_hash) json_.key("new_hash").string(to_hex(*script.new_hash));
        write_stages(script.stages);
        if (script.exact) write_exact_edits(json_.key("exact"), *script.exact);
        needs_version_2_ |= script.exact.has_value();
        std::string file = json_.end_object().take_file();
        if (needs_version_2_) file[version_digit] = '2';
        return file;
    }

private:
    /// The first stage's members stand at the top level, so that a plain patch is a plain list of changes.
    void write_stages(std::span<const Stage> stages) {
        if (stages.empty()) {
            json_.key("changes").begin_array().end_array();
            return;
        }
        write_stage_members(stages.front());
        if (stages.size() == 1) return;
        json_.key("then").begin_array();
        for (const Stage& stage : stages.subspan(1)) {
            json_.new_line().begin_object();
            write_stage_members(stage);
            json_.end_object();
        }
        json_.end_array();
    }

    void write_stage_members(const Stage& stage) {
        if (stage.as_stream) json_.key("stream").boolean(true);
        const std::size_t size_before_safeguards = json_.size();
        if (stage.dialect) json_.key("dialect").string(stage.dialect->name_in_patches());
        write_stage_safeguards(json_, stage);
        needs_version_2_ |= json_.size() > size_before_safeguards;
        std::visit([this](const auto& work) { write_work(work); }, stage.work);
    }

    void write_work(const EditStage& stage) {
        if (!stage.layout.empty()) json_.key("layout").string(stage.layout);
        if (stage.checksum) json_.key("checksum").string(to_hex(*stage.checksum));
        json_.key("changes").begin_array();
        write_edit(stage.root);
        json_.new_line().end_array();
    }

    void write_work(const Renumbering& renumbering) {
        json_.key("renumber").begin_array();
        for (const RenumberedSpace& space : renumbering.spaces) write_renumbered_space(json_.new_line(), space);
        json_.end_array();
    }

    void write_edit(const ValueEdit& edit) {
        if (edit.replacement) {
            begin_change("modify");
            write_stored_value(old_value_keys, edit.replacement->before);
            write_stored_value(new_value_keys, edit.replacement->after);
            json_.end_object();
        }
        if (edit.splice) {
            begin_change("edit");
            write_splice(json_, *edit.splice);
            json_.end_object();
            needs_version_2_ = true;
        }
        const std::optional<IndexShift> shift = shift_of(edit);
        for (const EntryEdit& entry : edit.entries) {
            path_.push_back({&edit, &entry, shift ? &*shift : nullptr});
            // Version 1 would let the neighbours vouch for an element that is edited inside.
            const bool is_edited_inside = entry.before.short_hash && !entry.inner.entries.empty();
            needs_version_2_ |= path_.back().has_safeguards() || (is_edited_inside && !entry.is_known_by_neighbours);
            needs_version_2_ |= path_.back().is_by_first_key();
            write_entry_changes(entry, shift.has_value());
            write_edit(entry.inner);
            path_.pop_back();
            steps_already_written_ = path_.size();
        }
    }

    void write_entry_changes(const EntryEdit& entry, bool by_index) {
        if (entry.before.stored) {
            begin_change("delete");
            write_stored_entry(old_value_keys, entry.before);
            json_.end_object();
        }
        if (entry.after.stored) {
            begin_change("insert");
            if (by_index) json_.key("to").integer(entry.after.index);
            write_stored_entry(new_value_keys, entry.after);
            json_.end_object();
        }
        if (entry.moves) {
            begin_change("move");
            if (by_index) json_.key("to").integer(entry.after.index);
            if (entry.before.behind) write_json(json_.key("was_after"), *entry.before.behind);
            if (entry.after.behind) write_json(json_.key("after"), *entry.after.behind);
            json_.end_object();
        }
    }

    /// Opens a change's object and writes its `op` and `path`.
    void begin_change(std::string_view op) {
        json_.new_line().begin_object().key("op").string(op).key("path").begin_array();
        for (EntryStep& step : std::span(path_).first(steps_already_written_)) {
            if (step.json.empty()) {
                JsonWriter alone(JsonLayout::compact);
                write_entry_step(alone, step, /*with_safeguards=*/false);
                step.json = alone.take();
            }
            json_.raw(step.json);
        }
        for (const EntryStep& step : std::span(path_).subspan(steps_already_written_))
            write_entry_step(json_, step, step.has_safeguards());
        steps_already_written_ = path_.size();
        json_.end_array();
    }

    /// The members that describe a whole entry which comes or goes.
    void write_stored_entry(const ValueFieldNames& value_keys, const EntrySide& side) {
        const StoredEntry& stored = *side.stored;
        if (side.behind) write_json(json_.key("after"), *side.behind);
        if (stored.key) write_stored_value(map_key_keys, *stored.key);
        write_stored_value(value_keys, stored.value);
        if (!stored.above.empty()) json_.key("above").string(stored.above);
        if (!stored.beside.empty()) json_.key("beside").string(stored.beside);
        if (stored.under_heading) json_.key("under_heading").boolean(true);
    }

    void write_stored_value(const ValueFieldNames& keys, const StoredValue& stored) {
        if (!stored.in_context.empty()) {
            json_.key(keys.text).begin_object().key("yaml").string(stored.in_context);
            json_.key("indent").integer(stored.context_indent).end_object();
            needs_version_2_ = true;
        }
        if (stored.kind == StoredValue::Kind::json && !is_nested_deeply(stored)) {
            json_.key(keys.json).raw(stored.text);
        } else if (stored.kind == StoredValue::Kind::absent) {
            json_.key(keys.source).null();
        } else if (stored.kind != StoredValue::Kind::withheld) {
            const Dialect& dialect = dialect_of(stored.dialect);
            json_.key(keys.source).begin_object().key(dialect.name_in_patches()).string(stored.text);
            needs_version_2_ |= !dialect.variety_name.empty();
            if (stored.indent > 0) json_.key("indent").integer(stored.indent);
            json_.end_object();
        }
    }

    JsonWriter json_{JsonLayout::compact};
    std::vector<EntryStep> path_;
    std::size_t steps_already_written_ = 0;  ///< How many of the first steps of `path_` an earlier change has taken.
    bool needs_version_2_ = false;
};

}  // namespace

std::string write_patch(const PatchScript& script) {
    return PatchWriter().write(script);
}

}  // namespace reflectdiff
