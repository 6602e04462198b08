// The pictures of the HTML page, judged by where the browser finds their shapes.
#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "cli/page_sandbox.hpp"

namespace reflectdiff::test {

struct PictureSandbox : PageSandbox {
    /// Says each grid's caption, and each side as rows: a square's tile or a dot, with a `*` if it is inside the
    /// outline.
    static constexpr const char* say_grids = R"js(
        for (const figure of all(".grid")) {
          say(figure.querySelector("figcaption").textContent);
          for (const svg of figure.querySelectorAll("svg")) {
            const {width, height} = svg.viewBox.baseVal, rows = [];
            for (let y = 0; y < height; y++) {
              let row = "", inside = false;
              for (let x = 0; x < width; x++) {
                inside ^= svg.querySelector(".changed").isPointInStroke(new DOMPoint(x, y + .5));
                const tile = [...svg.querySelectorAll(".tile")].find(t => t.isPointInFill(new DOMPoint(x + .5, y + .5)));
                row += (tile?.textContent ?? ".") + (inside ? "*" : "");
              }
              rows.push(row);
            }
            say(`${svg.previousSibling.textContent} ${rows.join(" ")}`);
          }
        })js";

    /// A Unity scene with an object below `Hall` for each of `places`, which are `{ID, NAME, POSITION}`.
    static std::string scene(const std::vector<std::tuple<int, std::string, std::string>>& places) {
        std::string text = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n";
        const auto add = [&](int id, const std::string& name, const std::string& position, int parent) {
            text += fmt::format(
                "--- !u!1 &{0}0\nGameObject:\n  m_Component:\n  - component: {{fileID: {0}1}}\n"
                "  m_Name: {1}\n--- !u!4 &{0}1\nTransform:\n  m_GameObject: {{fileID: {0}0}}\n"
                "  m_LocalPosition: {{{2}}}\n  m_Father: {{fileID: {3}}}\n",
                id, name, position, parent);
        };
        add(1, "Hall", "x: 100, y: 0, z: 0", 0);
        for (const auto& [id, name, position] : places) add(id, name, position, 11);
        return text;
    }
};

BOOST_FIXTURE_TEST_SUITE(pictures, PictureSandbox)

BOOST_AUTO_TEST_CASE(a_grid_is_drawn_twice_with_its_changed_cells_outlined_however_it_is_stored) {
    if (!has_browser()) return;
    write("s.yaml", R"(rules:
  - {path: "*.list", grid: [w, h]}
  - {path: "*.packed", grid: [3, 2], encoded: {bytes: 1}}
  - {path: "*.sparse", key: at, cells: {x: "at[0]", y: "at[1]", tile: t, size: px, y_up: true}}
  - {path: shade.list, derived: true})");
    write("a.yaml", R"(plain: {w: 3, h: 2, list: [1, 1, 0, 2, 2, 2]}
wider: {w: 2, h: 2, list: [1, 2, 3, 4]}
bytes: {packed: AQEAAgIC}
tiles: {px: 8, sparse: [{at: [-8, 0], t: 1}, {at: [8, 8], t: 2, flip: 0}, {at: [0, 0], t: 4}]}
shade: {w: 1, h: 1, list: [1]})");
    write("b.yaml", R"(plain: {w: 3, h: 2, list: [1, 0, 3, 2, 2, 2]}
wider: {w: 3, h: 2, list: [1, 2, 0, 3, 4, 5]}
bytes: {packed: AQEABwIC}
tiles: {px: 8, sparse: [{at: [-8, 0], t: 1}, {at: [8, 8], t: 2, flip: 1}, {at: [8, 0], t: 3}]}
shade: {w: 1, h: 1, list: [2]}
fresh: {w: 2, h: 1, list: [<b>, 0]})");
    BOOST_TEST(browse("a.yaml b.yaml --schema s.yaml",
                      std::string(
                          R"(all(".changed").forEach(path => path.style = "vector-effect: none; stroke-width: .1");)") +
                          say_grids + R"(say(all(".cell")[0].textContent); say(all("b").length);)") ==
               R"(plain.list 2 cells changed · x 0..2, y 0..1
before 11*.* 222
after 1.*3* 222
wider.list 1 cell changed · resized from 2 × 2 to 3 × 2 · x 0..2, y 0..1
before 12. 34.*
after 12. 345*
bytes.packed 1 cell changed · x 0..2, y 0..1
before 11. 2*22
after 11. 7*22
tiles.sparse 3 cells changed · x -8..8, y 0..8
before ..2* 14*.*
after ..2* 1.*3*
fresh.list added · x 0..1, y 0..0
after "<b>".
x 1, y 0: 1 → empty
0
)");
}

