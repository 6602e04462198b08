#pragma once

#include <set>

#include "reflectdiff/schema_change.hpp"
#include "schema/evolution/heirs.hpp"

namespace reflectdiff {

using WrittenAttributes = std::map<std::string, std::string>;

/// Compares old types with the new ones that take their places. Where a named type meets its heir, the two are compared
/// once, under that name, however many fields hold them. Two other types are compared under the path of the field.
class TypeComparer {
public:
    TypeComparer(const Reflector& before, const Reflector& after);

    /// `has_filling` says that `migrate` has a value for this field, where a file has none.
    void compare(const Type& before, const Type& after, const std::string& path, bool has_filling = false);
    void compare_attributes(const WrittenAttributes& before, const WrittenAttributes& after, const std::string& path);
    void add(SchemaChange change);

    /// From now on any named type can occur in a file.
    void reach_all_types() { reaches_all_types_ = true; }
    /// Compares the named types that are left, which have no effect unless they can occur in a file.
    [[nodiscard]] std::vector<SchemaChange> finish();

private:
    using Effect = SchemaChange::Effect;
    using Op = SchemaChange::Op;

    void compare_named(const Type& before, const Type& after);
    void compare_definitions(const Type& before, const Type& after, const std::string& path, bool has_filling);
    void compare_alternatives(const Type& before, const Type& after, const std::string& path);
    void compare_sequences(const Type& before, const Type& after, const std::string& path);
    void compare_structs(const Type& before, const Type& after, const std::string& path);
    void compare_field(const Type& before, const Field& ancestor, const Type& after, const Field& heir,
                       const std::string& path);
    void compare_enums(const Type& before, const Type& after, const std::string& path);
    void retyped(const Type& before, const Type& after, const std::string& path, Effect effect, std::string hint = {});

    const Reflector& before_;
    const Reflector& after_;
    std::map<std::string, const Type*, std::less<>> heirs_;
    std::set<std::pair<const Type*, const Type*>> compared_;
    std::vector<std::pair<const Type*, const Type*>> waiting_;  ///< Named types and their heirs.
    std::deque<Type> unnamed_;
    bool reaches_all_types_ = false;
    bool has_type_map_ = false;
    bool can_occur_ = true;  ///< Whether a file can hold the types that are being compared.
    std::vector<SchemaChange> changes_;
};

}  // namespace reflectdiff
