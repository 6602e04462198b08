#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "reflectdiff/describe.hpp"

/// The described types that the tests of this folder share.
namespace reflectdiff::test::game {

enum class Mood : std::uint8_t { calm, angry, asleep };
REFLECTDIFF_DESCRIBE(Mood, calm, angry, asleep);

struct Spot {
    float x = 0;
    double y = 0;

    friend bool operator==(const Spot&, const Spot&) = default;
};
REFLECTDIFF_DESCRIBE(Spot, x, y);

/// Its key is guessed.
struct Unit {
    std::uint32_t id = 0;
    std::string label;
    std::optional<Spot> goal;
    Mood mood = Mood::calm;
    int cache = 0;  ///< Not described.

    friend bool operator==(const Unit& a, const Unit& b) {
        return std::tie(a.id, a.label, a.goal, a.mood) == std::tie(b.id, b.label, b.goal, b.mood);
    }
};
REFLECTDIFF_DESCRIBE(Unit, id, label, goal, mood);

struct Item {
    std::int16_t slot = 0;
    std::uint8_t count = 0;

    friend bool operator==(const Item&, const Item&) = default;
};
REFLECTDIFF_DESCRIBE(Item, slot, count);
REFLECTDIFF_ATTRIBUTES(Item, "{key: slot, fields: {count: {default: 1}}}");

struct World {
    std::vector<Unit> units;
    std::vector<Item> items;
    std::vector<Spot> sparks;
    std::map<std::int64_t, std::string> names;
    std::unordered_map<std::string, Spot> marks;
    std::set<int> flags;
    std::variant<std::monostate, Spot, std::string> focus;
    std::tuple<bool, std::array<int, 2>> extra;

    friend bool operator==(const World&, const World&) = default;
};
REFLECTDIFF_DESCRIBE(World, units, items, sparks, names, marks, flags, focus, extra);

}  // namespace reflectdiff::test::game
