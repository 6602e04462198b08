#include <boost/test/unit_test.hpp>

#include "base/text.hpp"
#include "cli/page_sandbox.hpp"

namespace reflectdiff::test {

BOOST_FIXTURE_TEST_SUITE(html, PageSandbox)

BOOST_AUTO_TEST_CASE(the_tree_folds_and_is_searched_by_name_path_and_value) {
    if (!has_browser()) return;
    run("cp $TESTDATA/world/* .");
    BOOST_TEST(browse("old.json new.json --schema schema.yaml", R"js(
        say(document.querySelector("header p").textContent);
        const [, before, after] = [...shown()[0].children].map(cell => cell.getBoundingClientRect());
        say(`old beside new: ${before.top === after.top && before.right <= after.left + 1}`);
        all("summary").find(line => line.textContent.includes("Hero")).click();
        say(`without the hero: ${shown().length}`);
        document.getElementById("collapse").click();
        say(`collapsed: ${shown().length}`);
        enter("search", "GOBLIN"); sayRows();
        enter("search", "units[id=1].health.cur"); sayRows();
        enter("search", "dragon"); sayRows();
        enter("search", ""); say(shown().length);
        enter("kind", "inserted"); sayRows();)js") ==
               R"(17 changes: 13 modified, 2 inserted, 1 deleted, 1 derived · schema schema.yaml
old beside new: true
without the hero: 8
collapsed: 5
GOBLIN: 3 of 16 match
.target | null | 4 (Goblin)
.health.current | 30 | 9
.state | "Idle" | {Fleeing: 2.5}
units[id=1].health.cur: 1 of 16 match
.health.current | 100 | 75
dragon: 0 of 16 match
: 
15
inserted: 2 of 16 match
.traits[2] |  | "poisoned"
.bag[3] |  | ["cellar key", 1]
)");
}

BOOST_AUTO_TEST_CASE(ten_thousand_changes_start_folded_and_can_all_be_found) {
    if (!has_browser()) return;
    run(R"(for hp in 1 2; do seq -f "- {id: %g, hp: $hp}" 10000 > $hp.yaml; done)");
    BOOST_TEST(
        browse("1.yaml 2.yaml --key .=id", R"js(
        say(all(".row").length);
        say(shown().length);
        enter("search", "[id=9876]"); sayRows();
        enter("search", "hp"); say(shown().length);
        document.getElementById("expand").click(); say(shown().length);)js") ==
        "10000\n300\n[id=9876]: 1 of 10,000 match\n[id=9876].hp | 1 | 2\nhp: 10,000 of 10,000 match\n300\n10000\n");
}

BOOST_AUTO_TEST_CASE(the_users_text_stays_text) {
    if (!has_browser()) return;
    write("<i>.json", R"({"<b>":[{"id":1,"name":"<u>x</u>","say":"é &amp; <!--"}]})");
    write("b.json", R"({"<b>":[{"id":1,"name":"<u>x</u>","say":"è &amp; </script>\n"}],"\"'":{"<s>":"<img>"}})");
    BOOST_TEST(browse("'<i>.json' b.json", R"js(
        say(document.title);
        say(all("i, b, u, s, img, [src], [href]").length);
        say(all("summary").map(line => line.textContent));
        sayRows();)js") == R"(<i>.json → b.json
0
["<b>"][id=1] <u>x</u>1 change
.say | "é &amp; <!--" | "è &amp; </script>\n"
["\"'"] |  | {"<s>": "<img>"}
)");
}

BOOST_AUTO_TEST_CASE(a_despawned_entity_whose_id_was_taken_shows_its_own_id) {
    write("s.yaml", "version: 1\nrules: [{path: e, defines: entities}]\n");
    write("a.json", R"({"e":{"<p>":{"kind":"rat"},"b":{"name":"hero","hp":1,"mp":2,"xp":3}}})");
    write("b.json", R"({"e":{"<p>":{"name":"hero","hp":1,"mp":2,"xp":3}}})");
    BOOST_TEST(run("rdiff a.json b.json --schema s.yaml --match content --format html | grep '^<div class=.row'").out ==
               "<div class=\"row deleted\"><span><code>e[&quot;&lt;p&gt;&quot;]</code></span>"
               "<del>{kind: &quot;rat&quot;}</del><ins></ins></div>\n");
}

BOOST_AUTO_TEST_CASE(derived_changes_start_folded) {
    if (!has_browser()) return;
    write("s.yaml", "rules: [{path: '*.sum', derived: true}]");
    write("a.json", R"({"bag": {"gold": 1, "sum": 5}})");
    write("b.json", R"({"bag": {"gold": 2, "sum": 6}})");
    BOOST_TEST(browse("a.json b.json --schema s.yaml", R"js(
        sayRows();
        const fold = document.querySelector(".derived > summary");
        say(fold.textContent); fold.click(); sayRows();
        enter("kind", "derived"); sayRows();)js") == R"(bag.gold | 1 | 2
1 derived change
bag.gold | 1 | 2
bag.sum | 5 | 6
derived: 1 of 2 match
bag.sum | 5 | 6
)");
}

BOOST_AUTO_TEST_CASE(many_files_are_listed_and_searched_together) {
    if (!has_browser()) return;
    run(R"(mkdir a b; for n in 1 2 3 4 5; do seq -f 'k%g: 1' 2000 > a/$n.yaml; seq -f 'k%g: 2' 2000 > b/$n.yaml; done
           echo '[7]' > 'b/<i>.json'; echo x > a/i.png; echo y > b/i.png)");
    BOOST_TEST(browse("a b", R"js(
        all("#files tr").slice(4).forEach(row => say([...row.children].map(cell => cell.textContent).join(" | ")));
        say(`${all(".row").length} rows, ${all("i").length} italics, ${all(".file[open]").length} files open`);
        all("#files a")[4].click(); say(document.getElementById("file5").open);
        enter("search", "3.yaml k1999"); sayRows(); say(all(".file:not([hidden]) > summary cite")[0].textContent);)js") ==
               R"(5.yaml | 2,000 changes: 2,000 modified
<i>.json | added
i.png | differs, and is not JSON, YAML or RON
10001 rows, 0 italics, 4 files open
true
3.yaml k1999: 1 of 10,001 match
k1999 | 1 | 2
3.yaml
)");
}

BOOST_AUTO_TEST_CASE(equal_files_give_a_page_that_says_so) {
    const Outcome outcome = run("echo 1 > a.json; rdiff a.json a.json --format html");
    BOOST_TEST(outcome.status == 0);
    BOOST_TEST(outcome.out.ends_with("<h1>a.json &rarr; a.json</h1><p>No changes</p></header>\n</body></html>\n"));
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::test
