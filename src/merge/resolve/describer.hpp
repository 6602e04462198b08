#pragma once

#include "diff/entity_names.hpp"
#include "merge/resolve/grouping.hpp"
#include "merge/resolve/object_paths.hpp"
#include "merge/resolve/resolver.hpp"

namespace reflectdiff::resolve {

/// Puts conflicts into the terms of the scene: object, component and property, with each file's value.
class Describer {
public:
    Describer(const Forks& forks, const BothObjectPaths& paths, bool knows_base, const PartNamer& namer)
        : forks_(forks), paths_(paths), knows_base_(knows_base), namer_(namer) {}

    [[nodiscard]] MarkedConflict describe(Group group);

private:
    [[nodiscard]] ConflictPart part_for(const Fork& fork);
    void name(const Fork& fork, ConflictPart& part) const;
    [[nodiscard]] ConflictValue value_of(const Fork& fork, Side side);
    [[nodiscard]] std::string target_of(const Value& value, Side side);
    [[nodiscard]] std::string summary_of(const Group& group) const;
    [[nodiscard]] bool is_editable(const Fork& fork) const;

    const Forks& forks_;
    const BothObjectPaths& paths_;
    bool knows_base_;
    const PartNamer& namer_;
    Three<std::optional<EntityNames>> names_{};
};

}  // namespace reflectdiff::resolve
