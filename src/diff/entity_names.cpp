#include "diff/entity_names.hpp"

#include "base/number.hpp"
#include "reflect/entities.hpp"

namespace reflectdiff {

Hash EntityNames::key_of(Hash space, std::string_view id, std::string_view written_at) const {
    const Hash key = combine(space, hash_bytes(id));
    return restorer_ && restorer_->was_restored(written_at) ? ~key : key;
}

const EntityNames::Entry* EntityNames::find(const std::string& space, std::string_view id) {
    if (!keys_) {
        std::vector<Hash> keys;
        for_each_id_space(root_, {}, [&](const Value& container, const LazyPath& /*lazy_path*/) {
            const Hash space_hash = hash_bytes(*container.defines());
            for (Index i = 0; i < container.size(); ++i) {
                const EntityId own_id = id_of(container, i);
                keys.push_back(key_of(space_hash, own_id.text, own_id.token));
                entries_.push_back({static_cast<Index>(containers_.size()), i});
            }
            containers_.push_back(container);
        });
        keys_.emplace(std::move(keys));
    }
    const Index found = keys_->first(key_of(hash_bytes(space), id, id));
    return found == no_index ? nullptr : &entries_[found];
}

std::string EntityNames::of_entry(const Value& container, std::size_t index) {
    std::string label = label_of(container, index);
    const auto& owner = container.get(&Attributes::owner);
    if (!label.empty() || !owner || !container.defines()) return label;
    const std::optional<Node> id = find_at(container.node().value(index), *owner);
    const Entry* entry = id ? find(*container.defines(), unwrapped(*id).text()) : nullptr;
    return entry ? label_of(containers_[entry->container], entry->index) : label;
}

std::string EntityNames::of_target(const Value& reference) {
    // A reference is often wrapped, as in `{fileID: 7}` or `(7)`.
    if (reference.node().is_container())
        return reference.size() == 1 && reference.may_hold_references() ? of_target(reference.child(0)) : "";
    const Entry* entry = reference.refers() ? find(*reference.refers(), reference.referred_id()) : nullptr;
    return entry ? of_entry(containers_[entry->container], entry->index) : "";
}

bool may_have_name(const Value& container, const Step& step) {
    return container.defines() || container.get(&Attributes::label) || step.kind == Step::Kind::where ||
           is_integer_text(step.name);
}

}  // namespace reflectdiff
