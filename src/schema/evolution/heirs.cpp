#include "schema/evolution/heirs.hpp"

#include <algorithm>

namespace reflectdiff {
namespace {

/// `Named` is Field or Type.
template <class Named>
std::vector<const Named*> find_heirs(const std::vector<const Named*>& before, const std::vector<const Named*>& after,
                                     bool may_share_an_heir) {
    std::map<std::string_view, std::size_t> old_positions;
    for (std::size_t i = 0; i < before.size(); ++i) old_positions.emplace(before[i]->name, i);
    std::vector<const Named*> heirs(before.size());
    std::vector<const Named*> without_ancestor;
    for (const Named* candidate : after) {
        const auto namesake = old_positions.find(candidate->name);
        bool has_ancestor = false;
        for (const std::string& former : candidate->former_names) {
            const bool is_left_over = namesake != old_positions.end() &&
                                      std::ranges::count(before[namesake->second]->former_names, former) > 0;
            const auto ancestor = old_positions.find(former);
            if (is_left_over || ancestor == old_positions.end() || heirs[ancestor->second]) continue;
            if (!has_ancestor || may_share_an_heir) heirs[ancestor->second] = candidate;
            has_ancestor = true;
        }
        if (!has_ancestor || may_share_an_heir) without_ancestor.push_back(candidate);
    }
    for (const Named* candidate : without_ancestor) {
        const auto namesake = old_positions.find(candidate->name);
        if (namesake != old_positions.end() && !heirs[namesake->second]) heirs[namesake->second] = candidate;
    }
    return heirs;
}

std::vector<const Field*> members_of(const Type& type) {
    std::vector<const Field*> members;
    for (const Field& field : type.fields) members.push_back(&field);
    return members;
}

std::vector<const Type*> named_types_of(const TypeRegistry& types) {
    std::vector<const Type*> named;
    for (const std::string& name : types.names()) named.push_back(types.find(name));
    return named;
}

}  // namespace

std::vector<const Field*> heirs_of_members(const Type& before, const Type& after) {
    return find_heirs(members_of(before), members_of(after), after.kind == TypeKind::enumeration);
}

std::map<std::string, const Type*, std::less<>> heirs_of_types(const TypeRegistry& before, const TypeRegistry& after) {
    const std::vector<const Type*> old_types = named_types_of(before);
    const std::vector<const Type*> heirs = find_heirs(old_types, named_types_of(after), false);
    std::map<std::string, const Type*, std::less<>> by_name;
    for (std::size_t i = 0; i < heirs.size(); ++i) {
        if (heirs[i]) by_name.emplace(old_types[i]->name, heirs[i]);
    }
    return by_name;
}

std::string_view last_word(std::string_view type_name) {
    const std::string_view path = type_name.substr(0, type_name.find('<'));
    return path.substr(path.rfind(':') + 1);
}

const Type* element_type(const Type& sequence, std::size_t index) {
    if (sequence.kind != TypeKind::tuple && sequence.kind != TypeKind::tuple_struct) return sequence.parts[0];
    return index < sequence.parts.size() ? sequence.parts[index] : nullptr;
}

}  // namespace reflectdiff
