#include "merge/disputes.hpp"

#include <algorithm>

#include "reflect/entities.hpp"

namespace reflectdiff {
namespace {

bool is_parent_link(const Reference& reference) {
    return !reference.is_key && reference.value.relation() && reference.value.relation()->parent;
}

}  // namespace

const Disputes::Mentions& Disputes::mentions_in(Side side) {
    if (mentions_[side]) return *mentions_[side];
    Mentions& mentions = mentions_[side].emplace();
    for_each_sure_reference(reflector_.root(numbering_.inputs()[side].root()), [&](const Reference& reference) {
        const LazyPath* step = &reference.lazy_path;
        while (step->container && !step->container->defines()) step = step->above;
        Mention mention{step->container ? numbering_.key_of(side, *step->container, step->index) : EntityKey(),
                        {reference.space, reference.id()},
                        is_parent_link(reference)};
        if (mention.from == mention.to || !numbering_.is_in(side, mention.to)) return;
        mentions.by_source.emplace(mention.from, mentions.all.size());
        mentions.by_target.emplace(mention.to, mentions.all.size());
        mentions.all.push_back(std::move(mention));
    });
    return mentions;
}

std::optional<Side> Disputes::sole_holder(const EntityKey& entity) const {
    const bool is_ours = numbering_.is_in(Side::ours, entity);
    if (is_ours == numbering_.is_in(Side::theirs, entity)) return std::nullopt;
    return is_ours ? Side::ours : Side::theirs;
}

bool Disputes::add(const EntityKey& entity) {
    if (!entities_.insert(entity).second) return false;
    for (const Side side : ours_and_theirs) {
        // To the one side an entity that the other may have replaced is as good as deleted.
        if (sole_holder(entity) == side || numbering_.guessed(opposite(side)).contains(entity))
            add_dependents(entity, side);
    }
    return true;
}

void Disputes::add(Side side, const Value& root, std::span<const std::string_view> texts) {
    for (const std::string_view text : texts) texts_.insert(text.data());
    for_each_definition(root, [&](const Value& container, const LazyPath& /*lazy_path*/) {
        for (std::size_t i = 0; i < container.size(); ++i) {
            if (!holds_disputed_text(container.node().value(i))) continue;
            if (const EntityKey entity = numbering_.key_of(side, container, i);
                sole_holder(entity) && !numbering_.is_in(Side::base, entity))
                add(entity);
        }
    });
}

bool Disputes::holds_disputed_text(const Node& node) const {
    const auto next = texts_.lower_bound(node.source().data());
    return next != texts_.end() && holds_text(node, *next);
}

void Disputes::add_dependents(const EntityKey& entity, Side holder) {
    const Mentions& mentions = mentions_in(holder);
    std::vector<EntityKey> waiting{entity};
    const auto include = [&](const EntityKey& other) {
        if (sole_holder(other) == holder && entities_.insert(other).second) waiting.push_back(other);
    };
    while (!waiting.empty()) {
        const EntityKey current = std::move(waiting.back());
        waiting.pop_back();
        // If it is kept, it needs what it refers to, and its children belong with it.
        for (auto [at, end] = mentions.by_source.equal_range(current); at != end; ++at) {
            if (const EntityKey& target = mentions.all[at->second].to; numbering_.is_in(Side::base, target))
                include(target);
        }
        // If it goes, so must anything new that refers to it.
        for (auto [at, end] = mentions.by_target.equal_range(current); at != end; ++at) {
            const Mention& mention = mentions.all[at->second];
            if (mention.is_parent_link || !numbering_.is_in(Side::base, mention.from)) include(mention.from);
        }
    }
}

bool Disputes::concern(Side side, const Value& value, bool is_inside_disputed) const {
    if (holds_disputed_text(value.node())) return true;
    if (entities_.empty()) return false;
    bool found = false;
    for_each_definition(value, [&](const Value& container, const LazyPath& /*lazy_path*/) {
        for (std::size_t i = 0; i < container.size() && !found; ++i)
            found = contains(numbering_.key_of(side, container, i));
    });
    if (found) return true;
    for_each_sure_reference(value, [&](const Reference& reference) {
        found =
            found || (is_inside_disputed && is_parent_link(reference)) || contains({reference.space, reference.id()});
    });
    return found;
}

std::vector<EntityKey> Disputes::doubtful_targets_of(Side side) {
    const auto referrers = [&](Side file, const EntityKey& target) {
        const Mentions& mentions = mentions_in(file);
        std::multiset<EntityKey> sources;
        for (auto [at, end] = mentions.by_target.equal_range(target); at != end; ++at)
            sources.insert(mentions.all[at->second].from);
        return sources;
    };
    std::vector<EntityKey> targets;
    for (const EntityKey& target : numbering_.guessed(opposite(side))) {
        const std::multiset<EntityKey> own = referrers(side, target);
        if (!std::ranges::includes(referrers(Side::base, target), own) &&
            !std::ranges::includes(referrers(opposite(side), target), own))
            targets.push_back(target);
    }
    return targets;
}

}  // namespace reflectdiff
