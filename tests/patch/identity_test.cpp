// A patch on another file edits the thing that it was made for, or is refused.
#include <boost/test/unit_test.hpp>
#include <fmt/format.h>

#include "base/text.hpp"
#include "patch/compose.hpp"
#include "patch/format.hpp"
#include "support/shorthand.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(whom_a_patch_edits)

/// What the patch of (before, after) makes of `other`. Its reversed, binary and one-way forms must agree.
std::string carried(const std::string& before, const std::string& after, const std::string& other) {
    const PatchScript script = patch_of(before, after);
    const std::string result = patched(other, script);
    const Document binary = open_patch(Source("p", write_binary_patch(script)));
    for (const PatchScript& form :
         {stored(inverse(patch_of(after, before))), read_patch(binary, binary.root()), stored(one_way(script))}) {
        const std::string same = patched(other, form);
        BOOST_TEST((result.starts_with("misfit") ? same.starts_with("misfit") : same == result), same);
    }
    return result;
}

/// A Bevy scene from lines such as `1 Orc "g::Hp":50`.
std::string scene(std::initializer_list<std::string_view> entities) {
    std::vector<std::string> texts;
    for (const std::string_view entity : entities) {
        const std::vector<std::string_view> parts = split(entity, ' ');
        texts.push_back(
            fmt::format(R"("{}":{{"components":{{"bevy_ecs::name::Name":"{}",{}}}}})", parts[0], parts[1], parts[2]));
    }
    return R"({"resources":{},"entities":{)" + join(texts, ",") + "}}";
}

std::string gltf(std::string_view nodes) {
    return fmt::format(R"({{"asset":{{"version":"2.0"}},"nodes":[{}]}})", nodes);
}

std::string tile_map(int width, int height, std::string_view cells) {
    return fmt::format(R"({{"tiledversion":"1.10","layers":[{{"id":1,"data":[{}],"height":{},"width":{}}}]}})", cells,
                       height, width);
}

BOOST_AUTO_TEST_CASE(a_ron_name_is_checked_on_every_step) {
    const std::string before = "(l:[Door(hp:5),Chest(hp:5)], s: Walk(speed: 5))";
    const std::string after = "(l:[Door(hp:5),Chest(hp:0)], s: Walk(speed: 6))";
    BOOST_TEST(carried(before, after, "(l:[Chest(hp:5),Door(hp:5)], s: Fly(speed: 5))") ==
               "misfit s: expected Walk, found Fly\n");
    BOOST_TEST(carried(before, after, "(l:[Chest(hp:5),Door(hp:5)], s: Walk(speed: 5))") ==
               "(l:[Chest(hp:0),Door(hp:5)], s: Walk(speed: 6))");
    BOOST_TEST(carried("Save(hp: 1)", "Save(hp: 2)", "Demo(hp: 1)") == "misfit .: expected Save, found Demo\n");
    BOOST_TEST(carried("(a: Ok((b: 1)))", "(a: Ok((b: 2)))", "(a: Err((b: 1)))") ==
               "misfit a: expected Ok, found Err\n");
}

BOOST_AUTO_TEST_CASE(so_is_a_yaml_tag_and_a_type_field) {
    BOOST_TEST(carried("s: !Walk {v: 5}", "s: !Walk {v: 6}", "s: !Fly {v: 5}") ==
               "misfit s: expected !Walk, found !Fly\n");
    BOOST_TEST(carried("s: {type: walk, v: 5}", "s: {type: walk, v: 6}", "s: {type: fly, v: 5}") ==
               "misfit s: expected the one whose type is \"walk\", found \"fly\"\n");
}

BOOST_AUTO_TEST_CASE(a_delete_does_not_take_another_variant) {
    BOOST_TEST(carried("(a: [Door(hp: 5)], b: 1)", "(b: 1)", "(a: [Chest(hp: 5)], b: 1)") ==
               "misfit a: expected [Door(hp: 5)], found [Chest(hp: 5)]\n");
}

BOOST_AUTO_TEST_CASE(an_element_that_was_replaced_is_refused_and_one_that_was_edited_is_not) {
    const auto list = [](std::string_view middle) {
        return fmt::format(R"({{"l":[{{"k":"a","hp":1}},{{{}}},{{"k":"z","hp":1}}]}})", middle);
    };
    const std::string before = list(R"("k":"door","hp":5)");
    const std::string after = list(R"("k":"door","hp":0)");
    BOOST_TEST(carried(before, after, list(R"("k":"chest","hp":5)")) ==
               "misfit l[1]: expected the elements that were at and beside this place, found {\"k\": \"chest\", "
               "\"hp\": 5}\n");
    BOOST_TEST(carried(before, after, list(R"("k":"door","hp":5,"open":true)")) ==
               list(R"("k":"door","hp":0,"open":true)"));
}

