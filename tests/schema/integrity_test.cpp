#include "schema/integrity.hpp"

#include <boost/test/unit_test.hpp>

#include "support/shorthand.hpp"

namespace reflectdiff::test {

BOOST_AUTO_TEST_SUITE(integrity)

constexpr std::string_view scene_schema = R"(
rules:
  - {path: things, key: id, defines: entities, owner: of}
  - {path: ["**.up", "**.down", "**.parts", "**.of", roots], refers: entities}
  - {path: "**.up", parent: true, optional: true}
  - {path: "**.down", children: true, optional: true}
  - {path: "**.parts", parts: true}
  - {path: roots, roots: true}
  - {path: cells, grid: [w, h], encoded: {bytes: 1}}
  - {path: ports, unique: port}
  - {path: kinds, table: {name: kinds}}
  - {path: uses, entry_of: kinds}
)";

std::string defects_in(std::string_view text) {
    const std::array files{document(text)};
    std::string lines;
    for (const Defect& defect : check_integrity(files[0], *reflector_for(files, {}, scene_schema)))
        lines += defect.diagnostic.path + ": " + defect.diagnostic.message + '\n';
    return lines;
}

BOOST_AUTO_TEST_CASE(a_forest_on_which_all_agree_has_none) {
    BOOST_TEST(defects_in("{roots: [1], things: [{id: 1, down: [2], parts: [3]}, {id: 2, up: 1}, {id: 3, of: 1}]}") ==
               "");
}

BOOST_AUTO_TEST_CASE(a_cycle_is_found_once_from_either_side_of_the_hierarchy) {
    BOOST_TEST(defects_in("things: [{id: 1, up: 2}, {id: 2, up: 3}, {id: 3, up: 2}]") ==
               "things[id=2].up: cycle: 2 is its own ancestor (2 under 3 under 2)\n");
    BOOST_TEST(defects_in("things: [{id: 1, down: [1]}]") ==
               "things[id=1].down[0]: cycle: 1 is its own ancestor (1 under 1)\n");
}

BOOST_AUTO_TEST_CASE(an_entity_has_one_place_in_the_hierarchy) {
    BOOST_TEST(defects_in("things: [{id: 1, down: [3]}, {id: 2, down: [3]}, {id: 3}]") ==
               "things[id=2].down[0]: 3 has two parents: 1 and 2\n");
    BOOST_TEST(defects_in("things: [{id: 1, down: [3, 3]}, {id: 3}]") == "things[id=1].down[1]: 1 lists 3 twice\n");
    BOOST_TEST(defects_in("{roots: [2], things: [{id: 1}, {id: 2, up: 1}]}") ==
               "roots[0]: 2 is listed as a root, but has the parent 1\n");
}

BOOST_AUTO_TEST_CASE(parts_and_owners_name_each_other) {
    BOOST_TEST(defects_in("things: [{id: 1, parts: [3]}, {id: 2, parts: [4]}, {id: 3, of: 2}, {id: 4, of: 2}]") ==
               "things[id=3]: 3 belongs to 2, which does not list it\n"
               "things[id=1].parts[0]: 1 lists the part 3, which belongs to another entity\n");
}

BOOST_AUTO_TEST_CASE(a_grid_has_its_declared_size_or_is_empty) {
    BOOST_TEST(defects_in("{w: 2, h: 1, cells: [1, 2]}") == "");
    BOOST_TEST(defects_in("{w: 2, h: 1, cells: []}") == "");
    BOOST_TEST(defects_in("{w: 2, h: 2, cells: [1, 2]}") == "cells: misshapen grid: expected 2 by 2 cells, found 2\n");
    BOOST_TEST(defects_in("{w: 2, cells: [1, 2, 3]}") ==
               "cells: misshapen grid: expected whole rows of 2 cells, found 3\n");
}

BOOST_AUTO_TEST_CASE(an_encoded_grid_has_as_many_cells_as_it_says) {
    BOOST_TEST(defects_in("{w: 3, h: 1, cells: AAAA}") == "");
    BOOST_TEST(defects_in("{w: 3, h: 2, cells: AAAA}") ==
               "cells: misshapen grid: this text does not decode to 6 cells\n");
}

BOOST_AUTO_TEST_CASE(a_unique_value_stands_once) {
    BOOST_TEST(defects_in("ports: [{port: 80}, {name: a}, {name: b}, {port: 80}]") ==
               "ports[3]: repeated value: two elements have the port 80\n");
}

BOOST_AUTO_TEST_CASE(each_number_names_an_entry_of_its_table) {
    BOOST_TEST(defects_in("{kinds: [a, b], uses: [1, 2, 2]}") ==
               "kinds: dangling number: no entry of this table has the number 2\n");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
