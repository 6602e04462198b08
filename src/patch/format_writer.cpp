#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "base/limits.hpp"
#include "base/text.hpp"
#include "patch/format.hpp"
#include "patch/format_safeguards.hpp"
#include "syntax/extent.hpp"

namespace reflectdiff {
namespace {

/// Whether the value, inside the patch's own brackets, could pass the nesting limit. It then has to go as text.
bool is_nested_deeply(const Literal& literal) {
    constexpr std::size_t deep = limits::nesting - 8;
    const auto opens = [](char c) { return c == '[' || c == '{'; };
    if (literal.text.size() < 2 * deep || std::cmp_less(std::ranges::count_if(literal.text, opens), deep)) return false;
    return extent_of(literal.parse().root()).height > deep;
}

class PatchWriter {
public:
    std::string write(const Script& script) {
        out_ = R"({"rpatch":1)";
        const std::size_t version_at = out_.size() - 1;
        if (script.old_hash) field("old_hash", json_string(to_hex(*script.old_hash)));
        if (script.new_hash) field("new_hash", json_string(to_hex(*script.new_hash)));
        // The first stage stands at the top, so that a plain patch is a plain list of changes.
        if (script.stages.empty()) field("changes", "[]");
        for (const Stage& stage : script.stages) {
            const bool is_first = &stage == script.stages.data();
            if (!is_first) out_ += &stage == &script.stages[1] ? ",\"then\":[\n{" : ",\n{";
            const std::size_t start = out_.size();
            if (stage.as_stream) field("stream", "true");
            out_ += needing_version_2(write_stage_safeguards(stage));
            std::visit([this](const auto& work) { write_stage(work); }, stage.work);
            if (!is_first) out_.erase(start, 1) += '}';
        }
        out_ += script.stages.size() > 1 ? "]}\n" : "}\n";
        if (needs_version_2_) out_[version_at] = '2';
        return std::move(out_);
    }

private:
    std::string needing_version_2(std::string fields) {
        needs_version_2_ |= !fields.empty();
        return fields;
    }

    void field(std::string_view name, std::string_view json) {
        out_.append(",\"").append(name).append("\":").append(json);
    }

    void write_stage(const EditStage& stage) {
        if (!stage.layout.empty()) field("layout", json_string(stage.layout));
        if (stage.checksum) field("checksum", json_string(to_hex(*stage.checksum)));
        field("changes", "[");
        write_edit(stage.root);
        out_ += "\n]";
    }

    void write_stage(const Renumbering& renumbering) {
        field("renumber", "[");
        for (const RenumberedSpace& space : renumbering.spaces) {
            begin_item(R"({"space":)" + json_string(space.name));
            field("old_ids", json_string(to_hex(space.old_ids)));
            field("new_ids", json_string(to_hex(space.new_ids)));
            for (const auto& [part, name] : {std::pair(IdSite::Part::value, "values"),
                                             {IdSite::Part::keys, "keys"},
                                             {IdSite::Part::anchor, "anchors"}}) {
                std::vector<std::string> patterns;
                for (const IdSite& site : space.sites) {
                    if (site.part == part) patterns.push_back(json_string(to_string(site.pattern)));
                }
                if (!patterns.empty()) field(name, '[' + join(patterns, ",") + ']');
            }
            field("ids", "[");
            for (const auto& [from, to, count] : space.ids.runs()) {
                begin_item(count == 1 ? fmt::format("[{},{}]", from, to) : fmt::format("[{},{},{}]", from, to, count));
            }
            for (const auto& [from, to] : space.ids.names())
                begin_item(fmt::format("[{},{}]", json_string(from), json_string(to)));
            out_ += "\n]}";
        }
        out_ += ']';
    }

    void begin_item(std::string_view text) { out_.append(out_.back() == '[' ? "\n" : ",\n").append(text); }

    void begin_change(std::string_view op) {
        begin_item(R"({"op":")");
        out_.append(op).append(R"(","path":[)").append(path_with_safeguards_).append("]");
        path_with_safeguards_ = path_;
    }

    void write_literal(std::string_view name, const Literal& literal) {
        if (!literal.in_context.empty()) {
            field(std::string(name) + "_text",
                  needing_version_2(fmt::format(R"({{"yaml":{},"indent":{}}})", json_string(literal.in_context),
                                                literal.context_indent)));
        }
        if (literal.kind == Literal::Kind::json && !is_nested_deeply(literal)) return field(name, literal.text);
        if (literal.kind == Literal::Kind::absent) field(std::string(name) + "_source", "null");
        if (literal.kind == Literal::Kind::absent || literal.kind == Literal::Kind::withheld) return;
        const std::string indent = literal.indent > 0 ? fmt::format(R"(,"indent":{})", literal.indent) : "";
        field(std::string(name) + "_source",
              fmt::format(R"({{"{}":{}{}}})", name_of(literal.syntax), json_string(literal.text), indent));
    }