BOOST_AUTO_TEST_CASE(an_entity_is_found_by_its_label_under_another_id) {
    const std::string before = scene({R"(1 Orc "g::Hp":50)", R"(2 Hero "g::Hp":50)"});
    const std::string after = scene({R"(1 Orc "g::Hp":0)", R"(2 Hero "g::Hp":50)"});
    BOOST_TEST(carried(before, after, scene({R"(1 Hero "g::Hp":50)", R"(2 Orc "g::Hp":50)"})) ==
               scene({R"(1 Hero "g::Hp":50)", R"(2 Orc "g::Hp":0)"}));
    BOOST_TEST(carried(before, after, scene({R"(1 Chest "g::Hp":50)", R"(2 Hero "g::Hp":50)"})) ==
               "misfit entities.1: expected the one whose components.*::Name is \"Orc\", found \"Chest\"\n");
}

BOOST_AUTO_TEST_CASE(a_label_that_two_entities_shared_finds_neither) {
    BOOST_TEST(carried(scene({R"(1 Rat "x":30,"hp":9)", R"(2 Rat "x":80,"hp":9)"}),
                       scene({R"(1 Rat "x":30,"hp":0)", R"(2 Rat "x":80,"hp":9)"}),
                       scene({R"(1 Rat "x":80,"hp":9)"})) ==
               "misfit entities.1: cannot be sure that this is the one that the patch edits: it has no name of its "
               "own, and its other values differ\n");
}

BOOST_AUTO_TEST_CASE(the_same_holds_in_a_large_world) {
    std::string crowd;
    for (int id = 100; id < 1300; ++id) {
        crowd += fmt::format(R"(,"{0}":{{"components":{{"bevy_ecs::name::Name":"Ant {0}","at":[{0}.5,0.25]}}}})", id);
    }
    const auto world = [&](std::initializer_list<std::string_view> entities) {
        std::string text = scene(entities);
        return text.insert(text.size() - 2, crowd);
    };
    const std::string before = world({R"(1 Orc "hp":9)", R"(2 Rat "x":30,"hp":9)", R"(3 Rat "x":80,"hp":9)"});
    const std::string other = world({R"(1 Elf "hp":9)", R"(2 Rat "x":80,"hp":9)", R"(3 Orc "hp":9)"});
    BOOST_TEST(carried(before, world({R"(1 Orc "hp":0)", R"(2 Rat "x":30,"hp":9)", R"(3 Rat "x":80,"hp":9)"}), other) ==
               world({R"(1 Elf "hp":9)", R"(2 Rat "x":80,"hp":9)", R"(3 Orc "hp":0)"}));
    BOOST_TEST(carried(before, world({R"(1 Orc "hp":9)", R"(2 Rat "x":30,"hp":0)", R"(3 Rat "x":80,"hp":9)"}), other)
                   .starts_with("misfit entities.2: cannot be sure"));
}

BOOST_AUTO_TEST_CASE(a_guessed_key_needs_its_name_and_a_declared_one_does_not) {
    const std::string before = "[{id: 1, name: Orc, hp: 50}, {id: 2, name: Elf, hp: 50}]";
    const std::string after = "[{id: 1, name: Orc, hp: 40}, {id: 2, name: Elf, hp: 50}]";
    const std::string other = "[{id: 1, name: Elf, hp: 50}, {id: 2, name: Orc, hp: 50}]";
    BOOST_TEST(carried(before, after, other) == "[{id: 1, name: Elf, hp: 50}, {id: 2, name: Orc, hp: 40}]");
    BOOST_TEST(patched(other, patch_of(before, after, {.keys = {".=id"}})) ==
               "[{id: 1, name: Elf, hp: 40}, {id: 2, name: Orc, hp: 50}]");
}

BOOST_AUTO_TEST_CASE(a_guessed_key_with_no_name_holds_unless_the_content_has_another) {
    const std::string before = "[{id: 1, hp: 50, mp: 10}, {id: 2, hp: 50, mp: 20}]";
    const std::string after = "[{id: 1, hp: 40, mp: 10}, {id: 2, hp: 50, mp: 20}]";
    BOOST_TEST(carried(before, after, "[{id: 1, hp: 50, mp: 11}]") == "[{id: 1, hp: 40, mp: 11}]");
    BOOST_TEST(carried(before, after, "[{id: 1, hp: 50, mp: 20}, {id: 2, hp: 50, mp: 10}]")
                   .starts_with("misfit [id=1]: cannot be sure"));
}

