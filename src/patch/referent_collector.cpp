#include "patch/referent_collector.hpp"

#include <algorithm>
#include <array>

#include "base/number.hpp"
#include "diff/alignment.hpp"
#include "reflect/entities.hpp"

namespace reflectdiff {
namespace {

/// The field that seems to number the elements of a list of which no schema says anything.
std::optional<KeyFields> apparent_id_field(const Value& list) {
    static constexpr std::array<std::string_view, 6> usual{"id", "uid", "_id", "Id", "ID", "entity"};
    if (!list.node().is_list() || list.size() == 0 || list.defines() || list.get(&Attributes::key) ||
        list.is_described())
        return std::nullopt;
    const ScopedUnfold first(list.node().value(0));
    for (const std::string_view field : usual) {
        const Node* id = first->find(field);
        if (id && id->shape() == Shape::number) return KeyFields({{{.name = std::string(field)}}});
    }
    return std::nullopt;
}

using VisitList = std::function<void(const Value&, const KeyFields&, const LazyPath&)>;

/// Visits the lists with such a field that are reached through a few small maps, as a world's lists of things are.
void for_each_numbered_list(const Value& value, const LazyPath& lazy_path, std::size_t depth, const VisitList& visit) {
    constexpr std::size_t deepest = 3;
    constexpr std::size_t most_keys = 64;
    if (const std::optional<KeyFields> key = apparent_id_field(value)) return visit(value, *key, lazy_path);
    if (!value.node().is_map() || value.defines() || depth == deepest || value.size() > most_keys) return;
    for (std::size_t i = 0; i < value.size(); ++i)
        for_each_numbered_list(value.child(i), lazy_path.into(value, i), depth + 1, visit);
}

/// The fields that tell an entity from the others; `.` is all of it.
std::vector<std::string> telling_fields(SurveyedEntry entity) {
    if (entity.survey.addressing() == Addressing::sure) return {};
    const Proof proof = prove(entity, entity).proof;
    const bool is_by_short_hash = entity.survey.addressing() == Addressing::index && proof.by == Proof::By::address;
    if (proof.by == Proof::By::content || is_by_short_hash) return {"."};
    std::vector<std::string> fields;
    fields.reserve(proof.marks.size() + 1);
    for (const Condition& mark : proof.marks) fields.push_back(mark.field);
    if (!proof.traits.empty()) fields.push_back(proof.traits[0].field);
    return fields;
}

void add_referents(ContainerSurvey& survey, const LazyPath& lazy_path, const std::set<std::string>& ids,
                   std::vector<Referents>& all) {
    if (survey.key().paths().size() > 1) return;
    std::map<std::vector<std::string>, std::map<std::string, ShortHash>> groups;
    for (const std::string& id : ids) {
        const std::optional<Index> index = survey.find_id(id);
        if (!index) continue;
        const SurveyedEntry entity{survey, *index};
        const std::vector<std::string> fields = telling_fields(entity);
        // Where no schema speaks of ids and the elements have no marks, there is no sign that these are entities.
        if (fields.empty() && entity.node().tag().empty() && survey.addressing() == Addressing::guessed_key) continue;
        std::vector<Path> paths;
        paths.reserve(fields.size());
        for (const std::string& field : fields) paths.push_back(parse_key_field(field));
        groups[fields][survey.key().empty() ? id : survey.key().step_for(entity.node()).where[0].value] =
            referent_short_hash(entity.node(), KeyFields(std::move(paths)));
    }
    for (auto& [fields, short_hashes] : groups)
        all.push_back(
            {lazy_path.path(), survey.key().empty() ? "" : survey.key().names()[0], fields, std::move(short_hashes)});
}

}  // namespace

Addressing addressing_of(const Value& container, const KeyFields* key) {
    if (container.node().is_list() && !key) return has_fixed_shape(container) ? Addressing::sure : Addressing::index;
    if (container.defines()) return container.get(&Attributes::stable) ? Addressing::sure : Addressing::reused_id;
    return key && !declared_key(container, container) ? Addressing::guessed_key : Addressing::sure;
}

void ReferentCollector::add_value(const Value& value, std::string_view own_id) {
    for_each_reference(value, {}, [&](const Reference& reference) {
        if (reference.scalar.text() != own_id && (reference.is_key || !reference.value.refers_to_none()))
            typed_[reference.space].emplace(reference.id());
    });
    for_each_possible_reference(value, {}, [&](const Reference& reference) {
        if (reference.scalar.text() != own_id) untyped_.emplace(reference.scalar.text());
    });
}

void ReferentCollector::add_key(const Value& map, std::size_t index) {
    if (!map.node().is_map() || map.defines()) return;
    const std::string_view key = unwrapped(map.node().key(index)).text();
    if (const std::string* space = space_of_keys(map)) {
        typed_[*space].emplace(key);
    } else if (has_possible_references_as_keys(map) && is_integer_text(key)) {
        untyped_.emplace(key);
    }
}

std::vector<Referents> ReferentCollector::finish(const Value& root, const SurveyOf& survey_of) const {
    std::vector<Referents> all;
    if (typed_.empty() && untyped_.empty()) return all;
    for_each_id_space(root, {}, [&](const Value& container, const LazyPath& lazy_path) {
        std::set<std::string> ids;
        if (const auto typed = typed_.find(*container.defines()); typed != typed_.end()) ids = typed->second;
        // A stable id cannot come to name another entity, so a count that equals one does no harm.
        if (*container.defines() == entity_space && !container.get(&Attributes::stable))
            ids.insert(untyped_.begin(), untyped_.end());
        const auto& key = container.get(&Attributes::key);
        if (!ids.empty())
            add_referents(survey_of(container, key && container.node().is_list() ? &*key : nullptr), lazy_path, ids,
                          all);
    });
    if (untyped_.empty()) return all;
    for_each_numbered_list(root, {}, 0, [&](const Value& list, const KeyFields& key, const LazyPath& lazy_path) {
        add_referents(survey_of(list, &key), lazy_path, untyped_, all);
    });
    return all;
}

}  // namespace reflectdiff
