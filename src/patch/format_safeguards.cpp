#include "patch/format_safeguards.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include <fmt/format.h>

#include "syntax/to_json.hpp"

namespace reflectdiff {
namespace {

/// In the order of Proof::By.
constexpr std::array<std::string_view, 5> ways_of_proof{"address", "marks", "traits", "content", "key"};

void write_conditions(JsonWriter& json, std::string_view key, const std::vector<Condition>& conditions) {
    if (conditions.empty()) return;
    json.key(key).begin_object();
    for (const auto& [field, value] : conditions) json.key(field).raw(value);
    json.end_object();
}

const Node& map_in(const Fields& fields, const Node& node) {
    if (!node.is_map()) throw fields.error(node, "expected a map, found " + describe(node));
    return node;
}

std::string checked_path(const Fields& fields, const Node& node) {
    std::ignore = path_in(fields, node);
    return std::string(node.text());
}

std::vector<Condition> read_conditions(const Fields& fields, const Node* map) {
    std::vector<Condition> conditions;
    for (std::size_t i = 0; map && i < map_in(fields, *map).size(); ++i)
        conditions.push_back({checked_path(fields, map->key(i)), canonical_json(map->value(i))});
    return conditions;
}

void write_referents(JsonWriter& json, std::string_view key, const std::vector<Referents>& referents) {
    if (referents.empty()) return;
    json.key(key).begin_array();
    for (const Referents& group : referents) {
        json.new_line().begin_object().key("in").string(to_string(group.container));
        if (!group.key.empty()) json.key("key").string(group.key);
        if (!group.fields.empty()) json.key("by").strings(group.fields);
        json.key("ids").begin_object();
        for (const auto& [id, short_hash] : group.ids) write_short_hash(json.key(id), short_hash);
        json.end_object().end_object();
    }
    json.new_line().end_array();
}

std::vector<Referents> read_referents(const Fields& fields, std::span<const Node> groups) {
    std::vector<Referents> referents;
    for (const Node& node : groups) {
        fields.allow(node, {"in", "key", "by", "ids"});
        Referents& group = referents.emplace_back(Referents{path_in(fields, fields.at(node, "in"))});
        if (const Node* key = node.find("key")) group.key = checked_path(fields, *key);
        for (const Node& field : fields.optional_list(node, "by")) group.fields.push_back(checked_path(fields, field));
        const Node& ids = map_in(fields, fields.at(node, "ids"));
        for (std::size_t i = 0; i < ids.size(); ++i)
            group.ids[std::string(ids.key(i).text())] = read_short_hash(fields, ids.value(i));
    }
    return referents;
}

void write_ranges(JsonWriter& json, std::string_view key, const std::vector<IdRange>& ranges) {
    if (ranges.empty()) return;
    json.key(key).begin_array();
    for (const auto& [first, last] : ranges)
        first == last ? json.integer(first) : json.begin_array().integer(first).integer(last).end_array();
    json.end_array();
}

std::vector<IdRange> read_ranges(const Fields& fields, std::span<const Node> pairs) {
    std::vector<IdRange> ranges;
    for (const Node& pair : pairs) {
        if (pair.is_container() && fields.list(pair).size() != 2)
            throw fields.error(pair, "expected an id, or [first id, last id]");
        const IdRange range{fields.number(pair.is_list() ? pair.value(0) : pair),
                            fields.number(pair.is_list() ? pair.value(1) : pair)};
        if (range.last < range.first || (!ranges.empty() && range.first <= ranges.back().last))
            throw fields.error(pair, "expected ids in rising order");
        ranges.push_back(range);
    }
    return ranges;
}

void write_hash(JsonWriter& json, std::string_view key, std::optional<Hash> hash) {
    if (hash) json.key(key).string(to_hex(*hash));
}

std::optional<Hash> read_hash(const Fields& fields, const Node& map, std::string_view key) {
    return map.find(key) ? std::optional(fields.hexadecimal(*map.find(key))) : std::nullopt;
}

}  // namespace

void write_short_hash(JsonWriter& json, ShortHash short_hash) {
    json.string(fmt::format("{:08x}", short_hash));
}

ShortHash read_short_hash(const Fields& fields, const Node& node) {
    return static_cast<ShortHash>(fields.hexadecimal(node));
}

Path path_in(const Fields& fields, const Node& node) {
    const std::string_view text = fields.string(node);
    try {
        return parse_path(text);
    } catch (const Error& error) {
        throw fields.error(node, "this path is not valid: " + error.diagnostics()[0].message);
    }
}

void write_proof(JsonWriter& json, const Boxed<Proof>& proof) {
    if (!proof) return;
    json.key("who").begin_object();
    if (proof->by != Proof::By::address) json.key("by").string(ways_of_proof.at(static_cast<std::size_t>(proof->by)));
    if (!proof->tag.empty()) json.key("tag").string(proof->tag);
    write_conditions(json, "marks", proof->marks);
    write_conditions(json, "traits", proof->traits);
    json.end_object();
}

Boxed<Proof> read_proof(const Fields& fields, const Node& step) {
    const Node* who = step.find("who");
    if (!who) return {};
    fields.allow(*who, {"by", "tag", "marks", "traits"});
    Proof proof{.marks = read_conditions(fields, who->find("marks")),
                .traits = read_conditions(fields, who->find("traits"))};
    if (const Node* tag = who->find("tag")) proof.tag = fields.string(*tag);
    if (const Node* by = who->find("by")) {
        const auto way =
            static_cast<std::size_t>(std::ranges::find(ways_of_proof, fields.string(*by)) - ways_of_proof.begin());
        if (way == ways_of_proof.size()) throw fields.error(*by, "expected address, marks, traits, content or key");
        proof.by = static_cast<Proof::By>(way);
    }
    return proof;
}

bool has_list_safeguards(const ValueEdit& edit) {
    return edit.is_numbered || edit.twins || edit.grid;
}

void write_list_safeguards(JsonWriter& json, const ValueEdit& edit) {
    if (edit.is_numbered) json.key("numbered").boolean(true);
    if (edit.twins) {
        json.key("twins").begin_object().key("of").begin_array();
        for (const ShortHash short_hash : edit.twins->short_hashes) write_short_hash(json, short_hash);
        json.end_array();
        write_short_hash(json.key("was"), edit.twins->before);
        write_short_hash(json.key("is"), edit.twins->after);
        json.end_object();
    }
    if (edit.grid) {
        json.key("grid").begin_object().key("field").string(edit.grid->field);
        json.key("was").integer(edit.grid->old_width).key("is").integer(edit.grid->new_width).end_object();
    }
}

void read_list_safeguards(const Fields& fields, const Node& step, ValueEdit& edit) {
    edit.is_numbered |= fields.flag(step, "numbered");
    if (const Node* twins = step.find("twins")) {
        fields.allow(*twins, {"of", "was", "is"});
        edit.twins = ValueEdit::Twins{.before = read_short_hash(fields, fields.at(*twins, "was")),
                                      .after = read_short_hash(fields, fields.at(*twins, "is"))};
        for (const Node& short_hash : fields.list(fields.at(*twins, "of")))
            edit.twins->short_hashes.insert(read_short_hash(fields, short_hash));
    }
    if (const Node* grid = step.find("grid")) {
        fields.allow(*grid, {"field", "was", "is"});
        const auto width = [&](std::string_view key) {
            const std::uint64_t number = fields.number(fields.at(*grid, key));
            if (number == 0) throw fields.error(*grid, "expected widths of 1 or more");
            return number;
        };
        edit.grid = ValueEdit::Grid{std::string(fields.string(fields.at(*grid, "field"))), width("was"), width("is")};
    }
}

void write_stage_safeguards(JsonWriter& json, const Stage& stage) {
    write_hash(json, "old_mentions", stage.old_mentions);
    write_hash(json, "new_mentions", stage.new_mentions);
    const auto* edits = std::get_if<EditStage>(&stage.work);
    if (!edits) return;
    write_ranges(json, "old_reassigned", edits->old_reassigned);
    write_ranges(json, "new_reassigned", edits->new_reassigned);
    if (!edits->root_tag.empty()) json.key("tag").string(edits->root_tag);
    write_hash(json, "tags_checksum", edits->tags_checksum);
    write_referents(json, "old_referents", edits->old_referents);
    write_referents(json, "new_referents", edits->new_referents);
}

void read_stage_safeguards(const Fields& fields, const Node& node, Stage& stage) {
    stage.old_mentions = read_hash(fields, node, "old_mentions");
    stage.new_mentions = read_hash(fields, node, "new_mentions");
    auto* edits = std::get_if<EditStage>(&stage.work);
    if (!edits) return;
    edits->old_reassigned = read_ranges(fields, fields.optional_list(node, "old_reassigned"));
    edits->new_reassigned = read_ranges(fields, fields.optional_list(node, "new_reassigned"));
    if (const Node* tag = node.find("tag")) edits->root_tag = fields.string(*tag);
    edits->tags_checksum = read_hash(fields, node, "tags_checksum");
    edits->old_referents = read_referents(fields, fields.optional_list(node, "old_referents"));
    edits->new_referents = read_referents(fields, fields.optional_list(node, "new_referents"));
}

}  // namespace reflectdiff
