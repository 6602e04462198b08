#pragma once

#include "reflect/new_values.hpp"
#include "schema/evolution/heirs.hpp"
#include "schema/evolution/migration_log.hpp"
#include "syntax/edit/style.hpp"

namespace reflectdiff {

/// Walks a file with the old type and the new type of each value in hand, and gives the Revision that makes the one
/// into the other. So a type is changed wherever it occurs, and the editor keeps all the text around it. For
///
///     old    Unit: {struct: {health: u8, cache: any}}
///     new    Unit: {struct: {hp: {type: u8, was: health}, mana: {type: u8, fill: 50}}}
///
/// each unit gets a new name for one entry, a Removal and an Addition. migrator.cpp has the wrappers, scalars and
/// sequences, and migrator_members.cpp the types whose parts have names.
class Migrator {
public:
    /// All three must outlive the Revision, and so must this.
    Migrator(const Document& document, const Reflector& from, const Reflector& to);

    /// Throws a Misfit if any value cannot be converted.
    [[nodiscard]] Revision run();
    [[nodiscard]] const std::vector<MigrationStep>& steps() const { return steps_; }

private:
    /// One value on its way. `from` and `to` lose their Options and newtypes as the walk goes inside those.
    struct Passage {
        Value value;
        const Type* from;
        const Type* to;
        const RuleState* rules;  ///< Of the new schema.
        const LazyPath& place;

        [[nodiscard]] const Node& node() const { return value.node(); }
        [[nodiscard]] Passage between(const Type* old_type, const Type* new_type) const {
            return {value, old_type, new_type, rules, place};
        }
    };

    [[nodiscard]] Revision convert(const Passage& passage);
    [[nodiscard]] Revision convert_resolved(const Passage& passage);
    /// Converts entry `index` to `type`, which is null where the new schema is silent. `name` is its new key, if any.
    void convert_entry(const Passage& container, std::size_t index, const Type* type, const Node* name,
                       Revision& revision);

    [[nodiscard]] Revision to_option(const Passage& passage);
    [[nodiscard]] Revision to_newtype(const Passage& passage);
    [[nodiscard]] Revision inside_wrapper(const Passage& passage, const Type* to);
    [[nodiscard]] Revision without_wrapper(const Passage& passage);
    [[nodiscard]] Revision to_sequence(const Passage& passage);
    [[nodiscard]] Revision to_scalar(const Passage& passage);

    [[nodiscard]] Revision to_struct(const Passage& passage);
    [[nodiscard]] Revision to_enum(const Passage& passage);
    [[nodiscard]] Revision to_map(const Passage& passage);
    [[nodiscard]] Revision to_type_map(const Passage& passage);
    /// What the field or variant that a file calls `name` has become; null if nothing has.
    [[nodiscard]] const Field* heir_of(std::string_view name, const Type& from, const Type& to);
    /// The value for a field that the file lacks. Null if none is needed, or if there is none and that was refused.
    [[nodiscard]] const Document* filling_for(const Passage& structure, const Field& field);
    void refuse_repeated_keys(const Passage& map, const Revision& revision);

    /// Refuses the value unless it fits the new type as it is.
    [[nodiscard]] Revision unchanged_or_refused(const Passage& passage);
    [[nodiscard]] Node new_value(const Document& json, const Type& type, const Node* guide = nullptr);
    [[nodiscard]] Revision replaced_by_json(const std::string& json, const Passage& passage);
    /// The text of a node after a Revision of it, and the Revision that puts other text in its place.
    [[nodiscard]] std::string revised_text(const Node& node, const Revision& revision);
    [[nodiscard]] Revision replaced_by_text(const Node& node, const std::string& text);
    /// Gives `Name(...)` the name of the new type, if it had that of the old.
    void follow_type_name(const Passage& passage, Revision& revision);

    const Document& document_;
    const Reflector& from_;
    const Reflector& to_;
    std::map<std::string, const Type*, std::less<>> type_heirs_;
    std::map<std::pair<const Type*, const Type*>, std::vector<const Field*>> member_heirs_;
    std::map<std::pair<const Document*, const Type*>, Node> fillings_;
    std::optional<Style> style_;
    NewValues new_values_;
    std::vector<Document> replacements_;
    MigrationLog log_;
    std::vector<MigrationStep> steps_;
};

}  // namespace reflectdiff
