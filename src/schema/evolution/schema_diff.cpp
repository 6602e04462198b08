#include "schema/evolution/schema_diff.hpp"

#include <algorithm>

#include "schema/attribute_reader.hpp"
#include "schema/evolution/type_comparer.hpp"
#include "schema/evolution/type_forms.hpp"

namespace reflectdiff {
namespace {

/// What all the rules for one pattern say together.
struct RuleSummary {
    WrittenAttributes attributes{};
    const Type* type = nullptr;
};

std::map<std::string, RuleSummary> rules_of(const LoadedSchema& schema, const Reflector& reflector) {
    std::map<std::string, RuleSummary> rules;
    for (const Config* file : schema.files().all()) {
        for (const Config& rule : file->section("rules").items()) {
            for (const Path& pattern : read_paths(rule.at("path"))) {
                for (const auto& [name, value] : written_attributes(rule))
                    rules[to_string(pattern)].attributes[name] = value;
            }
        }
    }
    for (const Rule& rule : reflector.rules.rules()) {
        if (rule.attributes.type) rules[to_string(rule.pattern)].type = rule.attributes.type;
    }
    return rules;
}

/// Either is null where a schema gives no type. `has_other_type` says that the new one may give one by another way.
void compare_given_types(TypeComparer& comparer, const Type* before, const Type* after, const std::string& path,
                         bool has_other_type = false) {
    using Op = SchemaChange::Op;
    using Effect = SchemaChange::Effect;
    if (before && after) return comparer.compare(*before, *after, path);
    if (before)
        comparer.add({Op::removed, path, "no longer " + summary_of(*before),
                      has_other_type ? Effect::may_refuse : Effect::none});
    if (after)
        comparer.add({Op::added, path, "now " + summary_of(*after),
                      takes_anything(after->resolved()) ? Effect::none : Effect::may_refuse});
}

}  // namespace

std::vector<SchemaChange> compare_schemas(const LoadedSchema& before, const LoadedSchema& after) {
    const Reflector& earlier = *before.reflector();
    const Reflector& later = *after.reflector();
    TypeComparer comparer(earlier, later);
    compare_given_types(comparer, earlier.root_type, later.root_type, "(root)");
    for (const Type* root : earlier.recognized_roots) {
        const auto same = std::ranges::find(later.recognized_roots, root->name, &Type::name);
        compare_given_types(comparer, root, same == later.recognized_roots.end() ? nullptr : *same, "(root)", true);
    }
    // With no root, a file is read through --type, which can name any.
    if (!earlier.root_type) comparer.reach_all_types();

    std::map<std::string, RuleSummary> old_rules = rules_of(before, earlier);
    std::map<std::string, RuleSummary> new_rules = rules_of(after, later);
    for (const auto& rule : old_rules) new_rules.try_emplace(rule.first);
    for (const auto& [pattern, rule] : new_rules) {
        const std::string path = "(rule) " + pattern;
        comparer.compare_attributes(old_rules[pattern].attributes, rule.attributes, path);
        compare_given_types(comparer, old_rules[pattern].type, rule.type, path, later.root_type != nullptr);
    }

    std::vector<SchemaChange> changes = comparer.finish();
    std::ranges::stable_sort(changes, {}, &SchemaChange::path);
    const auto repeats = std::ranges::unique(changes, [](const SchemaChange& a, const SchemaChange& b) {
        return a.path == b.path && a.description == b.description && a.effect == b.effect;
    });
    changes.erase(repeats.begin(), repeats.end());
    return changes;
}

}  // namespace reflectdiff
