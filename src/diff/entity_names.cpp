#include "diff/entity_names.hpp"

#include "base/number.hpp"
#include "reflect/entities.hpp"

namespace reflectdiff {

Hash EntityNames::key_of(Hash space, std::string_view id, std::string_view written_at) const {
    const Hash key = combine(space, hash_bytes(id));
    return restorer_ && restorer_->was_restored(written_at) ? ~key : key;
}

const EntityNames::Entry* EntityNames::find(const std::string& space, std::string_view id) {
    if (!is_indexed_) {
        is_indexed_ = true;
        for_each_definition(root_, [&](const Value& container, const LazyPath& /*lazy_path*/) {
            const Hash space_hash = hash_bytes(*container.defines());
            entries_.reserve(entries_.size() + container.size());
            for (std::size_t i = 0; i < container.size(); ++i) {
                const EntityId own_id = id_of(container, i);
                entries_.try_emplace(key_of(space_hash, own_id.text, own_id.token), Entry{containers_.size(), i});
            }
            containers_.push_back(container);
        });
    }
    const auto found = entries_.find(key_of(hash_bytes(space), id, id));
    return found == entries_.end() ? nullptr : &found->second;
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
