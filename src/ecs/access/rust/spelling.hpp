#pragma once

#include "ecs/access/manifest/declared.hpp"
#include "ecs/access/rust/types.hpp"

/// A report should say `Health` and `regenerate`. A path is added only where a name alone would stand for two things.
namespace reflectdiff::access::rust {

/// The names of one App's systems and sets, or of its schedules.
class LabelSpelling {
public:
    void note(const Label& label);
    /// Keeps the game's own labels from having this name, which is the engine's.
    void reserve(const std::string& name) { note({name, name}); }

    [[nodiscard]] bool is_shared(const Label& label) const { return shared_.contains(label.brief); }
    [[nodiscard]] const std::string& name_of(const Label& label) const {
        return is_shared(label) ? label.id : label.brief;
    }

private:
    std::unordered_map<std::string, std::string> first_ids_;
    std::unordered_set<std::string> shared_;
};

/// Replaces each resolved type in the game by the spelling that its manifest will have.
void spell_types(DeclaredGame& game);

}  // namespace reflectdiff::access::rust