    void write_behind(std::string_view name, const std::optional<Step>& behind) {
        if (!behind) return;
        field(name, "");
        append_json(out_, *behind);
    }

    void write_item(std::string_view op, std::string_view name, const Presence& side, bool by_index) {
        const Item& item = *side.item;
        begin_change(op);
        if (by_index && op == "insert") field("to", std::to_string(side.index));
        write_behind("after", side.behind);
        if (item.key) write_literal("key", *item.key);
        write_literal(name, item.value);
        if (!item.above.empty()) field("above", json_string(item.above));
        if (!item.beside.empty()) field("beside", json_string(item.beside));
        if (item.under_heading) field("under_heading", "true");
        out_ += '}';
    }

    void append_index_step(const Edit& edit, const EntryEdit& entry, const Shift& shift) {
        const std::size_t at = entry.was_there() ? entry.before.index : shift.gap(entry.after.index);
        path_ += fmt::format(R"({{"at":{},"of":{})", at, *edit.length);
        if (entry.before.witness) path_ += R"(,"was":)" + hex_witness(*entry.before.witness);
        if (entry.after.witness) path_ += R"(,"is":)" + hex_witness(*entry.after.witness);
        std::map<std::size_t, Witness> near;
        const auto add = [&](std::size_t index) {
            if (const auto found = edit.context.find(index); found != edit.context.end()) near.insert(*found);
        };
        if (entry.was_there()) add(at - 1), add(at + 1);
        if (entry.arrives()) add(shift.gap(entry.after.index) - 1), add(shift.gap(entry.after.index));
        for (const auto& [index, witness] : near) {
            path_ += fmt::format(R"({}"{}":{})", index == near.begin()->first ? R"(,"near":{)" : ",", index,
                                 hex_witness(witness));
        }
        path_ += near.empty() ? "}" : "}}";
    }

    /// The fields of a step that are written only in the first change that takes it.
    std::string safeguards_of(const Edit& edit, const EntryEdit& entry) {
        // Version 1 would let the neighbours vouch for an element that is edited inside.
        needs_version_2_ |= entry.before.witness && !entry.inner.entries.empty() && !entry.is_known_by_neighbours;
        std::string fields = write_proof(entry.who);
        if (edit.length && &entry == edit.entries.data()) fields += write_list_safeguards(edit);
        if (!edit.length && entry.who && entry.before.witness)
            fields += R"(,"was":)" + hex_witness(*entry.before.witness);
        if (!edit.length && entry.who && entry.after.witness) fields += R"(,"is":)" + hex_witness(*entry.after.witness);
        return needing_version_2(std::move(fields));
    }

    void append_step(const Edit& edit, const EntryEdit& entry, const std::optional<Shift>& shift) {
        if (!path_.empty()) path_ += ',', path_with_safeguards_ += ',';
        const std::size_t start = path_.size();
        shift ? append_index_step(edit, entry, *shift) : append_json(path_, entry.id);
        const std::string_view step = std::string_view(path_).substr(start);
        const std::string fields = safeguards_of(edit, entry);
        if (fields.empty()) {
            path_with_safeguards_ += step;
        } else if (step.starts_with('"')) {
            path_with_safeguards_ += fmt::format(R"({{"key":{}{}}})", step, fields);
        } else {
            path_with_safeguards_.append(step.substr(0, step.size() - 1)).append(fields) += '}';
        }
    }

    void write_edit(const Edit& edit) {
        if (edit.replacement) {
            begin_change("modify");
            write_literal("old", edit.replacement->before);
            write_literal("new", edit.replacement->after);
            out_ += '}';
        }
        const std::optional<Shift> shift = shift_of(edit);
        const std::size_t parent_path = path_.size();
        for (const EntryEdit& entry : edit.entries) {
            append_step(edit, entry, shift);
            if (entry.before.item) write_item("delete", "old", entry.before, shift.has_value());
            if (entry.after.item) write_item("insert", "new", entry.after, shift.has_value());
            if (entry.moves) {
                begin_change("move");
                if (shift) field("to", std::to_string(entry.after.index));
                write_behind("was_after", entry.before.behind);
                write_behind("after", entry.after.behind);
                out_ += '}';
            }
            write_edit(entry.inner);
            path_.resize(parent_path);
            path_with_safeguards_ = path_;
        }
    }

    std::string out_;
    std::string path_;                  ///< The steps so far, as JSON.
    std::string path_with_safeguards_;  ///< The same with those that have not been written yet.
    bool needs_version_2_ = false;
};

}  // namespace

std::string write_patch(const Script& script) {
    return PatchWriter().write(script);
}

}  // namespace reflectdiff
