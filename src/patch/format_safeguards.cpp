#include "patch/format_safeguards.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include <fmt/core.h>

#include "base/text.hpp"
#include "syntax/to_json.hpp"

namespace reflectdiff {
namespace {

/// In the order of Proof::By.
constexpr std::array<std::string_view, 5> ways_of_proof{"address", "marks", "traits", "content", "key"};

std::string json_field(std::string_view name, std::string_view json) {
    return ',' + json_string(name) + ':' + std::string(json);
}

/// Encloses items that each start with a comma.
std::string enclosed(char open, std::string_view items, char close) {
    return open + std::string(items.substr(items.empty() ? 0 : 1)) + close;
}

std::string write_conditions(std::string_view name, const std::vector<Condition>& conditions) {
    std::string items;
    for (const auto& [field, value] : conditions) items += json_field(field, value);
    return items.empty() ? "" : json_field(name, enclosed('{', items, '}'));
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

std::span<const Node> optional_list(const Fields& fields, const Node& map, std::string_view key) {
    return map.find(key) ? fields.list(*map.find(key)) : std::span<const Node>();
}

std::string write_referents(std::string_view name, const std::vector<Referents>& referents) {
    std::string lines;
    for (const Referents& group : referents) {
        std::string ids;
        for (const auto& [id, witness] : group.ids) ids += json_field(id, hex_witness(witness));
        std::string parts = json_field("in", json_string(to_string(group.container)));
        if (!group.key.empty()) parts += json_field("key", json_string(group.key));
        std::string by;
        for (const std::string& field : group.fields) by += ',' + json_string(field);
        if (!by.empty()) parts += json_field("by", enclosed('[', by, ']'));
        lines += ",\n" + enclosed('{', parts + json_field("ids", enclosed('{', ids, '}')), '}');
    }
    return lines.empty() ? "" : json_field(name, enclosed('[', lines + '\n', ']'));
}

std::vector<Referents> read_referents(const Fields& fields, std::span<const Node> groups) {
    std::vector<Referents> referents;
    for (const Node& node : groups) {
        fields.allow(node, {"in", "key", "by", "ids"});
        Referents& group = referents.emplace_back(Referents{path_in(fields, fields.at(node, "in"))});
        if (const Node* key = node.find("key")) group.key = checked_path(fields, *key);
        for (const Node& field : optional_list(fields, node, "by")) group.fields.push_back(checked_path(fields, field));
        const Node& ids = map_in(fields, fields.at(node, "ids"));
        for (std::size_t i = 0; i < ids.size(); ++i)
            group.ids[std::string(ids.key(i).text())] = static_cast<Witness>(fields.hexadecimal(ids.value(i)));
    }
    return referents;
}

std::string write_ranges(std::string_view name, const std::vector<IdRange>& ranges) {
    std::string pairs;
    for (const auto& [first, last] : ranges)
        pairs += first == last ? fmt::format(",{}", first) : fmt::format(",[{},{}]", first, last);
    return pairs.empty() ? "" : json_field(name, enclosed('[', pairs, ']'));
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

std::string write_hash(std::string_view name, std::optional<Hash> hash) {
    return hash ? json_field(name, json_string(to_hex(*hash))) : "";
}

std::optional<Hash> read_hash(const Fields& fields, const Node& map, std::string_view key) {
    return map.find(key) ? std::optional(fields.hexadecimal(*map.find(key))) : std::nullopt;
}

}  // namespace

std::string hex_witness(Witness witness) {
    return fmt::format(R"("{:08x}")", witness);
}

Path path_in(const Fields& fields, const Node& node) {
    const std::string_view text = fields.string(node);
    try {
        return parse_path(text);
    } catch (const Error& error) {
        throw fields.error(node, "this path is not valid: " + error.diagnostics()[0].message);
    }
}

std::string write_proof(const Boxed<Proof>& proof) {
    if (!proof) return {};
    std::string parts;
    if (proof->by != Proof::By::address)
        parts += json_field("by", json_string(ways_of_proof.at(static_cast<std::size_t>(proof->by))));
    if (!proof->tag.empty()) parts += json_field("tag", json_string(proof->tag));
    parts += write_conditions("marks", proof->marks) + write_conditions("traits", proof->traits);
    return json_field("who", enclosed('{', parts, '}'));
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

std::string write_list_safeguards(const Edit& edit) {
    std::string parts = edit.is_numbered ? json_field("numbered", "true") : "";
    if (edit.twins) {
        std::string witnesses;
        for (const Witness witness : edit.twins->witnesses) witnesses += ',' + hex_witness(witness);
        parts += fmt::format(R"(,"twins":{{"of":{},"was":{},"is":{}}})", enclosed('[', witnesses, ']'),
                             hex_witness(edit.twins->before), hex_witness(edit.twins->after));
    }
    if (edit.grid) {
        parts += fmt::format(R"(,"grid":{{"field":{},"was":{},"is":{}}})", json_string(edit.grid->field),
                             edit.grid->old_width, edit.grid->new_width);
    }
    return parts;
}

void read_list_safeguards(const Fields& fields, const Node& step, Edit& edit) {
    edit.is_numbered |= fields.flag(step, "numbered");
    if (const Node* twins = step.find("twins")) {
        fields.allow(*twins, {"of", "was", "is"});
        edit.twins = Edit::Twins{.before = static_cast<Witness>(fields.hexadecimal(fields.at(*twins, "was"))),
                                 .after = static_cast<Witness>(fields.hexadecimal(fields.at(*twins, "is")))};
        for (const Node& witness : fields.list(fields.at(*twins, "of")))
            edit.twins->witnesses.insert(static_cast<Witness>(fields.hexadecimal(witness)));
    }
    if (const Node* grid = step.find("grid")) {
        fields.allow(*grid, {"field", "was", "is"});
        const auto width = [&](std::string_view key) {
            const std::uint64_t number = fields.number(fields.at(*grid, key));
            if (number == 0) throw fields.error(*grid, "expected widths of 1 or more");
            return number;
        };
        edit.grid = Edit::Grid{std::string(fields.string(fields.at(*grid, "field"))), width("was"), width("is")};
    }
}

std::string write_stage_safeguards(const Stage& stage) {
    std::string parts = write_hash("old_mentions", stage.old_mentions) + write_hash("new_mentions", stage.new_mentions);
    const auto* edits = std::get_if<EditStage>(&stage.work);
    if (!edits) return parts;
    parts +=
        write_ranges("old_reassigned", edits->old_reassigned) + write_ranges("new_reassigned", edits->new_reassigned);
    if (!edits->root_tag.empty()) parts += json_field("tag", json_string(edits->root_tag));
    return parts + write_hash("tags_checksum", edits->tags_checksum) +
           write_referents("old_referents", edits->old_referents) +
           write_referents("new_referents", edits->new_referents);
}

void read_stage_safeguards(const Fields& fields, const Node& node, Stage& stage) {
    stage.old_mentions = read_hash(fields, node, "old_mentions");
    stage.new_mentions = read_hash(fields, node, "new_mentions");
    auto* edits = std::get_if<EditStage>(&stage.work);
    if (!edits) return;
    edits->old_reassigned = read_ranges(fields, optional_list(fields, node, "old_reassigned"));
    edits->new_reassigned = read_ranges(fields, optional_list(fields, node, "new_reassigned"));
    if (const Node* tag = node.find("tag")) edits->root_tag = fields.string(*tag);
    edits->tags_checksum = read_hash(fields, node, "tags_checksum");
    edits->old_referents = read_referents(fields, optional_list(fields, node, "old_referents"));
    edits->new_referents = read_referents(fields, optional_list(fields, node, "new_referents"));
}

}  // namespace reflectdiff
