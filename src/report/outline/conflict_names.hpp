#pragma once

#include "merge/resolve/resolver.hpp"
#include "report/outline/scene.hpp"

namespace reflectdiff {

/// Gives conflicts the names that take other files of the project to find, as reports do: `Guard > MonoBehaviour`
/// becomes `Guard > Health`, and an override goes under the object and the component that it is for.
class ConflictNamer {
public:
    /// All that `root` points into must outlive this.
    ConflictNamer(const Reflector& reflector, const Value& root, const std::string& file_name)
        : project_(reflector, root, {file_name}), names_(root), scene_(names_, project_) {}

    void operator()(std::span<const resolve::EntryOnTheWay> way, ConflictPart& part);

private:
    void name_override(const Value& element, const PropertyRules& rules, ConflictPart& part);

    Project project_;
    EntityNames names_;
    Scene scene_;
};

}  // namespace reflectdiff