BOOST_AUTO_TEST_CASE(an_id_that_the_patch_writes_must_name_the_same_entity) {
    for (const std::string component : {R"("g::Target":)", R"("bevy_ecs::hierarchy::ChildOf":)"}) {
        const std::string before = scene({R"(1 Orc "a":0)", R"(2 Hero "a":0)", R"(3 Chest "a":0)"});
        const std::string after = scene({R"(1 Orc "a":0,)" + component + '2', R"(2 Hero "a":0)", R"(3 Chest "a":0)"});
        BOOST_TEST(carried(before, after, scene({R"(1 Orc "a":0)", R"(2 Chest "a":0)", R"(3 Hero "a":0)"})) ==
                   "misfit entities.2: the patch writes 2, which may refer to this entity, but here it is not surely "
                   "the same one\n");
        BOOST_TEST(carried(before, after, scene({R"(1 Orc "a":0)", R"(2 Hero "a":7)"})) ==
                   scene({R"(1 Orc "a":0,)" + component + '2', R"(2 Hero "a":7)"}));
    }
}

BOOST_AUTO_TEST_CASE(no_reference_is_left_behind_by_a_renumbering_or_a_delete) {
    const auto world = [](std::string_view ids, std::string_view orcs_target) {
        return scene({fmt::format(R"({} Orc "t":{})", ids[0], orcs_target), fmt::format(R"({} Elf "a":0)", ids[1]),
                      fmt::format(R"({} Cat "b":0)", ids[2]), fmt::format(R"({} Dog "c":0)", ids[3])});
    };
    const PatchScript renumbering = patch_of(world("1234", "0"), world("5678", "0"));
    BOOST_TEST(patched(world("1234", "90"), renumbering) == world("5678", "90"));
    BOOST_TEST(contains(patched(world("1234", "2"), renumbering), "could come to name the wrong entity"));
    BOOST_TEST(contains(carried(scene({R"(1 Orc "t":0)", R"(2 Elf "a":0)"}), scene({R"(1 Orc "t":0)"}),
                                scene({R"(1 Orc "t":2)", R"(2 Elf "a":0)"})),
                        "could come to name the wrong entity"));
}

BOOST_AUTO_TEST_CASE(where_indices_are_ids_an_edit_follows_its_node_but_an_index_is_not_guessed) {
    const std::string before = gltf(R"({"name":"a"},{"name":"b"},{"name":"c"})");
    const std::string shifted = gltf(R"({"name":"z"},{"name":"a"},{"name":"b"},{"name":"c"})");
    BOOST_TEST(carried(before, gltf(R"({"name":"a"},{"name":"b","extras":true},{"name":"c"})"), shifted) ==
               gltf(R"({"name":"z"},{"name":"a"},{"name":"b","extras":true},{"name":"c"})"));
    BOOST_TEST(carried(before, gltf(R"({"name":"a","children":[2]},{"name":"b"},{"name":"c"})"), shifted)
                   .starts_with("misfit nodes[2]: the patch writes 2"));
    BOOST_TEST(contains(carried(before, gltf(R"({"name":"a"},{"name":"c"})"),
                                gltf(R"({"name":"a","children":[2]},{"name":"b"},{"name":"c"})")),
                        "could come to name the wrong entity"));
}

BOOST_AUTO_TEST_CASE(a_twin_is_known_only_by_its_neighbours) {
    const std::string before = "[a, {n: 1}, b, {n: 1}, c]";
    const std::string after = "[a, {n: 2}, b, {n: 1}, c]";
    BOOST_TEST(carried(before, after, "[z, a, {n: 1}, b, {n: 1}, c]") == "[z, a, {n: 2}, b, {n: 1}, c]");
    BOOST_TEST(carried(before, after, "[a, b, {n: 1}, c]").starts_with("misfit [1]"));
}

BOOST_AUTO_TEST_CASE(a_hunk_that_had_several_places_needs_its_own_list) {
    const std::string before = "{l: [a, b, c, a, b, c], v: 1}";
    const std::string after = "{l: [a, X, c, a, b, c], v: 1}";
    BOOST_TEST(carried(before, after, "{l: [a, b, c, a, b, c], v: 2}") == "{l: [a, X, c, a, b, c], v: 2}");
    BOOST_TEST(carried(before, after, "{l: [a, b, c], v: 1}").starts_with("misfit l[1]"));
}

BOOST_AUTO_TEST_CASE(the_parts_of_a_vector_do_not_move) {
    BOOST_TEST(carried(R"({"pos":[1,0,0]})", R"({"pos":[0,0,1]})", R"({"pos":[1,5,0]})") == R"({"pos":[0,5,1]})");
}

