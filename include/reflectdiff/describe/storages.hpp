#pragma once

#include <charconv>
#include <map>

#include "reflectdiff/describe/objects.hpp"
#include "reflectdiff/storage/concepts.hpp"

/// A storage of described components is saved and patched as a map from each entity's `bits()` to its component.
namespace reflectdiff {

/// A copy of the components, to save or compare.
template <storage::ReadableStorage S>
[[nodiscard]] std::map<Entity, typename S::value_type> components_of(const S& storage) {
    std::map<Entity, typename S::value_type> components;
    storage.for_each(
        [&](Entity entity, const auto& component) { components.emplace_hint(components.end(), entity, component); });
    return components;
}

/// The writes of a delta that it has not committed, as a patch. Time follows the number of writes.
template <Reflected T, storage::Layout L>
[[nodiscard]] Patch patch_of(const storage::DeltaStorage<T, L>& delta) {
    std::map<Entity, T> before;
    std::map<Entity, T> after;
    delta.for_each_change([&](storage::Occupant<T> earlier, storage::Occupant<T> now) {
        if (earlier) before.emplace(earlier.entity, *earlier.component);
        if (now) after.emplace(now.entity, *now.component);
    });
    return diff(before, after).patch();
}

/// Applies such a patch to a CowStorage or DeltaStorage. If it does not fit, this throws a Misfit and has changed
/// nothing. Time follows the size of the patch.
template <class P, storage::Storage S>
    requires std::same_as<std::remove_cvref_t<P>, Patch> && Reflected<typename S::value_type>
void apply(P&& patch, S& storage) {
    using Components = std::map<Entity, typename S::value_type>;
    const std::optional<std::vector<std::string>> keys = describe_detail::touched_keys(patch);
    Components before = keys ? Components() : components_of(storage);
    for (const std::string& key : keys.value_or(std::vector<std::string>())) {
        std::uint64_t bits = 0;
        std::from_chars(key.data(), key.data() + key.size(), bits);
        const auto holder = storage.occupant(Entity::from_bits(bits).index);
        if (holder) before.emplace(holder.entity, *holder.component);
    }
    Components after = before;
    reflectdiff::apply(patch, after);
    const auto share_index = [](const auto& first, const auto& second) {
        return first.first.index == second.first.index;
    };
    if (const auto clash = std::ranges::adjacent_find(after, share_index); clash != after.end())
        throw Misfit("the patch adds an entity at index " + std::to_string(clash->first.index) +
                     ", which another holds");

    for (const auto& entry : before) {
        if (!after.contains(entry.first)) storage.erase(entry.first);
    }
    for (auto& [entity, component] : after) {
        const auto earlier = before.find(entity);
        if (earlier == before.end()) {
            storage.insert(entity, std::move(component));
        } else if (!describe_detail::Codec<typename S::value_type>::same(earlier->second, component)) {
            storage.assign(entity, std::move(component));
        }
    }
}

}  // namespace reflectdiff
