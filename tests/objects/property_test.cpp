#include <boost/test/unit_test.hpp>

#include "objects/game.hpp"
#include "support/samples.hpp"

namespace reflectdiff::test {
namespace {

/// Makes worlds and edits them. With `has_twins`, ids and values repeat.
class WorldDice : public Dice {
public:
    explicit WorldDice(std::uint64_t seed) : Dice(seed), has_twins_(one_in(4)) {}

    game::World world() {
        game::World world;
        // A container of 256 or more is compared in place.
        const auto size = [&] { return one_in(3) ? 256 + below(60) : below(6); };
        for (std::size_t n = size(); n > 0; --n) world.units.push_back(unit());
        if (one_in(2)) shuffle(world.units);
        for (std::size_t n = size(); n > 0; --n) world.items.push_back(item());
        for (std::size_t n = size(); n > 0; --n) world.sparks.push_back(spot());
        for (std::size_t n = size(); n > 0; --n) world.names[number() - 50] = word();
        for (std::size_t n = size(); n > 0; --n) world.marks[std::to_string(number())] = spot();
        return edited(world);
    }

    game::World edited(game::World world) {
        edit_list(
            world.units, [&] { return unit(); },
            [&](game::Unit& unit) {
                if (one_in(2)) unit.label = word();
                if (one_in(2)) unit.goal = one_in(3) ? std::nullopt : std::optional(spot());
                if (one_in(3)) unit.mood = game::Mood::asleep;
            });
        edit_list(world.items, [&] { return item(); }, [](game::Item& item) { ++item.count; });
        edit_list(world.sparks, [&] { return spot(); }, [](game::Spot& spark) { spark.x += 0.5F; });
        edit_map(world.names, [&] { return number() - 50; }, [&] { return word(); });
        edit_map(world.marks, [&] { return std::to_string(number()); }, [&] { return spot(); });
        if (one_in(2)) world.flags.insert(static_cast<int>(below(5)));
        if (one_in(2)) world.flags.erase(static_cast<int>(below(5)));
        if (one_in(4)) world.focus = spot();
        if (one_in(4)) world.focus = word();
        if (one_in(6)) world.focus = std::monostate();
        if (one_in(3)) world.extra = {one_in(2), {static_cast<int>(below(3)), 7}};
        return world;
    }

private:
    std::int64_t number() {
        return has_twins_ ? static_cast<std::int64_t>(below(400)) : next_ += 1 + static_cast<std::int64_t>(below(2));
    }
    std::string word() { return pick({"", "orc", "007", "null", "a: b", "é\n\"", "# no", "true"}); }
    game::Spot spot() { return {static_cast<float>(number()) * 0.1F, pick({0.0, 0.1, -1e300, 3.0})}; }
    game::Unit unit() {
        return {static_cast<std::uint32_t>(number()), word(), one_in(2) ? std::nullopt : std::optional(spot())};
    }
    game::Item item() { return {static_cast<std::int16_t>(number()), static_cast<std::uint8_t>(below(4))}; }

    template <class T, class Make, class Edit>
    void edit_list(std::vector<T>& list, Make make, Edit edit) {
        for (std::size_t edits = below(7); edits > 0; --edits) {
            const std::size_t at = one_in(5) ? pick({std::size_t{0}, list.size()}) : below(list.size() + 1);
            const auto place = list.begin() + static_cast<std::ptrdiff_t>(at);
            const std::size_t kind = at == list.size() ? 0 : below(7);
            const std::size_t run = std::min<std::size_t>(one_in(4) ? 1 + below(9) : 1, list.size() - at);
            if (kind == 0) list.insert(place, make());
            if (kind == 1) list.erase(place, place + static_cast<std::ptrdiff_t>(run));
            if (kind == 2) {
                *place = list.back();
                list.pop_back();
            }
            for (std::size_t k = 0; kind > 2 && k < run; ++k) edit(list[at + k]);
        }
    }

    template <class Map, class MakeKey, class MakeValue>
    void edit_map(Map& map, MakeKey key, MakeValue value) {
        for (std::size_t edits = below(4); edits > 0; --edits) {
            const auto entry = std::next(map.begin(), static_cast<std::ptrdiff_t>(below(map.size() + 1)));
            if (entry == map.end() || one_in(3)) {
                map[key()] = value();
            } else if (one_in(2)) {
                map.erase(entry);
            } else {
                entry->second = value();
            }
        }
    }

    bool has_twins_;
    std::int64_t next_ = 0;
};

/// Sorted, since the entries of a map have no order.
std::string listed(const Diff& changes) {
    std::multiset<std::string> lines;
    for (const reflect::Change& change : reflect::changes_of(changes).leaves()) {
        const auto json = [](const std::optional<reflect::Value>& value) { return value ? value->json() : "-"; };
        const std::size_t index = change.name().empty() ? change.new_index().value_or(0) : 0;
        lines.insert(std::to_string(static_cast<int>(change.op())) + ' ' + change.path() + ' ' + std::to_string(index) +
                     ' ' + json(change.old_value()) + ' ' + json(change.new_value()) + '\n');
    }
    std::string text;
    for (const std::string& line : lines) text += line;
    return text;
}

game::World patched_world(const Patch& patch, game::World world) {
    apply(Patch::parse(patch.text()), world);
    return world;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(object_properties)

BOOST_AUTO_TEST_CASE(objects_and_their_saved_files_have_the_same_changes_and_share_their_patches) {
    const reflect::Schema schema = reflect::Schema::parse(schema_of<game::World>().text());
    for (std::uint64_t seed = 0; seed < case_count(150); ++seed) {
        BOOST_TEST_INFO_SCOPE("seed " << seed);
        WorldDice dice(seed);
        const game::World before = dice.world();
        const game::World after = dice.edited(before);
        const Diff of_objects = diff(before, after);
        const Patch patch = of_objects.patch();
        BOOST_TEST(of_objects.empty() == (before == after));
        BOOST_TEST((patched_world(patch, before) == after));
        BOOST_TEST((patched_world(patch.inverse(), after) == before));

        const Syntax syntax = dice.pick({Syntax::json, Syntax::yaml, Syntax::ron});
        const Snapshot old_file = to_snapshot(before, syntax);
        const Diff of_files = diff(old_file, to_snapshot(after, syntax), schema);
        BOOST_TEST((from_snapshot<game::World>(old_file) == before));
        BOOST_TEST((patched_world(of_files.patch(), before) == after));
        if (syntax == Syntax::ron) continue;
        BOOST_TEST(listed(of_objects) == listed(of_files));
        BOOST_TEST((from_snapshot<game::World>(apply(Patch::parse(patch.binary()), old_file)) == after));
    }
}

BOOST_AUTO_TEST_CASE(undo_and_redo_pass_through_every_recorded_state) {
    for (std::uint64_t seed = 0; seed < case_count(10); ++seed) {
        WorldDice dice(seed);
        game::World world = dice.world();
        std::vector states{world};
        UndoHistory history(world);
        while (states.size() < 5) {
            world = dice.edited(world);
            if (history.record(world)) states.push_back(world);
        }
        for (std::size_t step = 0; step < 12; ++step) {
            const bool could_undo = history.undoable() > 0;
            if (dice.one_in(3)) {
                history.redo(world);
            } else {
                BOOST_TEST(history.undo(world) == could_undo);
            }
            BOOST_TEST((world == states.at(history.undoable())));
        }
    }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