BOOST_AUTO_TEST_CASE(a_huge_grid_is_cropped_to_its_changes_or_drawn_in_blocks) {
    write("s.yaml", "rules: [{path: list, grid: 500}, {path: far, key: [x, y], cells: {x: x, y: y, tile: t}}]");
    write("make.py", R"(
import json
cells = [i * 7 % 5 for i in range(500 * 500)]
far = [{'x': -900000000, 'y': -900000000, 't': 1}, {'x': 900000000, 'y': 900000000, 't': 1}]
json.dump({'list': cells, 'far': []}, open('a.json', 'w'))
cells[200 * 500 + 300] = 9
json.dump({'list': cells, 'far': far}, open('b.json', 'w'))
cells[0] = cells[-1] = 9
json.dump({'list': cells, 'far': []}, open('c.json', 'w')))");
    run("python3 make.py");
    const std::string near = run("rdiff a.json b.json --schema s.yaml --format html").out;
    BOOST_TEST(contains(near, "1 cell changed &middot; cropped to x 288..312, y 188..212<"));
    BOOST_TEST(contains(near, "2 cells changed &middot; x -900000000..900000000"));
    const std::string apart = run("rdiff a.json c.json --schema s.yaml --format html").out;
    BOOST_TEST(contains(apart, "3 cells changed &middot; x 0..499, y 0..499 &middot; a square is 4 &times; 4 cells<"));
    BOOST_TEST(std::max(near.size(), apart.size()) < 1'000'000U);
}

BOOST_AUTO_TEST_CASE(the_plan_shows_from_above_where_objects_appeared_vanished_and_moved) {
    if (!has_browser()) return;
    write("a.unity",
          scene({{2, "Cart", "x: 0, y: 0, z: 0"}, {3, "Rat", "x: 10, y: 0, z: 0"}, {5, "Well", "x: 5, y: 0, z: 2"}}));
    write("b.unity", scene({{2, "Cart", "x: 4, y: 0, z: 3"},
                            {4, "'<b>\"Cat'", "x: 0, y: 1, z: 5"},
                            {5, "Well", "x: 5, y: 0, z: 2"},
                            {6, "Lost", "x: 1e308, y: 0, z: 0"}}));
    BOOST_TEST(browse("a.unity b.unity", R"js(
        say(document.querySelector(".plan figcaption").textContent);
        say(all(".marks path").map(mark => mark.textContent).sort().join("\n"));
        const centre = kind => {
          const box = document.querySelector(`.marks .${kind}`).getBoundingClientRect();
          return [box.x + box.width / 2, box.y + box.height / 2];
        };
        const [[catX, catY], [ratX, ratY]] = [centre("appeared"), centre("vanished")];
        say(`the rat is to the right and below: ${ratX > catX} ${((ratX - catX) / (ratY - catY)).toFixed(1)}`);
        say(all("b").length);
        say(all("main cite.object").map(name => name.textContent));
        document.querySelector(".marks .moved").dispatchEvent(new Event("click", {bubbles: true}));
        say(document.getElementById("search").value); sayRows();
        enter("search", "rat m_Father"); say(shown().map(row => row.querySelector("del").textContent.includes("x: 10,")));)js") ==
               R"(Plan + 1 appeared × 1 vanished → 1 moved x to the right, z up
Hall/<b>"Cat: appeared at (100, 1, 5)
Hall/Cart: moved from (100, 0) to (104, 0, 3)
Hall/Rat: vanished from (110, 0)
the rat is to the right and below: true 2.0
0
Hall,<b>"Cat,Cart,Lost,Rat
Hall/Cart
.m_LocalPosition | {x: 0, y: 0, z: 0} | {x: 4, y: 0, z: 3}
rat m_Father: 1 of 12 match
true
)");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
