#include "diff/entity_names.hpp"

#include <algorithm>

#include "base/number.hpp"
#include "reflect/entities.hpp"

namespace reflectdiff {

Hash EntityNames::key_of(Hash space, std::string_view id, std::string_view written_at) const {
    const Hash key = combine(space, hash_bytes(id));
    return restorer_ && restorer_->was_restored(written_at) ? ~key : key;
}

std::optional<std::string> EntityNames::renumbered_index(const Value& container, std::size_t index) const {
    if (!renumbering_ || !is_numbered_by_index(container)) return std::nullopt;
    const auto space = std::ranges::find(renumbering_->spaces, *container.defines(), &RenumberedSpace::name);
    return space == renumbering_->spaces.end() ? std::nullopt : space->ids.find(std::to_string(index));
}

std::string EntityNames::id_in_references(const Value& container, std::size_t index) const {
    return renumbered_index(container, index).value_or(id_of(container, index).text);
}

void EntityNames::build_index() {
    std::vector<Hash> keys;
    for_each_id_space(root_, {}, [&](const Value& container, const LazyPath& /*lazy_path*/) {
        const Hash space_hash = hash_bytes(*container.defines());
        const auto add = [&](Hash key, Index index) {
            keys.push_back(key);
            entries_.push_back({static_cast<Index>(containers_.size()), index});
        };
        // A renumbering rewrites the references to such elements, but cannot move them. Their new ids come first.
        for (Index i = 0; renumbering_ && is_numbered_by_index(container) && i < container.size(); ++i) {
            const std::optional<std::string> id = renumbered_index(container, i);
            if (!id) continue;
            const bool is_stand_in = renumbering_->stand_ins.occur_in(*id);
            const Hash key = combine(space_hash, hash_bytes(is_stand_in ? std::to_string(i) : *id));
            add(is_stand_in ? ~key : key, i);
        }
        for (Index i = 0; i < container.size(); ++i) {
            const EntityId own_id = id_of(container, i);
            add(key_of(space_hash, own_id.text, own_id.token), i);
        }
        containers_.push_back(container);
    });
    keys_.emplace(std::move(keys));
}

std::optional<EntityNames::Location> EntityNames::locate(const std::string& space, std::string_view id) {
    if (!keys_) build_index();
    const Index found = keys_->first(key_of(hash_bytes(space), id, id));
    if (found == no_index) return std::nullopt;
    return Location{containers_[entries_[found].container], entries_[found].index};
}

std::optional<EntityNames::Location> EntityNames::locate(const Value& reference) {
    // A reference is often wrapped, as in `{fileID: 7}` or `(7)`.
    if (reference.node().is_container())
        return reference.size() == 1 && reference.may_hold_references() ? locate(reference.child(0)) : std::nullopt;
    if (!reference.refers() || reference.refers_to_none()) return std::nullopt;
    return locate(*reference.refers(), reference.referred_id());
}

std::string EntityNames::of_entry(const Value& container, std::size_t index) {
    std::string label = label_of(container, index);
    const auto& owner = container.get(&Attributes::owner);
    if (!label.empty() || !owner || !container.defines()) return label;
    const std::optional<Node> id = find_at(container.node().value(index), *owner);
    const std::optional<Location> found = id ? locate(*container.defines(), unwrapped(*id).text()) : std::nullopt;
    return found ? label_of(found->container, found->index) : label;
}

std::string EntityNames::of_target(const Value& reference) {
    const std::optional<Location> found = locate(reference);
    return found ? of_entry(found->container, found->index) : "";
}

bool may_have_name(const Value& container, const Step& step) {
    return container.defines() || container.get(&Attributes::label) || step.kind == Step::Kind::where ||
           is_integer_text(step.name);
}

}  // namespace reflectdiff
