#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "merge/model.hpp"

namespace reflectdiff::test::model {
namespace {

/// The fields of an entity. A name or a target of 0 is none, and a target is a true identity. No two have one `x`.
enum EntityField : std::uint8_t { name, x, y, hp, lives, target };

struct World {
    Things things;
    std::map<std::size_t, std::size_t> ids;
};

class WorldHistory {
public:
    WorldHistory(Dice& dice, std::size_t first_id) : dice_(dice), first_id_(first_id), has_names_(!dice.one_in(3)) {}

    World start() {
        World world;
        for (std::size_t count = 3 + dice_.below(10); count > 0; --count) spawn(world);
        for (auto& entity : world.things) entity.second[target] = dice_.one_in(4) ? anyone(world) : 0;
        return world;
    }

    World edited(World world) {
        const World before = world;
        for (std::size_t edits = 1 + dice_.below(3); edits > 0 && world.things.size() > 1; --edits) {
            const std::size_t thing = anyone(world);
            const std::size_t deed = dice_.below(10);
            if (deed == 0 || deed == 1) despawn(world, thing);
            if (deed == 1 || deed == 2) spawn(world);
            if (deed == 3) world.things[thing][target] = anyone(world);
            if (deed == 4) world.things[thing][lives] = 1 + dice_.below(5);
            if (deed > 4) world.things[thing][dice_.pick({y, hp})] = next_++;
        }
        if (dice_.one_in(4)) shuffle_ids(world);
        undo_edits_that_left_no_trace(world, before);
        return world;
    }

private:
    std::size_t anyone(const World& world) {
        return std::next(world.things.begin(), static_cast<std::ptrdiff_t>(dice_.below(world.things.size())))->first;
    }

    /// It takes the lowest id that is free, which may be one that was only just given up.
    void spawn(World& world) {
        std::size_t id = first_id_;
        while (std::ranges::any_of(world.ids, [&](const auto& used) { return used.second == id; })) ++id;
        const std::size_t thing = next_;
        next_ += 4;
        world.things[thing] = {has_names_ ? thing : 0, thing + 1, thing + 2, thing + 3, dice_.one_in(4) ? 3U : 0U, 0};
        world.ids[thing] = id;
    }

    static void despawn(World& world, std::size_t thing) {
        world.things.erase(thing);
        world.ids.erase(thing);
        for (auto& entity : world.things) {
            if (entity.second[target] == thing) entity.second[target] = 0;
        }
    }

    void shuffle_ids(World& world) {
        std::vector<std::size_t> ids;
        for (std::size_t k = 0; k < world.ids.size(); ++k) ids.push_back(first_id_ + k);
        dice_.shuffle(ids);
        auto id = ids.begin();
        for (auto& entity : world.ids) entity.second = *id++;
    }

    /// A new target that got the old one's short id looks exactly like a count that stayed as it was.
    void undo_edits_that_left_no_trace(World& world, const World& before) const {
        for (auto& [thing, fields] : world.things) {
            const std::size_t old_target = before.things.contains(thing) ? before.things.at(thing)[target] : 0;
            if (first_id_ > 1 || old_target == 0 || fields[target] == 0 || fields[target] == old_target) continue;
            if (world.ids.at(fields[target]) == before.ids.at(old_target))
                fields[target] = world.things.contains(old_target) ? old_target : 0;
        }
    }

    Dice& dice_;
    std::size_t first_id_;
    bool has_names_;
    std::size_t next_ = 1000;
};

/// As Bevy saves it, in the order of the ids.
std::string world_text(const World& world) {
    std::map<std::size_t, std::string> by_id;
    for (const auto& [thing, f] : world.things) {
        std::string text = f[name] == 0 ? "" : fmt::format(R"("bevy_ecs::name::Name": "N{}", )", f[name]);
        text += fmt::format(R"("bevy_x::X": {}, "g::Y": {}, "g::Hp": {})", f[x], f[y], f[hp]);
        if (f[lives] != 0) text += fmt::format(R"(, "g::Lives": {})", f[lives]);
        if (f[target] != 0) text += fmt::format(R"(, "g::Target": {})", world.ids.at(f[target]));
        by_id[world.ids.at(thing)] = text;
    }
    std::vector<std::string> lines;
    for (const auto& [id, text] : by_id) lines.push_back(fmt::format(R"("{}": {{"components": {{{}}}}})", id, text));
    return fmt::format("{{\"resources\": {{}}, \"entities\": {{\n  {}\n}}}}\n", fmt::join(lines, ",\n  "));
}

/// The entities of a file, each with the `x` of its target in place of an id. Nothing if an id is repeated or missing.
std::optional<std::multiset<Fields>> entities_in(const std::string& text) {
    constexpr std::array types{"bevy_ecs::name::Name", "bevy_x::X", "g::Y", "g::Hp", "g::Lives", "g::Target"};
    Things by_id;
    for (const auto& [keys, value] : scalars_in(text)) {
        Fields& fields = by_id.try_emplace(std::stoull(keys[1]), types.size()).first->second;
        std::size_t& field = fields.at(std::ranges::find(types, keys[3]) - types.begin());
        if (field != 0) return std::nullopt;
        field = std::stoull(value.substr(value.starts_with('N') ? 1 : 0));
    }
    std::multiset<Fields> entities;
    for (auto [id, fields] : by_id) {
        if (fields[target] != 0 && !by_id.contains(fields[target])) return std::nullopt;
        if (fields[target] != 0) fields[target] = by_id.at(fields[target])[x];
        entities.insert(fields);
    }
    return entities;
}

Trial world_trial(Dice& dice, std::size_t first_id) {
    WorldHistory history(dice, first_id);
    const World base = history.start();
    const World ours = history.edited(base);
    const World theirs = history.edited(base);
    Trial trial{world_text(base), world_text(ours), world_text(theirs)};
    const Things merged = merged_things(base.things, ours.things, theirs.things, trial.is_mergeable);
    std::multiset<Fields> right;
    for (auto [thing, fields] : merged) {
        trial.is_mergeable &= fields[target] == 0 || merged.contains(fields[target]);
        if (merged.contains(fields[target])) fields[target] = merged.at(fields[target])[x];
        right.insert(fields);
    }
    trial.is_right = [right](const std::string& text) { return entities_in(text) == right; };
    return trial;
}

}  // namespace

Trial world_with_long_ids(Dice& dice) {
    return world_trial(dice, std::size_t{1} << 32);
}

Trial world_with_short_ids(Dice& dice) {
    return world_trial(dice, 1);
}

}  // namespace reflectdiff::test::model
