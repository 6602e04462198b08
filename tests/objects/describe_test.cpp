#include <deque>
#include <forward_list>
#include <list>
#include <unordered_set>

#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "objects/game.hpp"
#include "reflectdiff/storage/delta_storage.hpp"
#include "support/sandbox.hpp"

namespace reflectdiff::test {
namespace {

class Folder {
public:
    Folder() = default;
    explicit Folder(int depth) : size_(depth), first_(depth > 0 ? std::make_unique<Folder>(depth - 1) : nullptr) {}

private:
    friend REFLECTDIFF_DESCRIBE(Folder, size_, first_, others_);

    int size_ = 0;
    std::unique_ptr<Folder> first_;
    std::vector<Folder> others_;
};

enum class Bits : std::uint16_t {};

struct Rarities : game::Item {
    std::list<char> letters;
    std::forward_list<Bits> bits;
    std::vector<bool> switches;
    std::deque<Entity> targets;
    std::unordered_set<std::string> tags;
    std::map<std::pair<int, int>, game::Mood> tiles;
    std::multimap<int, bool> repeats;
    std::map<game::Mood, std::map<bool, int>> tallies;
    float corners[2]{};

    friend bool operator==(const Rarities&, const Rarities&) = default;
};
REFLECTDIFF_DESCRIBE(Rarities, slot, letters, bits, switches, targets, tags, tiles, repeats, tallies, corners);

struct Misdescribed {
    int hp = 0;
};
REFLECTDIFF_DESCRIBE(Misdescribed, hp);
REFLECTDIFF_ATTRIBUTES(Misdescribed, "{fields: {hq: {was: health}}}");

game::World small_world() {
    return {.units = {{1, "orc", game::Spot{0.1F, 2}}, {2, "elf"}}, .items = {{4, 2}}, .flags = {3}, .focus = "gate"};
}

game::World crowded_world() {
    game::World world;
    for (std::uint32_t id = 0; id < 1000; ++id) world.units.push_back({id, "orc"});
    return world;
}

}  // namespace

BOOST_FIXTURE_TEST_SUITE(described, Sandbox)

BOOST_AUTO_TEST_CASE(the_schema_is_written_out) {
    BOOST_TEST(schema_of<game::World>().text() == R"yaml(version: 1
root: World
types:
  Spot: {struct: {x: f32, y: f64}}
  Mood: {enum: [calm, angry, asleep]}
  Unit:
    struct: {id: u32, label: String, goal: Option<Spot>, mood: Mood}
  Item: {struct: {slot: i16, count: {type: u8, default: 1}}}
  ItemList: {type: Vec<Item>, key: slot}
  EmptyOrSpotOrString: {enum: {Empty: ~, Spot: [Spot], String: [String]}}
  World:
    struct:
      units: Vec<Unit>
      items: ItemList
      sparks: Vec<Spot>
      names: "Map<i64, String>"
      marks: "Map<String, Spot>"
      flags: Set<i32>
      focus: EmptyOrSpotOrString
      extra: "(bool, [i32; 2])"
)yaml");
    BOOST_TEST(contains(error_of([] { std::ignore = schema_of<Misdescribed>(); }), "'hq' is not in the description"));
}

BOOST_AUTO_TEST_CASE(a_file_is_saved_in_the_syntax_of_its_name) {
    const game::Unit unit{1, "007", game::Spot{0.1F, 2}};
    for (const char* name : {"u.sav", "u.yaml", "u.ron"}) {
        save(unit, path(name));
        BOOST_TEST((load<game::Unit>(path(name)) == unit));
    }
    BOOST_TEST(read("u.sav") ==
               "{\n  \"id\": 1,\n  \"label\": \"007\",\n  \"goal\": {\n    \"x\": 0.1,\n    \"y\": 2.0\n  },\n  "
               "\"mood\": \"calm\"\n}\n");
    BOOST_TEST(read("u.yaml") == "id: 1\nlabel: \"007\"\ngoal:\n  x: 0.1\n  y: 2.0\nmood: calm\n");
    BOOST_TEST(read("u.ron") ==
               "(\n  id: 1,\n  label: \"007\",\n  goal: Some((\n    x: 0.1,\n    y: 2.0,\n  )),\n  mood: calm,\n)\n");
}

BOOST_AUTO_TEST_CASE(loading_fills_defaults_and_names_the_place_of_a_mismatch) {
    BOOST_TEST(from_snapshot<game::Item>(Snapshot::parse("slot: 3")).count == 1);
    BOOST_TEST(error_of([] {
                   std::ignore =
                       from_snapshot<std::vector<game::Item>>(Snapshot::parse("- slot: 3\n  count: 256\n", "a.yaml"));
               }) ==
               "a.yaml:2:10: error: expected u8, found 256, which is out of range\n    2 |   count: 256\n      |       "
               "   ^~~\n  at: [slot=3].count\n");
    BOOST_CHECK_THROW(std::ignore = from_snapshot<game::Item>(Snapshot::parse("")), Error);
}

BOOST_AUTO_TEST_CASE(rarer_containers_and_numbers_come_back_exactly) {
    const Rarities full{{5, 0},
                        {'a', '\xFF'},
                        {Bits{6}},
                        {true, false},
                        {Entity{7, 2}, Entity()},
                        {"b", "a"},
                        {{{1, -2}, game::Mood::angry}},
                        {{1, true}, {1, false}},
                        {{game::Mood::calm, {{true, 1}}}},
                        {1e-45F, -std::numeric_limits<float>::infinity()}};
    for (const Syntax syntax : {Syntax::json, Syntax::yaml, Syntax::ron})
        BOOST_TEST((from_snapshot<Rarities>(to_snapshot(full, syntax)) == full));
    Rarities object;
    apply(diff(object, full).patch(), object);
    BOOST_TEST((object == full));
    apply(diff(object, Rarities()).patch(), object);
    BOOST_TEST((object == Rarities()));

    const std::vector odd{std::nan(""), -0.0};
    std::vector plain{0.0, 0.0};
    BOOST_TEST(diff(odd, odd).empty());
    Patch patch = diff(plain, odd).patch();
    apply(patch, plain);
    BOOST_TEST((std::isnan(plain[0]) && std::signbit(plain[1])));
}

BOOST_AUTO_TEST_CASE(a_type_may_hold_itself_be_private_and_not_be_copyable) {
    Folder folder(1);
    apply(diff(folder, Folder(2)).patch(), folder);
    BOOST_TEST(diff(folder, Folder(2)).empty());
    BOOST_TEST(contains(to_snapshot(folder).text(), R"("size_": 2)"));
}

BOOST_AUTO_TEST_CASE(a_patch_leaves_other_members_and_addresses_alone) {
    game::World after = small_world();
    after.units[1].label = "ent";
    game::World world = small_world();
    world.units[1].cache = 42;
    const game::Unit* const address = &world.units[1];
    apply(diff(small_world(), after).patch(), world);
    BOOST_TEST(&world.units[1] == address);
    after.units.erase(after.units.begin());
    apply(diff(world, after).patch(), world);
    BOOST_TEST(world.units.at(0).label + std::to_string(world.units[0].cache) == "ent42");
}

BOOST_AUTO_TEST_CASE(a_failed_apply_leaves_the_object_as_it_was) {
    const std::string saved = to_snapshot(small_world()).bytes();
    for (const auto& [from, to] : {std::pair("\"count\": 2", "\"count\": 256"),
                                   {"\"count\"", "\"cuont\""},
                                   {"\"String\"", "\"Cube\""},
                                   {"[0, 0]", "[0]"},
                                   {"\"names\": {}", R"("names": {"x": ""})"},
                                   {"\"slot\": 4,", ""}}) {
        const std::string edited = replace_all(replace_all(saved, "orc", "ogre"), from, to);
        game::World world = small_world();
        BOOST_CHECK_THROW(apply(diff(Snapshot::parse(saved), Snapshot::parse(edited)).patch(), world), Misfit);
        BOOST_TEST((world == small_world()));
    }
    game::World other;
    BOOST_CHECK_THROW(apply(diff(small_world(), crowded_world()).patch(), other), Misfit);
    BOOST_TEST((other == game::World()));
}

BOOST_AUTO_TEST_CASE(patches_pass_between_objects_and_the_programs) {
    game::World after = crowded_world();
    after.units[500].mood = game::Mood::angry;
    after.units.erase(after.units.begin() + 7);
    schema_of<game::World>().save(path("schema.yaml"));
    save(crowded_world(), path("old.yaml"));
    save(after, path("new.yaml"));
    const Diff changes = diff(crowded_world(), after);
    changes.patch().save(path("objects.rpatch"));
    BOOST_TEST(run("rpatch apply old.yaml objects.rpatch").out == read("new.yaml"));
    for (const std::string format : {"patch", "json-patch"}) {
        run("rdiff old.yaml new.yaml --schema schema.yaml -o files.rpatch --format " + format);
        game::World world = crowded_world();
        apply(PatchFile::load(path("files.rpatch")), world);
        BOOST_TEST((world == after));
    }
    const game::Unit aimless{1, "orc"};
    const game::Unit hunter{1, "orc", game::Spot{1, 2}, game::Mood::angry};
    BOOST_TEST(apply(diff(aimless, hunter, Syntax::ron).patch(), to_snapshot(aimless, Syntax::ron)).text() ==
               to_snapshot(hunter, Syntax::ron).text());
    BOOST_CHECK_THROW(std::ignore = apply(diff(aimless, hunter).patch(), to_snapshot(aimless, Syntax::ron)), Misfit);
    BOOST_TEST(changes.write(Format::json_patch) == read("files.rpatch"));
    for (const Format format : {Format::text, Format::tree, Format::json, Format::html, Format::markdown})
        BOOST_TEST(contains(changes.write(format), "angry"));
    BOOST_CHECK_THROW(std::ignore = changes.write(Format::merge_patch), Error);
    BOOST_CHECK_THROW(std::ignore = changes.write(Format::patch, {.exact = true}), Error);

    const reflect::Change units = reflect::changes_of(changes).find("units").value();
    BOOST_TEST(!units.old_value());
    BOOST_TEST((from_value<game::Unit>(*units.children().at(1).new_value()) == after.units[499]));
}

BOOST_AUTO_TEST_CASE(a_patch_of_a_long_list_does_not_take_one_namesake_for_another) {
    game::World after = crowded_world();
    after.units[5].mood = game::Mood::angry;
    game::World lacking = crowded_world();
    lacking.units = {lacking.units[6]};
    BOOST_CHECK_THROW(apply(diff(crowded_world(), after).patch(), lacking), Misfit);
}

BOOST_AUTO_TEST_CASE(what_a_file_cannot_hold_is_an_error) {
    BOOST_TEST(contains(error_of([] { std::ignore = to_snapshot(game::Mood{9}); }), "no enumerator with the value 9"));
    BOOST_TEST(contains(error_of([] { std::ignore = to_snapshot(game::Unit{1, "\xFF"}); }), "invalid UTF-8"));
}

BOOST_AUTO_TEST_CASE(an_object_is_written_into_a_file_by_an_editor) {
    const Snapshot file = Snapshot::parse("[\n  (slot: 1, count: 2), // first\n]\n", "a.ron");
    BOOST_TEST(reflect::Editor(file, schema_of<std::vector<game::Item>>())
                   .append(".", to_literal(game::Item{2, 3}))
                   .result()
                   .text() == "[\n  (slot: 1, count: 2), // first\n  (slot: 2, count: 3),\n]\n");
}

BOOST_AUTO_TEST_CASE(undo_keeps_edits_that_were_not_recorded) {
    game::Item item{1, 1};
    UndoHistory history(item);
    item.count = 2;
    BOOST_TEST(history.undo(item));
    BOOST_TEST(item.count == 1);
    BOOST_TEST(!history.undo(item));
    BOOST_TEST(history.redo(item));
    BOOST_TEST(item.count == 2);
    history.undo(item);
    item.slot = 5;
    BOOST_TEST(!history.redo(item));
    BOOST_TEST(history.steps().size() == 1U);
}

BOOST_AUTO_TEST_CASE(the_writes_of_a_delta_are_a_patch) {
    storage::CowStorage<game::Item> server;
    storage::CowStorage<game::Item> client;
    for (std::uint32_t index = 0; index < 5; ++index) {
        server.insert(Entity{index}, {1, 1});
        client.insert(Entity{index}, {1, 1});
    }
    save(components_of(server), path("items.json"));
    storage::DeltaStorage tick(server);
    tick.assign(Entity{1}, {1, 9});
    tick.assign(Entity{2}, {1, 1});
    tick.erase(Entity{3});
    tick.insert(Entity{3, 2}, {7, 7});
    tick.insert(Entity{8}, {8, 8});
    const Patch patch = Patch::parse(patch_of(tick).binary());

    apply(patch, client);
    BOOST_TEST((components_of(client) == components_of(tick)));
    BOOST_TEST((from_snapshot<std::map<Entity, game::Item>>(apply(patch, Snapshot::load(path("items.json")))) ==
                components_of(tick)));
    apply(patch.inverse(), client);
    BOOST_TEST((components_of(client) == components_of(server)));

    client.insert(Entity{8, 5}, {0, 0});
    const std::map<Entity, game::Item> unchanged = components_of(client);
    BOOST_CHECK_THROW(apply(patch, client), Misfit);
    BOOST_TEST((components_of(client) == unchanged));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