BOOST_AUTO_TEST_CASE(a_cell_keeps_its_x_and_y_in_a_grid_of_another_width) {
    const std::string before = tile_map(3, 2, "1,1,1,1,1,1");
    const std::string after = tile_map(3, 2, "1,1,1,5,1,1");
    BOOST_TEST(carried(before, after, tile_map(4, 2, "1,1,1,1,1,1,1,1")) == tile_map(4, 2, "1,1,1,1,5,1,1,1"));
    BOOST_TEST(carried(before, after, tile_map(2, 3, "1,1,1,1,1,1")) == tile_map(2, 3, "1,1,5,1,1,1"));
    BOOST_TEST(carried(before, after, tile_map(6, 1, "1,1,1,1,1,1")) ==
               "misfit layers[id=1].data[3]: expected a cell at (0, 1), found a grid of 6 by 1\n");
    BOOST_TEST(carried("{width: 3, height: 2, c: [1, 1, 1, 1, 1, 1]}", "{width: 3, height: 2, c: [1, 1, 1, 5, 1, 1]}",
                       "{width: 2, height: 3, c: [1, 1, 1, 1, 1, 1]}") ==
               "{width: 2, height: 3, c: [1, 1, 5, 1, 1, 1]}");
}

BOOST_AUTO_TEST_CASE(a_resize_keeps_the_other_files_cells_and_needs_the_old_size) {
    const std::string before = tile_map(2, 2, "1,1,1,1");
    const std::string after = tile_map(3, 2, "1,1,0,1,1,0");
    BOOST_TEST(carried(before, after, tile_map(2, 2, "1,1,5,1")) == tile_map(3, 2, "1,1,0,5,1,0"));
    BOOST_TEST(carried(before, after, tile_map(2, 3, "1,1,1,1,1,1")) ==
               "misfit layers[id=1].data: expected a grid of 4 cells that is 2 wide, found one of 6 that is 2 wide\n");
}

BOOST_AUTO_TEST_CASE(a_composed_patch_keeps_its_proofs) {
    const auto world = [](std::string_view orc) { return scene({orc, R"(2 Hero "hp":50)"}); };
    const PatchScript both = stored(compose(patch_of(world(R"(1 Orc "hp":50)"), world(R"(1 Orc "hp":40)")),
                                            patch_of(world(R"(1 Orc "hp":40)"), world(R"(1 Orc "hp":30)"))));
    BOOST_TEST(both.stages.size() == 1U);
    BOOST_TEST(patched(scene({R"(1 Hero "hp":50)", R"(2 Orc "hp":50)"}), both) ==
               scene({R"(1 Hero "hp":50)", R"(2 Orc "hp":30)"}));
}

BOOST_AUTO_TEST_CASE(only_a_patch_that_needs_version_2_has_it) {
    BOOST_TEST(write_patch(patch_of("{a: {b: [1, 2]}}", "{a: {b: [1, 3]}}")).starts_with(R"({"rpatch":1,)"));
    PatchScript script = patch_of("(s: Walk(a: 1, b: 1))", "(s: Walk(a: 2, b: 2))");
    script.old_hash = script.new_hash = std::nullopt;
    BOOST_TEST(write_patch(script) == R"({"rpatch":2,"layout":"ron, one line","changes":[
{"op":"modify","path":[{"key":"s","who":{"tag":"Walk"}},"a"],"old":1,"new":2},
{"op":"modify","path":["s","b"],"old":1,"new":2}
]}
)");
}

/// A Tiled map of one row, with tilesets of four tiles each.
std::string painted_map(std::initializer_list<std::string_view> tilesets, std::string_view cells) {
    std::vector<std::string> texts;
    for (const std::string_view name : tilesets)
        texts.push_back(fmt::format(R"({{"firstgid":{},"source":"{}.tsj"}})", 1 + (4 * texts.size()), name));
    return fmt::format(R"({{"tiledversion":"1.10","layers":[{{"id":1,"data":[{}],"height":1,"width":3}}],)"
                       R"("tilesets":[{}]}})",
                       cells, join(texts, ","));
}

BOOST_AUTO_TEST_CASE(a_painted_tile_must_be_of_the_same_tileset) {
    const std::string before = painted_map({"grass", "water"}, "0,0,0");
    const std::string after = painted_map({"grass", "water"}, "5,0,0");
    BOOST_TEST(carried(before, after, painted_map({"grass", "water", "lava"}, "0,0,9")) ==
               painted_map({"grass", "water", "lava"}, "5,0,9"));
    BOOST_TEST(carried(before, after, painted_map({"grass", "lava"}, "0,0,0")).starts_with("misfit"));
}

BOOST_AUTO_TEST_CASE(renumbering_a_tileset_needs_every_tile_that_the_patch_saw) {
    const std::string before = painted_map({"grass", "water"}, "5,0,0");
    const std::string after = painted_map({"water"}, "1,0,0");
    BOOST_TEST(carried(before, after, before) == after);
    BOOST_TEST(carried(before, after, painted_map({"grass", "water"}, "5,0,6")).starts_with("misfit"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
